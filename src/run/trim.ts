import type { Op } from "../domain/op.ts";
import { readingAfter } from "../domain/reading.ts";
import { showsAClock, signatureOf } from "../domain/ticking.ts";
import type { Turn } from "../domain/turn.ts";
import { type Navigator, pathBetween } from "./navigator.ts";
import type { RouteBook } from "./route-book.ts";
import { withoutLoops } from "./shorten.ts";
import { type GameSetup, Trial } from "./trial.ts";

/**
 * Takes the loops out of what a model played. The state may not show all that a turn did, such as saving the game,
 * so they go only if the whole test, played without them, goes through the very same states.
 */
export async function trimDetours(book: RouteBook, played: Navigator, game: GameSetup, op: Op): Promise<void> {
  const situationOf = (turn: Turn): number =>
    signatureOf(readingAfter({ state: turn.state } as Turn), (fact) => book.ticks(fact) || showsAClock(fact));
  const droppedDepths = new Set<number>();
  const trims = [...book.takes.values()].flatMap((take) => {
    const [start, ...turns] = take.turns as [Turn, ...Turn[]];
    const direct = withoutLoops(start, turns, situationOf);
    if (!take.mayHaveDetours || direct.length === 0) return [];
    for (const [at, turn] of turns.entries()) if (!direct.includes(turn)) droppedDepths.add(take.start.depth + at + 1);
    return { take, turns: [start, ...direct] };
  });
  if (droppedDepths.size === 0) return;

  const { session, navigator } = new Trial(
    game,
    { kind: "exception", cause: "", symptom: {} },
    { phase: "shorten" },
    op,
  );
  try {
    await session.start("shorten");
    for (const place of pathBetween(undefined, played.place).filter(({ depth }) => !droppedDepths.has(depth))) {
      const [was, is] = [played.turnAt(place), await navigator.play(place.actions, { phase: "confirm" })];
      if (!was || situationOf(was) !== situationOf(is)) return;
    }
    for (const { take, turns } of trims) take.turns = turns;
  } catch {
    // The verdict is in, and a route that keeps its detours still plays.
  } finally {
    await session.stop();
  }
}
