import type { FindingSummary, RunEvent, RunLog, RunResult, Usage } from "./events.ts";
import { bugOf } from "./findings.ts";
import { Vault } from "./vault.ts";

export type Ending = Pick<RunResult, "verdict" | "reason" | "detail" | "interrupted">;

/** Folds a run's events into its result, whether the run is live or read back. */
export class RunTally {
  readonly usage: Usage = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, cost_usd: 0 };
  readonly #startedAt = performance.now();
  #vault = new Vault();
  #turns = 0;
  #told: Pick<RunResult, "file" | "build" | "commit" | "answer" | "healed" | "steps"> = { healed: false, steps: [] };
  #isReplay = false;
  #modelCalls = 0;
  #coverage: RunResult["coverage"];
  readonly #findings = new Map<string, FindingSummary>();

  constructor(
    private readonly id: string,
    private readonly test: string,
  ) {}

  /** A log that adds to this tally whatever it is given, with secrets masked. */
  watching(log: RunLog, vault: Vault): RunLog {
    this.#vault = vault;
    return {
      id: log.id,
      keep: (frame) => log.keep(frame),
      append: (given) => {
        const event = vault.mask(given);
        this.add(event);
        log.append(event);
      },
    };
  }

  /** Gives a live run its last event. */
  finish(ending: Ending, log: RunLog): RunResult {
    const result = this.result(this.#vault.mask(ending), performance.now() - this.#startedAt);
    log.append({ type: "run_finished", ...result });
    return result;
  }

  add(event: RunEvent): void {
    // A discovery may be run with that player too, and has other phases.
    if (event.type === "turn" && event.phase !== "confirm") this.#isReplay = false;
    if (event.type === "turn" && (event.phase !== "confirm" || this.#isReplay)) this.#turns = event.turn;
    if (event.type === "run_started")
      this.#isReplay = event.player === "replay" && event.definitions.test.steps.length === 0;
    if (event.type === "run_started")
      Object.assign(this.#told, { file: event.file, build: event.build, commit: event.commit });
    if (event.type === "step_finished") this.#told.steps.push({ do: event.do, status: event.status });
    if (event.type === "healing") this.#told.healed = true;
    if (event.type === "answer") this.#told.answer = event.answer;
    if (event.type === "coverage") this.#coverage = event.coverage;
    if (event.type === "reproduction") {
      const { status, replays, recurred, doubt, repro } = event;
      const findings = [...this.#findings.values()].filter(({ bug, repro }) => bug === bugOf(event.cause) && !repro);
      Object.assign(findings.find(({ known }) => !known) ?? findings[0] ?? {}, {
        status,
        replays,
        recurred,
        doubt,
        repro,
      });
    }
    if (event.type === "model_call") this.#spend(event.usage);
    if (event.type === "finding") {
      const { cause, ...finding } = event.finding;
      this.#findings.set(`${event.known} ${cause}`, {
        ...finding,
        bug: bugOf(cause),
        status: "suspected",
        known: event.known,
      });
    }
  }

  /** A hard finding that is not a known issue fails the run, however else it ended. */
  result(ending: Ending, durationMs: number): RunResult {
    // A heuristic that its own replays do not bear out is noise.
    const findings = [...this.#findings.values()].filter(
      ({ kind, replays, recurred }) =>
        this.#isReplay || recurred || (kind !== "dead_end" && (kind !== "dead_control" || !replays)),
    );
    const failure = findings.find(({ hard, known }) => hard && !known);
    return {
      id: this.id,
      test: this.test,
      ...(failure ? { verdict: "failed", reason: failure.title, interrupted: ending.interrupted } : ending),
      turns: this.#turns,
      model_calls: this.#modelCalls,
      ...this.#told,
      // A healer that tried and did not get there has healed nothing.
      healed: this.#told.healed && (failure !== undefined || ending.verdict === "passed"),
      duration_ms: Math.round(durationMs),
      usage: this.usage,
      findings,
      coverage: this.#coverage,
    };
  }

  #spend(call: Usage): void {
    const { usage } = this;
    this.#modelCalls++;
    usage.input_tokens += call.input_tokens;
    usage.cached_input_tokens += call.cached_input_tokens;
    usage.output_tokens += call.output_tokens;
    usage.cost_usd = usage.cost_usd === null || call.cost_usd === null ? null : usage.cost_usd + call.cost_usd;
  }
}
