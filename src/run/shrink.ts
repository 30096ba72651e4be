import type { Action } from "../domain/actions.ts";
import { toMs } from "../domain/duration.ts";
import { sameJson } from "../domain/json.ts";
import type { Place } from "../domain/player.ts";
import type { RecordedTurn } from "../domain/reproduction.ts";
import { gameMsOf, pathBetween } from "./navigator.ts";
import { shorten } from "./shorten.ts";
import type { Trial } from "./trial.ts";

/** Up to this length, every ending of a path is tried as one wait. */
const SHORT_PATH = 12;
const STRETCHES = [3, 4, 5];
const GUESS_GAIN = 0.6;
const SHORT_WAIT_MS = 1000;
/** A wait this long is most of what an attempt costs. */
const LONG_WAIT_MS = 10_000;
const MAX_WAIT_MS = 600_000;

export const turnsOf = (path: readonly Place[]): RecordedTurn[] =>
  path.map(({ actions }) => ({ actions: [...actions] }));

/** Each is passed over unless the game is where it was. So a cut takes with it what it made pointless, and a bad one fails fast. */
const turnsInPlace = (path: readonly Place[]): RecordedTurn[] =>
  path.map(({ actions, hintKey }) => ({ actions: [...actions], hint_key: hintKey }));

/** Looks for fewer turns that still bring a finding back. Whatever ends it, `best` holds the fewest so far. */
export class Shrinker {
  best: readonly Place[];

  constructor(
    private readonly trial: Trial,
    path: readonly Place[],
    private readonly hasTime: () => boolean,
  ) {
    this.best = path;
  }

  /** `guesses` are shorter paths that may lead to the same place, in the order to try them. */
  async shrink(guesses: readonly RecordedTurn[][], timeIsFree: boolean): Promise<void> {
    const whole = this.best;
    for (const guess of guesses) {
      // Once one has worked, a long guess gains too little for what it costs.
      const most = this.best === whole ? whole.length : Math.max(SHORT_PATH, this.best.length * GUESS_GAIN);
      if (guess.length < Math.min(most, this.best.length) && this.hasTime()) await this.#attempt(0, guess);
    }
    // Long waits cost nothing here, but would keep the path from being replayed on the real clock.
    await this.#rewrite((action) =>
      "wait" in action && toMs(action.wait) > SHORT_WAIT_MS ? waitOf(SHORT_WAIT_MS) : action,
    );
    await this.#hurry(LONG_WAIT_MS, 2.5);
    // A bug near the start needs few of the turns that it was found after.
    for (let count = 1; count < this.best.length / 2 && this.hasTime(); count *= 2) {
      if (await this.#attempt(0, turnsOf(this.best.slice(-count)))) break;
    }
    await this.#cutExcursions();
    if (new Set(this.best.map(({ hintKey }) => hintKey)).size > 1) await this.#cut(turnsInPlace);
    if (timeIsFree) await this.#waitInstead((kept) => Math.max(1, kept * 2));
    await this.#cut(turnsOf);
    if (await this.#cutStretches()) await this.#cut(turnsOf);
    await this.#rewrite(asTap);
    if (timeIsFree && this.best.length <= SHORT_PATH) await this.#waitInstead((kept) => kept + 1);
    await this.#hurry(SHORT_WAIT_MS, 1.5);
  }

  async #cut(rest: typeof turnsOf): Promise<void> {
    await shorten(
      this.best,
      async (path, from, to) =>
        to === path.length && !this.trial.probes ? undefined : this.#attempt(from, rest(path.slice(to))),
      this.hasTime,
    );
  }

  /** Takes out each trip to other hint keys and back, as into a menu or a fight, which a blind cut would split. */
  async #cutExcursions(): Promise<void> {
    for (let to = this.best.length - 1; to > 0 && this.hasTime(); to = Math.min(to, this.best.length) - 1) {
      const { best } = this;
      const { hintKey } = best[to] as Place;
      const from = best.slice(0, to).findLastIndex((place) => place.hintKey === hintKey);
      // The turn that now stands at `from` may end an earlier trip.
      if (from >= 0 && from < to - 1 && (await this.#attempt(from, turnsInPlace(best.slice(to))))) to = from + 1;
    }
  }

  /** A detour may take several turns, of which none can go alone. Returns whether any went. */
  async #cutStretches(): Promise<boolean> {
    const { length } = this.best;
    for (const size of STRETCHES)
      for (let from = length - size - 1; from >= 0 && this.hasTime(); from--)
        if (from + size < this.best.length) await this.#attempt(from, turnsOf(this.best.slice(from + size)));
    return this.best.length < length;
  }

  async #rewrite(change: (action: Action) => Action): Promise<void> {
    const changed = turnsOf(this.best).map(({ actions }) => ({ actions: actions.map(change) }));
    if (!sameJson(changed, turnsOf(this.best)) && this.hasTime()) await this.#attempt(0, changed);
  }

  /** Each wait of more than `overMs` is cut to within a factor of the least that still works. */
  async #hurry(overMs: number, factor: number): Promise<void> {
    for (let at = 0; at < this.best.length; at++) {
      const [action, ...others] = this.best[at]?.actions ?? [];
      let [tooShortMs, enoughMs] = [overMs / 2, action && "wait" in action && !others.length ? toMs(action.wait) : 0];
      while (enoughMs > overMs && enoughMs > tooShortMs * factor && this.hasTime()) {
        const wait = waitOf(Math.sqrt(tooShortMs * enoughMs));
        if (toMs(wait.wait) >= enoughMs) break;
        if (await this.#attempt(at, [{ actions: [wait] }, ...turnsOf(this.best.slice(at + 1))]))
          enoughMs = toMs(wait.wait);
        else tooShortMs = toMs(wait.wait);
      }
    }
  }

  /** Turns that only pass the time become one wait. */
  async #waitInstead(next: (kept: number) => number): Promise<void> {
    for (let kept = 0; kept < this.best.length - 1 && this.hasTime(); kept = next(kept)) {
      const ms = Math.ceil(gameMsOf(this.best.slice(kept)));
      if (ms <= MAX_WAIT_MS && (await this.#attempt(kept, [{ actions: [waitOf(ms)] }]))) return;
    }
  }

  async #attempt(kept: number, rest: readonly RecordedTurn[]): Promise<readonly Place[] | undefined> {
    const { trial } = this;
    const from = this.best[kept - 1] ?? (this.best[0]?.parent as Place);
    if ((await trial.attempt(rest, from)).outcome !== "recurred") return undefined;
    this.best = pathBetween(undefined, trial.navigator.place);
    return this.best;
  }
}

/** A press is easier to follow than a hold. */
const asTap = (action: Action): Action => ("hold" in action ? { press: [action.hold.keys].flat().join("+") } : action);

export const waitOf = (ms: number): { wait: string } => ({
  wait: ms < 2000 ? `${Math.ceil(ms / 50) * 50}ms` : `${Math.ceil(ms / 1000)}s`,
});
