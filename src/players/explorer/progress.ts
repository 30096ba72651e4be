import type { Fact, Reading } from "../../domain/reading.ts";
import { readNumber } from "../../domain/text-forms.ts";

const MAX_FIELDS = 2000;

/** So many new lows of one number are chased. A countdown of a thousand moves would take over the search. */
const MAX_LOWS = 40;

export type Headway = "setback" | "none" | "rise" | "record";

/** What a turn did to the numbers. */
export interface Reckoning {
  headway: Headway;
  /** It raised one that has never fallen, as a count of foes beaten. */
  scored: boolean;
  /** It took one lower than ever, and not yet to zero. */
  drained: boolean;
}

export const NO_CHANGE: Reckoning = { headway: "none", scored: false, drained: false };

interface Count {
  first: number;
  most: number;
  least: number;
  lows: number;
  /** It has risen from something other than its first value, so it is no switch between two. */
  climbs: boolean;
  /** Falls to anything but its first value. */
  falls: number;
}

/** A field with several values at once, as the text of a canvas has, gives their sum. */
function numbersIn(facts: Iterable<Fact>): Map<string, { sum: number; parts: number }> {
  const numbers = new Map<string, { sum: number; parts: number }>();
  for (const { field, value, kind } of facts) {
    if (kind !== "number" || field.includes("[]") || field.startsWith("text sprites")) continue;
    const number = value.includes(",", 4) ? undefined : readNumber(value);
    const { sum = 0, parts = 0 } = numbers.get(field) ?? {};
    if (number !== undefined) numbers.set(field, { sum: sum + number, parts: parts + 1 });
  }
  return numbers;
}

/** Learns which numbers only ever grow, as scores and levels do, and tells when one of them is thrown away. */
export class Progress {
  readonly #counts = new Map<string, Count>();

  /** `isEarned`: the fact is the player's doing, and no mere count of time or steps. */
  judge(before: Reading, after: Reading, changed: readonly Fact[], isEarned: (fact: Fact) => boolean): Reckoning {
    const fields = new Set(changed.filter(({ kind }) => kind === "number").map(({ field }) => field));
    if (fields.size === 0) return NO_CHANGE;
    const [earlier, now] = [before, after].map((reading) =>
      numbersIn([...reading.values()].filter(({ field }) => fields.has(field))),
    );
    const earned = new Set(changed.filter(isEarned).map(({ field }) => field));
    const seen = new Set<Headway>();
    let [scored, drained] = [false, false];
    for (const [field, { sum: to, parts }] of now ?? []) {
      const from = earlier?.get(field)?.sum;
      if (from === undefined) continue;
      const count = this.#counts.get(field) ?? {
        first: from,
        most: from,
        least: from,
        lows: 0,
        climbs: false,
        falls: 0,
      };
      if (this.#counts.size < MAX_FIELDS) this.#counts.set(field, count);
      scored ||= earned.has(field) && to > from && count.falls === 0;
      drained ||= earned.has(field) && to < count.least && to > 0 && count.lows++ < MAX_LOWS;
      count.least = Math.min(count.least, to);
      if (to > from) {
        count.climbs ||= from !== count.first;
        seen.add(to > count.most ? "record" : "rise");
        count.most = Math.max(count.most, to);
      } else if (to !== count.first) count.falls++;
      else if (parts === 1 && count.climbs && count.falls === 0) seen.add("setback");
    }
    const headway = (["setback", "record", "rise"] as const).find((one) => seen.has(one)) ?? "none";
    return { headway, scored, drained };
  }
}
