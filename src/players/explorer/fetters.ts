import { standingAfter } from "../../domain/reading.ts";
import type { Turn } from "../../domain/turn.ts";
import { type Situation, walkTo } from "./archive.ts";
import type { Step } from "./atlas.ts";
import { type Move, moveOf } from "./move.ts";

const MAX_KNOWN = 5000;
const MAX_TURNS = 300;
/** A struggle of more turns than this is a long one. Each spot gets a few of those. */
const LONG = { turns: 12, most: 2 };
const LAST_WAIT = moveOf({ wait: "2s" }, 0);

/** Notices a player who may be unable to walk. It tries each step, and then each way out, as through the bag. */
export class Fetters {
  /** From where a way of walking has failed, until one works. */
  #struggle: { at: Situation; turns: number; hasWaited: boolean } | undefined;
  /** The families of moves that have taken the player somewhere, and the kinds of screen that they did it on. */
  readonly #walks = new Set<string>();
  readonly #screens = new Set<number>();
  readonly #judged = new WeakSet<Situation>();
  readonly #longStruggles = new Map<string, number>();
  #standing = "";
  #lastMove: Move | undefined;

  constructor(private readonly untriedIn: (situation: Situation) => Move[]) {}

  /** `step` led to the turn. With none, the game was taken there. */
  see(step: Step | undefined, turn: Turn, changedNothing: boolean): void {
    const was = this.#standing;
    this.#standing = standingAfter(turn);
    this.#lastMove = step?.move;
    if (!step || !was || was !== this.#standing) {
      this.#struggle = undefined;
      if (step && was && this.#standing && turn.before?.hintKey === turn.state?.hintKey) this.#noteWalk(step);
      return;
    }
    const { from, move } = step;
    if (!this.#walks.has(move.family)) return;
    // A key that walks elsewhere moves a cursor here.
    if (!changedNothing && from === this.#struggle?.at) this.#struggle = undefined;
    if (!changedNothing || this.#struggle || !this.#screens.has(from.where) || this.#judged.has(from)) return;
    this.#judged.add(from);
    if ((this.#longStruggles.get(was) ?? 0) < LONG.most) this.#struggle = { at: from, turns: 0, hasWaited: false };
  }

  next(here: Situation): Move | "stuck" | undefined {
    const struggle = this.#struggle;
    if (!struggle) return undefined;
    if (++struggle.turns === LONG.turns && this.#longStruggles.size < MAX_KNOWN)
      this.#longStruggles.set(this.#standing, (this.#longStruggles.get(this.#standing) ?? 0) + 1);
    const untried = this.#leftIn(here, struggle.at);
    const way =
      walkTo(here, (one) => this.#leftIn(one, struggle.at).length > 0, MAX_TURNS) ??
      walkTo(here, (one) => one === struggle.at, MAX_TURNS);
    const move =
      untried.find(this.#isStep) ??
      // What has turned one page of a dialog is likely to turn the next.
      untried.find(({ id }) => id === this.#lastMove?.id) ??
      untried[0] ??
      way?.[0];
    if (move && struggle.turns < MAX_TURNS) return move;
    const isSwept = !move && here === struggle.at;
    if (isSwept && !struggle.hasWaited) {
      struggle.hasWaited = true;
      return LAST_WAIT;
    }
    this.#struggle = undefined;
    return isSwept ? "stuck" : undefined;
  }

  /** All is tried at the spot and in what it opens, and further in, the keys. */
  #leftIn(situation: Situation, at: Situation): Move[] {
    const isNear = situation === at || [...at.tried.values()].some(({ ledTo }) => ledTo === situation);
    return this.untriedIn(situation).filter(({ action }) => isNear || "press" in action);
  }

  readonly #isStep = ({ action, family }: Move): boolean => "press" in action && this.#walks.has(family);

  #noteWalk({ from, move }: Step): void {
    this.#judged.add(from);
    if (!("press" in move.action || "call" in move.action) || this.#screens.size > MAX_KNOWN) return;
    this.#walks.add(move.family);
    this.#screens.add(from.where);
  }
}
