import type { Turn } from "../../domain/turn.ts";
import type { Situation } from "./archive.ts";
import type { Step } from "./atlas.ts";
import { Fetters } from "./fetters.ts";
import { isGuess, type Move } from "./move.ts";

/** A sweep begins after this many ways running have changed nothing, in a situation that nothing has led out of. */
const STILL_WAYS = 8;
/** The least fit of a key that the game or its keymap names. */
const LIKELY = 0.5;
const WAITS = 3;

const isLikely = ({ action, fit }: Move): boolean => !("press" in action) || fit >= LIKELY;

/** A function is one way out, whatever its arguments. So are all clicks on no control, unless the sweep is `thorough`. */
function wayOf(move: Move, thorough: boolean): string | undefined {
  const { action, family, id } = move;
  if ("call" in action) return family;
  if ("click" in action && !action.click.button) return isGuess(move) ? (thorough ? family : "elsewhere") : id;
  return "press" in action ? id : undefined;
}

/**
 * Where the game stands still, or the player cannot walk, tries each way out once and in a row, which is what it takes
 * to show a dead end.
 */
export class Sweep {
  /** The latest step that changed something. */
  wayIn: Step | undefined;
  readonly #fetters = new Fetters((situation) => this.#untriedIn(situation));
  readonly #made = new Set<string | undefined>();
  readonly #workingKeys = new Set<string>();
  /** The kinds of screen on which the long shots have been tried too. */
  readonly #sweptScreens = new Set<number>();
  #stillWays = 0;
  #waits = 0;

  /** `step` led to the turn. With none, the game was taken there. */
  see(step: Step | undefined, turn: Turn, changedNothing: boolean): void {
    this.#fetters.see(step, turn, changedNothing);
    if (step && changedNothing) {
      this.#stillWays += Number(!this.#made.has(wayOf(step.move, false)));
      for (const thorough of [false, true]) this.#made.add(wayOf(step.move, thorough));
      return;
    }
    if (step && "press" in step.move.action) this.#workingKeys.add(step.move.id);
    this.wayIn = step;
    this.#stillWays = this.#waits = 0;
    this.#made.clear();
  }

  /** Undefined where there is no call for a sweep. */
  next(here: Situation): Move | "stuck" | undefined {
    return this.#fetters.next(here) ?? this.#nextWhereStill(here);
  }

  #untriedIn({ moves, tried }: Situation): Move[] {
    const made = new Set([undefined, ...[...tried.values()].map(({ move }) => wayOf(move, false))]);
    return moves.filter((move) => !made.has(wayOf(move, false)) && (this.#workingKeys.has(move.id) || isLikely(move)));
  }

  #nextWhereStill({ moves, hasExit, where }: Situation): Move | "stuck" | undefined {
    if (hasExit || this.#stillWays < STILL_WAYS) return undefined;
    const thorough = !this.#sweptScreens.has(where);
    const left = moves.filter((move) => wayOf(move, thorough) !== undefined && !this.#made.has(wayOf(move, thorough)));
    const move =
      left.find(({ id }) => this.#workingKeys.has(id)) ??
      left.find(isLikely) ??
      (thorough ? left[0] : undefined) ??
      (this.#waits++ < WAITS ? moves.find(({ action }) => "wait" in action) : undefined);
    if (!move) this.#sweptScreens.add(where);
    return move ?? "stuck";
  }
}
