import { waitedMs } from "../domain/actions.ts";
import { FRAME_MS } from "../domain/duration.ts";
import { messageOf } from "../domain/errors.ts";
import type { RunEvent, RunLog } from "../domain/events.ts";
import type { Finding } from "../domain/findings.ts";
import type { Obstacle } from "../domain/obstacles.ts";
import type { Op } from "../domain/op.ts";
import type { Place } from "../domain/player.ts";
import { readingAfter } from "../domain/reading.ts";
import { plainSteps, type RecordedTurn, type Reproduction, type Symptom, turnsToShow } from "../domain/reproduction.ts";
import { namesAClock, signatureOf } from "../domain/ticking.ts";
import type { Turn } from "../domain/turn.ts";
import { type Guide, guessesFor, withoutIdleEnd } from "./guesses.ts";
import { gameMsOf } from "./navigator.ts";
import { Shrinker, turnsOf } from "./shrink.ts";
import { type GameSetup, type Quarry, Trial, type TrialOptions } from "./trial.ts";

const REPLAYS = 3;
const WATCH_MS = 200;
/** A factor on the time that is kept back for replays, which is only an estimate. */
const MARGIN = 1.3;
/** However long its replays will take, a finding is shrunk for this part of its time, which may spare them more. */
const LEAST_SHRINKING = 0.6;
/** A replay draws the frames that a search leaves out. */
const REPLAY_SLOWNESS = 1.5;
/** About what it takes to try one action that is said to do nothing. */
const PROBE_MS = 60;
/** While shrinking a hang or a stall, a turn that takes this long counts as one. The replay after it waits in full. */
const HASTE_MS = 1500;
/** A path of less game time costs about as much on either clock. */
const BRIEF_MS = 5000;
const MAX_FILMED_TURNS = 40;
/** What a filmed replay may take with no GPU: this many times a plain one, and this part of its game time for pictures. */
const FILMING = { slowness: 3, perGameMs: 0.5 };

export interface Court {
  game: GameSetup;
  log: RunLog;
  recording: boolean;
  /** The game ran on a held clock. */
  held: boolean;
  /** It ran little code between actions, so it is likely to take them at any pace. */
  waitsForInput: boolean;
  /** How long it took to start. */
  startMs: number;
  scout: Guide;
  /** Writes a reproduction, and returns its absolute path. */
  save(reproduction: Pick<Reproduction, "title" | "kind" | "cause" | "steps" | "symptom" | "turns">): string;
}

interface Replayed {
  recurred: boolean;
  realClock: boolean;
  /** Why it diverged, if it did. */
  reason?: string;
  seen: Finding | undefined;
  turns: RecordedTurn[];
  lastSoundTurn: Turn | undefined;
}

/** Shrinks one finding's path, and replays it from fresh starts. Time running out loses nothing that was learnt. */
export class Hearing {
  /** The finding as a replay saw it. */
  seen: Finding | undefined;
  obstacles: readonly Obstacle[] = [];
  /** Why it is not confirmed. */
  doubt: string | undefined;
  /** A replay played through with no sign of it. */
  wasCleanOnce = false;
  #turns: RecordedTurn[];
  #symptom: Symptom;
  /** The turns of the filmed replay. Hearings overlap, so they are logged together with the verdict. */
  readonly #film: RunEvent[] = [];
  #recurredFromStart = false;
  #replays = 0;
  #recurrences = 0;

  constructor(
    private readonly court: Court,
    private readonly quarry: Quarry,
    private readonly path: readonly Place[],
  ) {
    this.#symptom = quarry.symptom;
    this.#turns = turnsOf(path);
  }

