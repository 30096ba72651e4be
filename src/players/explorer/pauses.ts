import { keysOf } from "../../domain/actions.ts";
import type { Survey } from "../../domain/survey.ts";
import { pushOf } from "./headings.ts";
import { type Move, moveOf } from "./move.ts";

/** After a key has stopped the game, this many other moves are made before it is pressed again. */
const PAUSED_TURNS = 4;
/** The share of turns after which the game may be interrupted, and how many such chances may be saved up. */
const RATION = { share: 0.05, most: 6 };
/** A key that fails to stop the game this many times running was something else, such as a restart after a death. */
const MAX_FAILURES = 3;
const MAX_MOMENTS = 500;

/** Of a turn in a game that moves by itself. */
export interface Motion {
  wasMoving: boolean;
  /** Undefined where there are no sprites to go by. */
  isMoving: boolean | undefined;
}

/**
 * Finds the key that pauses a game, and makes sure that play goes on after it. It then pauses at each kind of moment, as
 * when the hero dies or the foes turn blue, which is where a pause goes wrong.
 */
export class Pauses {
  #stopped: { press: string; turns: number; wasRepeated: boolean } | undefined;
  /** It has stopped the game, and set it going again. */
  #key: Move | undefined;
  /** The looks of the things that were in view at a pause. */
  readonly #moments = new Set<string>();
  #due: "pause" | "resume" | undefined;
  #failures = 0;
  #ration = RATION.most;

  /** `move` led to the survey. With none, the game was taken there. */
  see(survey: Survey | undefined, move: Move | undefined, { wasMoving, isMoving }: Motion): void {
    const press = move && !pushOf(move.action) ? keysOf(move.action).join("+") : "";
    const stopped = this.#stopped;
    const isRepeat = stopped?.press === press && !wasMoving;
    // A game that draws nothing while paused is seen to move a turn later.
    if (stopped && isMoving && (isRepeat || stopped.wasRepeated)) this.#key ??= moveOf({ press: stopped.press }, 1);
    if (stopped) stopped.wasRepeated = isRepeat && isMoving === undefined;
    if (!move || isMoving) this.#stopped = undefined;
    if (press && wasMoving) this.#stopped = { press, turns: 0, wasRepeated: false };
    this.#ration = Math.min(RATION.most, this.#ration + RATION.share);
    const hasPaused = this.#due === "pause" && move === this.#key;
    if (hasPaused) this.#failures = isMoving ? this.#failures + 1 : 0;
    if (this.#failures === MAX_FAILURES) this.#forget();
    this.#due = hasPaused && this.#key ? "resume" : move && isMoving && this.#isNewMoment(survey) ? "pause" : undefined;
  }

  /** The key to press now, if any. */
  next(): Move | undefined {
    const stopped = this.#stopped;
    if (this.#due) return this.#key;
    return stopped && stopped.turns++ === PAUSED_TURNS ? moveOf({ press: stopped.press }, 1) : undefined;
  }

  #forget(): void {
    this.#key = undefined;
    this.#failures = 0;
    this.#moments.clear();
  }

  #isNewMoment(survey: Survey | undefined): boolean {
    if (!this.#key || this.#ration < 1 || this.#moments.size >= MAX_MOMENTS) return false;
    const { size } = this.#moments;
    for (const { look } of survey?.sprites ?? []) this.#moments.add(look);
    if (this.#moments.size === size) return false;
    this.#ration--;
    return true;
  }
}
