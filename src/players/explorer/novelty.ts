import { PairSet } from "./pair-set.ts";
import { lasting, type Trait } from "./traits.ts";

/** What it is worth to bring one kept trait to where it has not been, against 1 for a new trait. */
const PAIR_WORTH = 0.8;
const LEAST_WEIGHT = 0.02;
/** A find is half as rare once it has been taken along on this many moves. */
const HALF_RARE = 20;

/** The traits of a situation that are likely to be kept. */
export type Baggage = readonly { trait: Trait; weight: number }[];

/** Traits that first showed together share one weight. */
export function baggageOf(traits: readonly Trait[]): Baggage {
  const baggage = traits
    .map((trait) => ({ trait, weight: lasting(trait) * trait.field.tells }))
    .filter(({ weight }) => weight >= LEAST_WEIGHT);
  const totals = new Map<Trait["cohort"], number>();
  for (const { trait, weight } of baggage) totals.set(trait.cohort, (totals.get(trait.cohort) ?? 0) + weight);
  for (const piece of baggage) piece.weight /= Math.max(1, totals.get(piece.trait.cohort) as number);
  return baggage;
}

/** From 0 to 1: how little has yet been done with the newest of the things that a situation has gathered. */
export function rarityOf(traits: readonly Trait[]): number {
  const things = baggageOf(traits).filter(({ trait }) => trait.field.kind === "word");
  return Math.max(0, ...things.map(({ trait, weight }) => weight / (1 + trait.held / HALF_RARE)));
}

/** Width-based novelty: a key is worth taking to every place, and a place is worth another visit with a new key. */
export class Novelty {
  readonly #pairs = new PairSet();

  /** What it would be worth to bring this trait about. One that comes about often is worth less each time. */
  worthOf(effect: Trait, baggage: Baggage): number {
    let unmet = 0;
    for (const { trait, weight } of baggage) {
      const isReplaced = trait.field === effect.field && !trait.field.isList;
      if (!isReplaced && !this.#pairs.has(effect.id, trait.id)) unmet += weight;
    }
    return (PAIR_WORTH * effect.field.tells * unmet) / Math.sqrt(1 + effect.gained);
  }

  /** `around` held before or after: what the move itself undoes can never be brought along. */
  see(effects: readonly Trait[], around: readonly Trait[]): void {
    for (const effect of effects) {
      effect.gained++;
      for (const { id } of around) {
        this.#pairs.add(effect.id, id);
        this.#pairs.add(id, effect.id);
      }
    }
  }
}
