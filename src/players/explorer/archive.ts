import TinyQueue from "tinyqueue";
import type { Place } from "../../domain/player.ts";
import type { Setting } from "./foresight.ts";
import type { Move } from "./move.ts";
import { shortestWay } from "./ways.ts";

const MAX_SITUATIONS = 10_000;
/** One lesson may lower the scores of thousands of situations. At most this many are put right in a turn. */
const MAX_LOOKS = 16;
const EMPTIED = { traits: [], moves: [], worths: new Float32Array(), tried: new Map() };

/** States of the game that differ in nothing that matters. */
export interface Situation extends Setting {
  /** The shortest known way to it. */
  place: Place;
  /** It showed something that no earlier situation had, so it is worth coming back to. */
  isNews: boolean;
  /** How much of what the step mentions has come about. */
  pull: number;
  distance: number;
  moves: readonly Move[];
  /** What each move was last found to be worth. */
  worths: Float32Array;
  /** Some action has led out of it. */
  hasExit: boolean;
  /** A move that used to lead out of such situations has done nothing here. */
  hasLetDown: boolean;
  /** By the id of each move that was tried here. */
  tried: Map<string, { move: Move; times: number; ledTo: Situation | undefined }>;
}

interface Entry {
  situation: Situation;
  score: number;
}

/** The distinct situations that a search has found, best first. When it is full, the least promising half goes. */
export class Archive {
  /** How many it has ever held. */
  found = 0;
  #situations = new Map<number, Situation>();
  #queue = queueOf([]);
  /** A situation may be in the queue several times; this is the entry that counts. */
  #entries = new Map<Situation, Entry>();
  #news: Situation[] = [];
  #turns = 0;
  #start: Place | undefined;

  /** `scoreOf`: the promise of a situation's best untried move; 0 when there is none. */
  constructor(private readonly scoreOf: (situation: Situation, afresh: boolean) => number) {}

  get all(): Situation[] {
    return [...this.#situations.values()];
  }

  get(signature: number): Situation | undefined {
    return this.#situations.get(signature);
  }

  add(signature: number, situation: Situation): void {
    if (this.#situations.size >= MAX_SITUATIONS) this.#halve();
    this.#start ??= situation.place;
    this.found++;
    this.#situations.set(signature, situation);
    if (situation.isNews) this.#news.push(situation);
    this.requeue(situation);
  }

  /** For a situation whose score may have risen. */
  requeue(situation: Situation, afresh = true): void {
    const score = this.scoreOf(situation, afresh);
    if (score <= (this.#entries.get(situation)?.score ?? 0) * 1.2) return;
    const entry = { situation, score };
    this.#entries.set(situation, entry);
    this.#queue.push(entry);
    if (this.#queue.length > 3 * MAX_SITUATIONS) this.#queue = queueOf([...this.#entries.values()]);
  }

  any(random: () => number): Situation | undefined {
    return this.all[Math.floor(random() * this.#situations.size)];
  }

  /** Scores mostly fall as the search learns, so the top of the queue gets fresh ones, and the rest take turns. */
  best(): Entry | undefined {
    const next = this.#news[this.#turns++ % this.#news.length];
    if (next) this.requeue(next);
    let best: Entry | undefined;
    for (let looks = 0, top = this.#queue.peek(); top; top = this.#queue.peek()) {
      if (best && (best.score >= top.score * 0.8 || looks >= MAX_LOOKS)) break;
      const { situation } = this.#queue.pop() as Entry;
      if (this.#entries.get(situation) !== top) continue;
      this.#entries.delete(situation);
      this.requeue(situation, false);
      looks++;
      const entry = this.#entries.get(situation);
      if (entry && entry.score >= (best?.score ?? 0)) best = entry;
    }
    return best;
  }

  #halve(): void {
    const scored = [...this.#situations].map(([signature, situation]) => ({
      signature,
      situation,
      score: this.#entries.get(situation)?.score ?? 0,
    }));
    // The first stays, since every way that is known begins there.
    const rank = ({ situation, score }: Entry): number => (situation.place === this.#start ? Number.MAX_VALUE : score);
    scored.sort((a, b) => rank(b) - rank(a));
    // Others still point at those that go, which must not keep whole branches of the search alive.
    for (const { situation } of scored.splice(MAX_SITUATIONS / 2))
      Object.assign(situation, EMPTIED, { place: this.#start });
    this.#situations = new Map(scored.map(({ signature, situation }) => [signature, situation]));
    this.#entries = new Map(scored.map((entry) => [entry.situation, entry]));
    this.#news = this.#news.filter((situation) => this.#entries.has(situation));
    this.#queue = queueOf(scored);
  }
}

const queueOf = (entries: Entry[]): TinyQueue<Entry> => new TinyQueue(entries, (a, b) => b.score - a.score);

/** The shortest way that has been played from a situation to a goal, among the `limit` nearest. */
export function walkTo(from: Situation, isGoal: (situation: Situation) => boolean, limit: number): Move[] | undefined {
  const waysFrom = ({ tried }: Situation): [Situation, Move][] =>
    [...tried.values()].flatMap(({ move, ledTo }) => (ledTo ? [[ledTo, move]] : []));
  return shortestWay(from, isGoal, waysFrom, limit);
}
