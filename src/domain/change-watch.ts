import { factsBeyond, readingAfter } from "./reading.ts";
import { signatureOf, Ticking } from "./ticking.ts";
import { actionsTaken, isWait, type Turn } from "./turn.ts";

export interface Change {
  /** The turn before. */
  from: Turn;
  /** Of the situations before and after, without their clocks. */
  signatures: [number, number];
  /** Something changed that has never changed by itself. */
  answered: boolean;
}

/** Follows a run's turns, and tells what each one changed. */
export class ChangeWatch {
  readonly ticking = new Ticking();
  #previous: Turn | undefined;
  #latest: { turn: Turn; change: Change | undefined } | undefined;

  /** Undefined for a turn that cannot be compared with the one before it. Several oracles may ask about one turn. */
  of(turn: Turn): Change | undefined {
    if (this.#latest?.turn !== turn) {
      this.#latest = { turn, change: this.#compare(this.#previous, turn) };
      this.#previous = turn;
    }
    return this.#latest.change;
  }

  /** The fields of a turn that only count time. */
  clocksOf(turn: Turn): string[] {
    return [
      ...new Set(
        [...readingAfter(turn).values()].filter((fact) => this.ticking.isClock(fact)).map(({ field }) => field),
      ),
    ];
  }

  #compare(from: Turn | undefined, turn: Turn): Change | undefined {
    if (!from || turn.played.length !== 1 || turn.cutShort || Boolean(from.survey) !== Boolean(turn.survey))
      return undefined;
    const { ticking } = this;
    const [before, after] = [readingAfter(from), readingAfter(turn)];
    const changed = [...factsBeyond(after, before), ...factsBeyond(before, after)];
    if (actionsTaken(turn).length > 0) ticking.learn(changed, isWait(turn));
    const signature = (reading: typeof before): number => signatureOf(reading, (fact) => ticking.isClock(fact));
    const now = signature(after);
    return {
      from,
      signatures: [changed.length ? signature(before) : now, now],
      answered: changed.some((fact) => !ticking.isRestless(fact)),
    };
  }
}

/** Whether a turn did anything at all that a person could notice, or that the game did unseen. */
export function hadEffect(from: Turn, turn: Turn, clocks: readonly string[]): boolean {
  const [before, after] = [from, turn].map((one) =>
    signatureOf(readingAfter(one), ({ field }) => clocks.includes(field)),
  );
  return before !== after || turn.cutShort;
}

/** Beyond `hadEffect`: anything on the screen that a rich game state leaves out, and the game's side effects. */
export function hadSideEffect({ survey: before }: Turn, { survey, logs }: Turn): boolean {
  return logs.length > 0 || before?.effects !== survey?.effects || String(before?.picture) !== String(survey?.picture);
}
