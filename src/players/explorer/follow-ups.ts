import type { Situation } from "./archive.ts";
import type { Atlas, Step } from "./atlas.ts";
import type { Move } from "./move.ts";

/** The chance that a move is repeated many times. */
const BURST = { chance: 0.006, most: 40 };
/** The chances that Enter follows an arrow that may have moved a cursor. */
const CONFIRMING = { seen: 0.6, unseen: 0.15 };
/** The chance that a move is made again when it has taken a number to a new low. */
const DRAINING = 0.95;

/** Moves that the last one calls for, whatever else is promising. */
export class FollowUps {
  /** A move to repeat, and for how many turns. */
  burst: { move: Move; turns: number } | undefined;

  constructor(
    private readonly atlas: Atlas,
    private readonly random: () => number,
  ) {}

  /** `roams`: the search has no goal. */
  after(last: Step, here: Situation, roams: boolean): Move | undefined {
    if (!roams) return this.#climb(last, here);
    return this.#drain(last, here) ?? this.#repeat(last, here) ?? this.#confirm(last, here);
  }

  /** Faults gather where health, gold or fuel runs out. */
  #drain({ move, from }: Step, here: Situation): Move | undefined {
    const goesOn = this.atlas.reckoning.drained && here.where === from.where && this.random() < DRAINING;
    return goesOn ? here.moves.find(({ id }) => id === move.id) : undefined;
  }

  /** A call that has brought the goal nearer is made again. Any detour on a long climb would have to be cut out later. */
  #climb({ move, from }: Step, here: Situation): Move | undefined {
    const isPlainCall = "call" in move.action && move.action.call.arguments === undefined;
    if (!isPlainCall || here.distance >= from.distance || here.tried.has(move.id)) return undefined;
    return here.moves.find(({ id }) => id === move.id);
  }

  /** Where Enter works, an arrow that moves nobody may have moved a cursor, whether or not the state shows it. */
  #confirm({ move: { action }, from }: Step, here: Situation): Move | undefined {
    if (!("press" in action && action.press.startsWith("Arrow")) || here.where !== from.where) return undefined;
    const hasMoved = here.traits.some((trait) => trait.field.kind === "position" && !from.traits.includes(trait));
    if (hasMoved || this.atlas.movesByItself || this.random() > CONFIRMING[here === from ? "unseen" : "seen"])
      return undefined;
    const enter = here.moves.find(({ action }) => "press" in action && action.press === "Enter");
    return enter && this.atlas.appraisal.chanceOf(enter, here) > 0.5 ? enter : undefined;
  }

  /** Some faults need one action many times over, whether or not the game shows it counting. */
  #repeat({ move, from }: Step, here: Situation): Move | undefined {
    const { atlas, random } = this;
    const hope = from !== here ? 1 : "click" in move.action ? 0.3 : 0.3 * atlas.appraisal.chanceOf(move, here);
    if (!this.burst && !("wait" in move.action) && random() < BURST.chance * hope)
      this.burst = { move, turns: BURST.most * (atlas.movesByItself ? 0.25 : 1) * (0.3 + 0.7 * random()) };
    // To go where one is, or equip what one holds, is no count.
    const isDone = from === here && "call" in move.action && move.action.call.arguments !== undefined;
    const isOver =
      isDone ||
      ("wait" in move.action && !atlas.isMoving) ||
      here.where !== from.where ||
      !atlas.appraisal.isSafe(move, here);
    if (this.burst && (this.burst.turns-- <= 0 || isOver)) this.burst = undefined;
    return this.burst?.move;
  }
}
