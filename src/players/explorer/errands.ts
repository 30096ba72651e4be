import type { Turn } from "../../domain/turn.ts";
import type { Situation } from "./archive.ts";
import { stemsOf } from "./argument-pool.ts";
import type { Step } from "./atlas.ts";
import type { Move } from "./move.ts";
import { mix } from "./pair-set.ts";
import { has, isKept, type Trait, wordsFor } from "./traits.ts";
import { shortestWay } from "./ways.ts";

const MAX_SPOTS = 5000;
const MAX_LOCKS = 200;
const MAX_TURNS = 40;
const MAX_MISSES = 50;
/** With those that the player had at first. */
const MAX_TRIED = 80;

/** A move that the game has turned down, and said why. */
interface Lock {
  move: Move;
  spots: Set<number>;
  words: string[];
  /** What the player had then, and has been sent back with since. */
  triedWith: Trait[];
  /** How often no way to it was known. */
  misses: number;
}

/** Where the player stands, whatever it has or has done. */
const spotOf = ({ where, traits }: Situation): number =>
  mix(where, traits.find(({ field }) => field.kind === "position" && !field.isList)?.id ?? 0);

const lockOf = (move: Move, complaint: string, { traits }: Situation): Lock => ({
  move,
  spots: new Set(),
  words: stemsOf(complaint),
  triedWith: [...traits],
  misses: 0,
});

/** A function's refusal, or else what the game logged. */
function complaintIn({ played, logs }: Turn): string | undefined {
  const outcome = played[0]?.outcome;
  return outcome?.status === "refused" ? outcome.message : logs.findLast(({ level }) => level === "info")?.message;
}

/** Remembers what was refused. Once the player has something that a refusal named, it walks back there and tries again. */
export class Errands {
  /** By spot: the move that last led to each other one. */
  readonly #ways = new Map<number, Map<number, Move>>();
  readonly #locks = new Map<string, Lock>();
  #current: { lock: Lock; turns: number } | undefined;

  /** `step` led to the turn. With none, the game was taken there, and any errand is off. */
  see(step: Step | undefined, turn: Turn, here: Situation): void {
    if (!step) {
      this.#current = undefined;
      return;
    }
    const { from, move } = step;
    const complaint = from === here ? complaintIn(turn) : undefined;
    const [start, end] = [spotOf(from), spotOf(here)];
    if (this.#ways.size > MAX_SPOTS) this.#ways.clear();
    const ways = this.#ways.get(start) ?? new Map<number, Move>();
    for (const [spot, { id }] of ways) if (id === move.id) ways.delete(spot);
    if (end !== start) this.#ways.set(start, ways.set(end, move));
    // What is refused for its argument mostly names that, and says nothing of this spot.
    if (!complaint || ("call" in move.action && move.action.call.arguments)) return;
    const lock = this.#locks.get(complaint) ?? lockOf(move, complaint, from);
    if (this.#locks.size < MAX_LOCKS) this.#locks.set(complaint, lock);
    if (lock.move.id === move.id && lock.spots.size < MAX_LOCKS) lock.spots.add(start);
  }

  /** Undefined if there is no errand to run from here. */
  next(here: Situation): Move | undefined {
    const errand = this.#current ?? (here.tried.size === 0 ? this.#find(here) : undefined);
    if (!errand) return undefined;
    const way = errand.turns++ < MAX_TURNS ? this.#wayTo(errand.lock, here) : undefined;
    this.#current = way?.length ? errand : undefined;
    return way && (way[0] ?? errand.lock.move);
  }

  #find(here: Situation): { lock: Lock; turns: number } | undefined {
    const kept = here.traits.filter(isKept);
    for (const lock of this.#locks.values()) {
      const keys = kept.filter(
        (trait) => !has(lock.triedWith, trait) && wordsFor(trait).some((word) => lock.words.includes(word)),
      );
      if (keys.length === 0 || lock.triedWith.length > MAX_TRIED || lock.misses > MAX_MISSES) continue;
      if (!this.#wayTo(lock, here)) {
        lock.misses++;
        continue;
      }
      lock.triedWith.push(...keys);
      return { lock, turns: 0 };
    }
    return undefined;
  }

  #wayTo({ spots }: Lock, here: Situation): Move[] | undefined {
    return shortestWay(
      spotOf(here),
      (spot) => spots.has(spot),
      (spot) => this.#ways.get(spot) ?? [],
      MAX_SPOTS,
    );
  }
}