  get #isSlow(): boolean {
    return this.quarry.kind === "hang" || this.quarry.kind === "stall";
  }

  get #needsRealClock(): boolean {
    return this.court.held && this.court.game.launcher.hasVirtualClock && !HEURISTIC.has(this.quarry.kind);
  }

  /** To recur on the real clock at any pace clears ours. But a check may fail for want of a wait. */
  get #mayHurry(): boolean {
    return this.court.waitsForInput && !this.#isSlow && !this.quarry.symptom.check;
  }

  /** About what confirming it takes, with no shrinking. */
  get needMs(): number {
    return this.#needMsFor(this.path);
  }

  #needMsFor(path: readonly Place[], withRealClock = this.#needsRealClock): number {
    const { startMs, game } = this.court;
    const sound = this.#isSlow ? path.slice(0, -1) : path;
    const probingMs = PROBE_MS * (this.#symptom.idle?.probes.length ?? 0);
    const virtualMs = startMs + probingMs + REPLAY_SLOWNESS * sound.reduce((sum, { wallMs = 0 }) => sum + wallMs, 0);
    const gameMs = this.#mayHurry ? 2 * FRAME_MS * sound.length : gameMsOf(sound);
    const realMs = withRealClock ? virtualMs + gameMs : 0;
    return this.#isSlow ? Math.max(virtualMs, realMs) + game.settings.readyMs : virtualMs + realMs;
  }

  /** `shareMs` is its share of what is left of `op`. Confirming may overrun it; shrinking may not. */
  async hold(shareMs: number, op: Op): Promise<void> {
    const share = op.within(shareMs);
    this.doubt = "it could not be replayed in the time for confirming";
    try {
      op.check("a replay");
      const path = this.quarry.symptom.check ? this.path : await this.#shrink(share, op);
      // It has shown the finding once, which is more than the whole path will if time runs out now.
      if (!this.#isSlow) this.#turns = turnsOf(path);
      const first = await this.#replayFirst(path, op);
      let shown = first;
      // A game that runs in real time may well miss a hang on the real clock.
      const tries = this.#isSlow ? this.#replays + Number(first.realClock) : REPLAYS;
      while (!shown.recurred && this.#replays < tries) shown = await this.#replay(this.#turns, {}, op);
      if (!shown.recurred) this.doubt = shown.reason ? `its replay diverged: ${shown.reason}` : "it did not recur";
      else if (!this.#needsRealClock || shown.realClock) this.doubt = undefined;
      else if (this.#isSlow) this.doubt = first.realClock ? CLOCK_MAY_BE_CAUSE : TOO_LONG;
      else this.doubt = await this.#doubtOfClock(shown, op);
    } catch (error) {
      if (op.remainingMs > 0 && !op.signal.aborted)
        this.doubt = `it could not be replayed: ${messageOf(error).split("\n")[0]}`;
      // Such a finding is dropped unless it recurs, as it did in the attempt that shrank it.
      else if (HEURISTIC.has(this.quarry.kind) && this.#replays === 0 && this.#recurredFromStart)
        this.#replays = this.#recurrences = 1;
      return;
    }
    if (!this.#isSlow && !HEURISTIC.has(this.quarry.kind)) await this.#measureRate(share, op);
  }

  /** Replays the shrunk path, and the whole one if that shows nothing. */
  async #replayFirst(path: readonly Place[], op: Op): Promise<Replayed> {
    const { log, recording } = this.court;
    // Each replay of a hang or a stall waits out its limit, so it begins on the clock that cannot have caused it,
    // if there would still be time for the other.
    const suitsRealClock = (places: readonly Place[]): boolean =>
      this.#isSlow &&
      this.#needsRealClock &&
      (gameMsOf(places.slice(0, -1)) < BRIEF_MS ||
        this.#needMsFor(places) + this.#needMsFor(places, false) < op.remainingMs);
    const filmingMs = FILMING.slowness * this.#needMsFor(path, false) + FILMING.perGameMs * gameMsOf(path);
    const hasTime = filmingMs + this.#needMsFor(path) < op.remainingMs;
    const isFilmed = recording && path.length <= MAX_FILMED_TURNS && (hasTime || this.#isSlow);
    const shown = await this.#replay(
      turnsOf(path),
      {
        realClock: suitsRealClock(path),
        log: isFilmed ? { ...log, append: (event) => void this.#film.push(event) } : undefined,
      },
      op,
    );
    if (shown.recurred || path === this.path) return shown;
    [this.#replays, this.wasCleanOnce, this.#recurredFromStart] = [0, false, false];
    [this.#turns, this.#symptom] = [turnsOf(this.path), this.quarry.symptom];
    return this.#replay(this.#turns, { realClock: suitsRealClock(this.path) }, op);
  }

  /** These replays change no verdict, so neither does their failing. */
  async #measureRate(share: Op, op: Op): Promise<void> {
    for (let left = REPLAYS - this.#replays; left > 0 && share.remainingMs > 0; left--)
      await this.#replay(this.#turns, {}, op).catch(() => {});
  }

  logFilm(): void {
    for (const event of this.#film.splice(0)) this.court.log.append(event);
  }

  logVerdict(finding: Finding): void {
    const { kind, title, cause, hard } = finding;
    const [turns, symptom] = [this.#turns, this.#symptom];
    const shown = turnsToShow({ turns, symptom }, kind);
    const steps = plainSteps(shown);
    this.logFilm();
    this.court.log.append({
      type: "reproduction",
      cause,
      status: hard && !this.doubt && !HEURISTIC.has(kind) ? "confirmed" : "suspected",
      replays: this.#replays,
      recurred: this.#recurrences,
      doubt: this.doubt,
      repro: {
        file: this.court.save({ title, kind, cause, steps, symptom, turns }),
        actions: shown.flatMap(({ actions }) => actions).length,
        steps,
      },
    });
  }

  /** Ends, even in the middle of an attempt, when what is left of `share` is needed to replay the best path so far. */
  async #shrink(share: Op, op: Op): Promise<readonly Place[]> {
    const { game, held, scout } = this.court;
    if (this.path.length === 0) return this.path;
    const mostKeptMs = share.remainingMs * (1 - LEAST_SHRINKING);
    const hasTime = (): boolean => {
      const fullMs = this.#needMsFor(shrinker.best) + (this.#isSlow ? this.#needMsFor(shrinker.best, false) : 0);
      const needMs = fullMs < op.remainingMs ? fullMs : this.#needMsFor(shrinker.best, false);
      return share.remainingMs > Math.max(0, Math.min(mostKeptMs, needMs * MARGIN));
    };
    const stop = new AbortController();
    const options = { phase: "shorten", patienceMs: this.#isSlow ? HASTE_MS : undefined } as const;
    const trial = new Trial(game, this.quarry, options, share.endedBy(stop.signal));
    const shrinker: Shrinker = new Shrinker(trial, this.path, hasTime);
    const watch = setInterval(() => hasTime() || stop.abort(), WATCH_MS);
    // Running out of time is how shrinking often ends, and the replays after it report any other trouble.
    await shrinker
      .shrink(guessesFor(trial.probes ? withoutIdleEnd(this.path, scout) : this.path, scout), held)
      .catch(() => {});
    clearInterval(watch);
    await trial.session.stop();
    this.#symptom = trial.symptom;
    this.#recurredFromStart = shrinker.best !== this.path && !trial.navigator.hasUsedHooks;
    return shrinker.best;
  }

  async #replay(turns: RecordedTurn[], options: Partial<TrialOptions>, op: Op): Promise<Replayed> {
    const replayed = await this.#try(turns, options, op);
    this.#replays++;
    this.wasCleanOnce ||= !replayed.recurred && !replayed.reason;
    if (replayed.recurred && this.#recurrences++ === 0) {
      this.#turns = replayed.turns;
      this.seen = replayed.seen;
    }
    return replayed;
  }

  async #try(turns: RecordedTurn[], options: Partial<TrialOptions>, op: Op): Promise<Replayed> {
    const trial = new Trial(
      this.court.game,
      { ...this.quarry, symptom: this.#symptom },
      { phase: "confirm", ...options },
      op,
    );
    try {
      const result = await trial.attempt(turns);
      this.obstacles = trial.session.obstacles;
      return {
        reason: result.reason,
        realClock: options.realClock === true,
        recurred: result.outcome === "recurred",
        seen: trial.seen,
        turns: trial.played,
        lastSoundTurn: trial.lastSoundTurn,
      };
    } finally {
      await trial.session.stop();
    }
  }

  /**
   * A real-time game takes another course on the real clock, and then its not failing shows nothing. But if the
   * course was the same, or the game keeps time by something that we do not hold, our clock may be the cause.
   */
  async #doubtOfClock({ lastSoundTurn: virtual }: Replayed, op: Op): Promise<string | undefined> {
    this.doubt = TOO_LONG;
    const gameMs = (virtual?.gameMs ?? 0) + waitedMs(this.#turns.at(-1)?.actions ?? []);
    if (this.#mayHurry && !virtual?.survey?.usesRealTime && gameMs > BRIEF_MS) {
      const acts = this.#turns.filter(({ actions }) => actions.some((action) => !("wait" in action)));
      if ((await this.#try(acts, { realClock: true, isHasty: true }, op)).recurred) return undefined;
    }
    if (gameMs > op.remainingMs) return TOO_LONG;
    const { recurred, lastSoundTurn: real } = await this.#try(this.#turns, { realClock: true }, op);
    if (recurred) return undefined;
    const course = (turn: Turn): number =>
      signatureOf(readingAfter(turn), ({ kind, field }) => kind === "pixels" || namesAClock(field));
    const tookAnotherCourse = virtual && real && this.#turns.length > 1 && course(virtual) !== course(real);
    return tookAnotherCourse && !real.survey?.usesRealTime ? undefined : CLOCK_MAY_BE_CAUSE;
  }
}

const CLOCK_MAY_BE_CAUSE = "it did not recur on the real clock, so the virtual clock may be the cause";
const TOO_LONG = "there was not the time to replay it on the real clock";
const HEURISTIC = new Set(["dead_end", "dead_control", "visual", "reported"]);
