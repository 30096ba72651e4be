import { type Action, pointsOf } from "../domain/actions.ts";
import { hadEffect, hadSideEffect } from "../domain/change-watch.ts";
import type { Phase, RunLog } from "../domain/events.ts";
import type { Expression } from "../domain/expression.ts";
import { type Finding, unpinned } from "../domain/findings.ts";
import { type Op, Timeout } from "../domain/op.ts";
import type { Place } from "../domain/player.ts";
import { standingAfter } from "../domain/reading.ts";
import { MAX_PROBES, type RecordedTurn, type Symptom } from "../domain/reproduction.ts";
import { controlAt, nameOf } from "../domain/survey.ts";
import type { Oracle, Turn } from "../domain/turn.ts";
import { Goal } from "./goal.ts";
import { Ledger } from "./ledger.ts";
import { Navigator } from "./navigator.ts";
import { CannotGoOn, type PlayOptions, Session, type SessionSetup, TooSlow } from "./session.ts";

const SILENT_LOG: RunLog = { id: "", append() {}, keep: () => "" };

/** How to start and watch one game, whatever is then done with it. */
export interface GameSetup extends Pick<SessionSetup, "launcher" | "seed" | "settings" | "glimpseOf"> {
  trustsReset: boolean;
  /** A fresh set, with one for each of these `always` rules. */
  oracles(rules: readonly string[]): Oracle[];
  compile(source: string): Expression;
}

/** What a trial looks for. With no `cause`, any crash, hang or stall. */
export interface Quarry {
  kind: Finding["kind"];
  cause: string | undefined;
  /** With it, the same error from a function of another name counts too, as after a minified build. */
  title?: string;
  symptom: Symptom;
}

export interface TrialOptions {
  phase: Phase;
  realClock?: boolean;
  /** Each turn lets a frame pass, and no more. */
  isHasty?: boolean;
  /** Logs and films the turns. */
  log?: RunLog;
  /** A turn that outlasts this counts as the hang or stall. */
  patienceMs?: number;
}

export type TrialResult =
  { outcome: "recurred" | "clean"; reason?: undefined } | { outcome: "diverged"; reason: string };

const BREAKDOWNS = ["crash", "hang", "stall"];

/** Plays recorded turns and says whether one finding comes back. Confirming, shrinking and `replay` are all this. */
export class Trial {
  /** The finding as it was seen in the latest attempt. */
  seen: Finding | undefined;
  /** The turns of the latest attempt as they were played, and the last that came before the finding. */
  played: RecordedTurn[] = [];
  lastSoundTurn: Turn | undefined;
  /** The quarry's symptom as it was last seen: on a shorter path, a dead control may stand elsewhere. */
  symptom: Symptom;
  readonly session: Session;
  readonly navigator: Navigator;
  readonly ledger: Ledger;
  readonly #oracles: Oracle[];
  readonly #options: PlayOptions;

