import type { Fact, Reading } from "./reading.ts";
import { wordsOf } from "./text.ts";

const ALWAYS = 0.8;
const LEAST_CHANGES = 3;
const MAX_FIELDS = 10_000;
const CLOCK_WORD = /^((game|play|run|up|life)?time(r|rs|stamp|left)?|ticks?|frames?|clock|elapsed|seconds|fps)\d*$/;

/** By whole words, so that tickets and a secondary weapon are no clocks. `#:#` is the form of a text such as 01:30. */
export const namesAClock = (field: string): boolean =>
  field.includes("#:#") || wordsOf(field).some((word) => CLOCK_WORD.test(word));

export const showsAClock = ({ kind, field }: Fact): boolean => kind === "number" && namesAClock(field);

interface Field {
  changes: number;
  /** The turn at which it first changed. */
  since: number;
  restless: boolean;
  namesAClock: boolean;
}

/** Learns which fields change by themselves. */
export class Ticking {
  readonly #fields = new Map<string, Field>();
  #turns = 0;

  /** `unprompted`: the turn was a wait. */
  learn(changed: readonly Fact[], unprompted: boolean): void {
    for (const name of new Set(changed.map(({ field }) => field))) {
      const field = this.#fields.get(name) ?? {
        changes: 0,
        since: this.#turns,
        restless: false,
        namesAClock: namesAClock(name),
      };
      if (this.#fields.size < MAX_FIELDS) this.#fields.set(name, field);
      field.changes++;
      field.restless ||= unprompted;
    }
    this.#turns++;
  }

  /** It has changed while nothing was done, so a change in it proves nothing about an action. */
  isRestless({ field }: Fact): boolean {
    return this.#fields.get(field)?.restless ?? false;
  }

  /** It does little but change by itself. */
  ticks({ field: name, kind }: Fact, leastChanges = LEAST_CHANGES): boolean {
    const field = this.#fields.get(name);
    if (!field?.restless) return false;
    return (
      field.changes >= Math.max(leastChanges, (this.#turns - field.since) * ALWAYS) ||
      (kind === "number" && field.namesAClock)
    );
  }

  /** A number that ticks. Unlike a position or a picture, it cannot be how the game shows that it is being played. */
  isClock(fact: Fact): boolean {
    return fact.kind === "number" && this.ticks(fact);
  }
}

/** Equal for readings that differ only in facts that are `ignored`. */
export function signatureOf(reading: Reading, ignored: (fact: Fact) => boolean): number {
  let sum = 0;
  for (const fact of reading.values()) if (!ignored(fact)) sum = (sum + scattered(fact.hash)) % 2 ** 52;
  return sum;
}

/** Texts that differ in their last character have hashes in step, so two such changes could cancel out in a sum. */
function scattered(hash: number): number {
  const once = Math.imul((hash / 2 ** 16) ^ (hash / 2 ** 32), 0x2c1b3c6d);
  const twice = Math.imul(once ^ (once >>> 15), 0x297a2d39);
  return ((twice ^ (twice >>> 16)) >>> 0) * 2 ** 16 + (hash & 0xffff);
}
