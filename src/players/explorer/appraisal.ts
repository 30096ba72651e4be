import { Experience } from "./experience.ts";
import { Foresight, type Setting } from "./foresight.ts";
import type { Result } from "./memory.ts";
import type { Move } from "./move.ts";
import { baggageOf, type Novelty } from "./novelty.ts";
import { isKept, type Trait } from "./traits.ts";

/** What a move that promises nothing is worth, against an untried one: in a search, and on a walk. */
const WHIM = { search: 0.002, walk: 0.3 };
/** Each thing that a situation has gathered makes all that is learnt there worth this much more. */
const PER_BAGGAGE = 0.3;
/** Factors where a move broke the game: for that move, and for the others, which may be other ways to do it. */
const BROKE = { same: 0.001, other: 0.2 };
const MAX_WRECKS = 50;
/** A move that has scored is worth a quarter as much for that after this many more tries. */
const SCORING_TRIES = 4;
const MAX_SCORERS = 1000;

export interface Lesson extends Result {
  /** From 0 to 1: the news, and the worth of what was brought along. */
  reward: number;
  /** Something changed that does not change by itself. */
  hadEffect: boolean;
  /** It broke the game, or undid progress. */
  harmed: boolean;
  scored: boolean;
}

/** Says how much news each move is expected to bring, and learns from what it does bring. */
export class Appraisal {
  readonly #experience = new Experience();
  readonly #foresight = new Foresight();
  /** With the traits of the spot: those that are not kept. */
  readonly #wrecks: { where: number; spot: Trait[]; move: Move }[] = [];
  /** By a move's key. */
  readonly #scorers = new Map<number, { scores: number; tries: number }>();

  constructor(private readonly novelty: Novelty) {}

  in(setting: Setting, mood: keyof typeof WHIM): (move: Move) => number {
    const { where, traits } = setting;
    const baggage = baggageOf(traits);
    const wealth = 1 + PER_BAGGAGE * baggage.reduce((sum, { weight }) => sum + weight, 0);
    const wrecks = this.#wrecks.filter((one) => one.where === where && one.spot.every((at) => traits.includes(at)));
    return (move) => {
      const urgency = this.#experience.urgency(move);
      if (urgency !== undefined) return urgency;
      const { isOpen, chance, effects, doubt } = this.#foresight.forecast(move, setting);
      const untried = isOpen || mood === "walk" ? this.#experience.worth(move, where) : move.fit / 5;
      const news =
        untried * ((isOpen ? chance : 0) + WHIM[mood] * (chance + 0.05)) + doubt + chance * this.#scoring(move);
      let carried = 0;
      for (const effect of effects)
        if (!traits.includes(effect)) carried = Math.max(carried, this.novelty.worthOf(effect, baggage));
      const fear = wrecks.length === 0 ? 1 : BROKE[wrecks.some((one) => one.move.key === move.key) ? "same" : "other"];
      return (news * wealth + chance * carried) * (move.share ?? 1) * this.#experience.caution(move, where) * fear;
    };
  }

  /** A count that has gone up once, as of foes beaten, mostly has to go up several times for anything to come of it. */
  #scoring({ key }: Move): number {
    const { scores = 0, tries = 1 } = this.#scorers.get(key) ?? {};
    return scores / tries / (1 + tries / SCORING_TRIES) ** 2;
  }

  isSafe(move: Move, { where }: Setting): boolean {
    return this.#experience.caution(move, where) === 1;
  }

  chanceOf(move: Move, setting: Setting): number {
    return this.#foresight.forecast(move, setting).chance;
  }

  /** Returns whether a move that was expected to work has done nothing. */
  learn(move: Move, setting: Setting, lesson: Lesson): boolean {
    const { isOpen, chance, effects } = this.#foresight.forecast(move, setting);
    const { reward, hadEffect, harmed, scored } = lesson;
    this.#foresight.record(move, setting, lesson);
    const { scores = 0, tries = 0 } = this.#scorers.get(move.key) ?? {};
    if (tries > 0 ? hadEffect || chance > 0.2 : scored && this.#scorers.size < MAX_SCORERS)
      this.#scorers.set(move.key, { scores: scores + Number(scored), tries: tries + 1 });
    // That the game did not answer says little of what the move is worth where it does.
    const weight = (isOpen ? 1 : 0.2) * (hadEffect ? 1 : chance / 10);
    this.#experience.record(move, setting.where, { reward, weight, answered: hadEffect, harmed });
    return !hadEffect && chance > 0.8 && effects.length > 0;
  }

  /** For a move whose harm needs no second look, such as one that reloads the page. */
  shun(move: Move, { where }: Setting): void {
    this.#experience.record(move, where, { reward: 0, weight: 1, answered: true, harmed: true });
  }

  learnOfWreck(move: Move, setting: Setting): void {
    const spot = setting.traits.filter((trait) => trait.field.kind === "word" && !isKept(trait));
    if (spot.length > 0 && this.#wrecks.length < MAX_WRECKS) this.#wrecks.push({ where: setting.where, spot, move });
    const gainless = { scored: false, effects: [], news: 0, reward: 0 };
    this.learn(move, setting, { ...gainless, answered: true, hadEffect: true, harmed: true });
  }
}
