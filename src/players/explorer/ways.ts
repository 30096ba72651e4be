import type { Move } from "./move.ts";

/** The fewest moves from `from` to a goal, among the `limit` nearest places. `waysFrom` gives each next place, and its move. */
export function shortestWay<T>(
  from: T,
  isGoal: (place: T) => boolean,
  waysFrom: (place: T) => Iterable<[T, Move]>,
  limit: number,
): Move[] | undefined {
  if (isGoal(from)) return [];
  const cameBy = new Map<T, { move: Move; from: T } | undefined>([[from, undefined]]);
  for (const [place] of cameBy) {
    if (cameBy.size > limit) break;
    for (const [next, move] of waysFrom(place)) {
      if (cameBy.has(next)) continue;
      cameBy.set(next, { move, from: place });
      if (!isGoal(next)) continue;
      const moves: Move[] = [];
      for (let step = cameBy.get(next); step; step = cameBy.get(step.from)) moves.push(step.move);
      return moves.reverse();
    }
  }
  return undefined;
}