  constructor(
    private readonly game: GameSetup,
    private readonly quarry: Quarry,
    { phase, realClock, isHasty, log, patienceMs }: TrialOptions,
    op: Op,
  ) {
    const { kind, cause, symptom } = quarry;
    this.symptom = symptom;
    const isQuarry = (finding: Finding): boolean =>
      cause === undefined
        ? BREAKDOWNS.includes(finding.kind)
        : finding.cause === unpinned(cause) ||
          (kind === "hang" && finding.kind === kind) ||
          (kind === "exception" && finding.title === quarry.title);
    this.#oracles = game.oracles(symptom.rule ? [symptom.rule] : []);
    const watched = this.#oracles.map((oracle) => ({
      inspect: (turn: Turn): Finding[] => {
        const findings = oracle.inspect(turn);
        if (!symptom.idle) this.seen ??= findings.find(isQuarry);
        return findings.filter(({ hard }) => hard);
      },
    }));
    this.ledger = new Ledger(SILENT_LOG, { knownIssues: [], failOn: [], stopsPlayUpTo: 0 });
    const setup = {
      ...game,
      settings: isHasty ? { ...game.settings, timingMs: 0 } : game.settings,
      realClock,
      oracles: watched,
      ledger: this.ledger,
      log: log ?? SILENT_LOG,
      recording: log !== undefined,
    };
    this.session = new Session(setup, op);
    this.#options = {
      phase,
      patienceMs,
      surveys: kind === "visual" || kind === "bad_number" || symptom.idle !== undefined,
    };
    this.session.sketches = phase === "shorten";
    this.navigator = new Navigator(this.session, game.trustsReset, this.#options);
  }

  /** The finding shows only when probed, after the last turn. */
  get probes(): boolean {
    return this.quarry.symptom.idle !== undefined;
  }

  /** Goes to `from`, by default a fresh start, and plays on until the finding shows. */
  async attempt(turns: readonly RecordedTurn[], from?: Place): Promise<TrialResult> {
    this.seen = this.lastSoundTurn = undefined;
    this.played = [];
    let result: TrialResult;
    try {
      if (from) await this.navigator.goTo(from);
      else await this.session.start(this.#options.phase);
      result = await this.#play(turns);
    } catch (error) {
      if (!(error instanceof CannotGoOn || error instanceof TooSlow || error instanceof Timeout)) throw error;
      const isStuck = error instanceof TooSlow && ["hang", "stall"].includes(this.quarry.kind);
      const reason = `it was cut short: ${this.session.turn.breakdown?.title ?? "the game did not answer"}`;
      result = this.seen || isStuck ? { outcome: "recurred" } : { outcome: "diverged", reason };
    }
    // The fault may have broken what no hook restores.
    const { symptom, kind, cause = "" } = this.quarry;
    const breaksNothing = symptom.idle !== undefined || kind === "invariant" || cause.startsWith("logged");
    if (result.outcome === "recurred" && !breaksNothing) this.session.isSpent = true;
    return result;
  }

  async #play(turns: readonly RecordedTurn[]): Promise<TrialResult> {
    const { session, game } = this;
    const { check, idle } = this.quarry.symptom;
    let stepStart = session.turn;
    for (const [at, recorded] of turns.entries()) {
      if (this.seen) break;
      const isElsewhere = recorded.hint_key !== undefined && recorded.hint_key !== session.turn.state?.hintKey;
      if (isElsewhere && this.#options.phase === "shorten") continue;
      if (at === check?.from) stepStart = session.turn;
      const reason = await this.#playOne(recorded, this.played);
      // To refuse the action that used to break it is how many a bug is fixed.
      const { outcome } = session.turn.played.at(-1) ?? {};
      const isFix =
        at === turns.length - 1 &&
        this.played.length === turns.length &&
        !check &&
        !idle &&
        outcome?.status === "refused" &&
        outcome.byGame;
      if (reason && !this.seen && !isFix) return { outcome: "diverged", reason: `at turn ${at + 1}, ${reason}` };
    }
    if (!this.seen) await session.settle(this.#options.phase);
    if (this.seen) return { outcome: "recurred" };
    if (idle) return this.#probe(idle);
    const [unjudged] = this.#oracles.flatMap((oracle) => oracle.unjudged?.() ?? []);
    if (!check) return unjudged ? { outcome: "diverged", reason: unjudged.replace(/\.$/, "") } : { outcome: "clean" };
    const goal = new Goal(check.until === undefined ? undefined : game.compile(check.until), stepStart);
    if (goal.until && !goal.isMet(session.turn))
      return { outcome: "diverged", reason: `at the end, ${goal.whyUnmet(session.turn)}` };
    const judged = game.compile(check.expr).evaluate(goal.scope(session.turn));
    if (judged.holds === undefined)
      return { outcome: "diverged", reason: `the check could not be judged: ${judged.why}` };
    return { outcome: judged.holds ? "clean" : "recurred" };
  }

  /** Returns how the game differs from the record, if it does. */
  async #playOne({ actions, hint_key, control }: RecordedTurn, record: RecordedTurn[]): Promise<string | undefined> {
    const { session } = this;
    const [first] = actions as [Action];
    if ("click" in first && (control !== undefined || this.#options.phase === "confirm")) await session.survey();
    const found = "click" in first ? controlAt(session.turn.survey, first.click) : undefined;
    const hintKey = session.turn.state?.hintKey;
    if (hint_key !== undefined && hint_key !== hintKey) return `the hint key was "${hintKey}", not "${hint_key}"`;
    if (control !== undefined && (!found || nameOf(found) !== nameOf({ ...found, label: control })))
      return `"${control}" was not there to click`;
    this.lastSoundTurn = session.turn;
    record.push({ actions, hint_key: hintKey, control: found?.label });
    const { played } = await this.navigator.play(actions, this.#options);
    const [refusal] = played.flatMap(({ outcome }) => (outcome.status === "refused" ? outcome.message : []));
    // A shorter path may well hold an action that now has nothing to act on.
    return refusal === undefined || this.#options.phase === "shorten" ? undefined : `an action was refused: ${refusal}`;
  }

  async #probe({ probes: recorded, clocks, at }: NonNullable<Symptom["idle"]>): Promise<TrialResult> {
    const { session } = this;
    const { place } = session;
    const isControl = this.quarry.kind === "dead_control";
    await session.survey();
    const follows = isControl && this.#options.phase === "shorten";
    const probes = follows ? recorded.map((probe) => aimedAt(probe, session.turn)) : recorded;
    // A first screen may only be waiting for a word that the probes do not know.
    if (!isControl && place.depth === 0) return { outcome: "clean" };
    const difference = isControl ? undefined : differenceOf({ probes, clocks, at }, session.turn);
    if (difference && this.#options.phase === "shorten") return { outcome: "clean" };
    for (const probe of probes) {
      const from = session.turn;
      const reason = await this.#playOne(probe, []);
      if (reason && (isControl || from === session.turn)) return { outcome: "diverged", reason };
      if (hadEffect(from, session.turn, clocks) || (isControl && hadSideEffect(from, session.turn)))
        return { outcome: "clean" };
    }
    if (difference) return { outcome: "diverged", reason: `nothing that was tried has an effect, but ${difference}` };
    // Nothing has changed, so this is still the place where the probes began.
    session.place = place;
    this.symptom = { idle: { probes, clocks, at } };
    return { outcome: "recurred" };
  }
}

/** How the turn differs from a dead end's record, so that its probes no longer prove one. */
function differenceOf({ probes, at }: NonNullable<Symptom["idle"]>, turn: Turn): string | undefined {
  if (at !== undefined) return at === standingAfter(turn) ? undefined : `the player does not stand at ${at}`;
  const clicked = probes.flatMap(({ actions }) => actions.flatMap(pointsOf)).map((one) => controlAt(turn.survey, one));
  const untried = turn.survey?.controls.find((control) => !clicked.includes(control));
  return untried && probes.length <= MAX_PROBES ? `"${untried.label}" is new` : undefined;
}

function aimedAt(click: RecordedTurn, { survey }: Turn): RecordedTurn {
  const [control, other] = survey?.controls.filter(({ label }) => label === click.control) ?? [];
  return control && !other ? { ...click, actions: [{ click: { x: control.x, y: control.y } }] } : click;
}
