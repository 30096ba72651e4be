import type { Place, PlayerView } from "../../domain/player.ts";
import { type Fact, factsBeyond, type Reading, readingAfter } from "../../domain/reading.ts";
import { nameOf, type Survey } from "../../domain/survey.ts";
import { signatureOf, Ticking } from "../../domain/ticking.ts";
import { actionsTaken, type Turn } from "../../domain/turn.ts";
import { Appraisal } from "./appraisal.ts";
import { Archive, type Situation } from "./archive.ts";
import type { Compass } from "./compass.ts";
import type { Move } from "./move.ts";
import { baggageOf, Novelty, rarityOf } from "./novelty.ts";
import { idOf } from "./pair-set.ts";
import { NO_CHANGE, Progress, type Reckoning } from "./progress.ts";
import type { Repertoire } from "./repertoire.ts";
import { lasting, mostTelling, type Trait, Traits } from "./traits.ts";

/** Going back along a longer path costs too much, and nobody would follow it as a reproduction. */
export const MAX_DEPTH = 3000;
/** Of what a move brings about, this many traits are paired with others, and this many are remembered as its effects. */
const GAINS = { paired: 16, remembered: 4 };
/** Factors for a situation that showed nothing new, one that another player chose to reach, and one with a new find. */
const PULL = { dull: 0.5, adopted: 3, rare: 10 };
/** The least promise of a situation that may be a dead end. */
const NO_WAY_OUT = 0.3;
const ODOMETER_CHANGES = 8;
/** This many new facts, pictures and clocks aside, show that a game which plays by itself has left its first screen. */
const SIGNS_OF_LIFE = 8;
const MOVING_CELLS = 3;

/** A move that has been made, and whose outcome is yet to be seen. */
export interface Step {
  from: Situation;
  move: Move;
  reading: Reading;
  survey: Survey | undefined;
}

/** What a turn has shown. */
interface Discovered {
  here: Situation;
  gains: Trait[];
  news: number;
  reward: number;
}

/** What a search knows: the situations that it has found, and what moves have done in them. */
export class Atlas {
  readonly archive = new Archive((situation, afresh) => this.promiseOf(situation, afresh));
  readonly #novelty = new Novelty();
  readonly appraisal = new Appraisal(this.#novelty);
  readonly #traits = new Traits();
  readonly #progress = new Progress();
  readonly #ticking = new Ticking();
  /** Numbers that change whenever the player gets anywhere, such as a count of steps. */
  readonly #odometers = new Ticking();
  readonly #situationAt = new WeakMap<Place, Situation>();
  #nearest = Number.POSITIVE_INFINITY;
  readonly #signsOfLife = new Set<number>();
  #wasAnswered = false;
  #pictureMoves = false;
  #hasMovedAlone = false;
  /** The latest move left the game changing, if only by itself. */
  isMoving = false;
  /** Of the latest move. */
  reckoning: Reckoning = NO_CHANGE;

  constructor(
    private readonly compass: Compass,
    private readonly repertoire: Repertoire,
  ) {}

  get gotAnywhere(): boolean {
    return this.#wasAnswered || this.#signsOfLife.size >= SIGNS_OF_LIFE;
  }

  get movesByItself(): boolean {
    return this.isMoving && this.#hasMovedAlone;
  }

  situationAt(place: Place): Situation | undefined {
    return this.#situationAt.get(place);
  }

  /** The situation that the game is in, which is filed if it is new. `step` is what led there. */
  arrive(view: PlayerView, step?: Step): Situation {
    const { turn, place } = view;
    const reading = readingAfter(turn);
    const changed = factsBeyond(reading, step?.reading ?? new Map());
    const isWait = step !== undefined && "wait" in step.move.action;
    const hasMoved = !isWait && (whereOf(turn) !== step?.from.where || changed.some(({ kind }) => kind === "position"));
    if (step && actionsTaken(turn).length > 0) this.#ticking.learn(changed, isWait);
    if (step && hasMoved) this.#odometers.learn(changed, true);
    const signature = signatureOf(reading, this.#isIgnored);
    const stayed =
      step !== undefined &&
      (changed.length === 0
        ? reading.size === step.reading.size
        : signature === signatureOf(step.reading, this.#isIgnored));
    const known = stayed ? step.from : this.archive.get(signature);
    const found = stayed
      ? { here: step.from, gains: [], news: 0, reward: 0 }
      : this.#discover(view, known, changed, step?.from, hasMoved);
    const { here } = found;
    if (place.depth < here.place.depth) here.place = place;
    this.#situationAt.set(place, here);
    if (step) this.#learn(step, turn, changed, found);
    if (!known) this.archive.add(signature, here);
    return here;
  }

  /** Takes a place that another player chose to reach as worth a look. */
  adopt(view: PlayerView): void {
    const found = this.archive.found;
    const here = this.arrive(view);
    if (this.archive.found === found) return;
    this.#wasAnswered ||= found > 0;
    here.pull *= PULL.adopted;
    this.archive.requeue(here);
  }

  /** The move broke the game. */
  wreck(step: Step): void {
    markTried(step, undefined);
    this.appraisal.learnOfWreck(step.move, step.from);
  }

  /** The promise of a situation's best untried move; 0 when there is none. Unless `afresh`, it misses what has risen. */
  promiseOf(situation: Situation, afresh: boolean): number {
    const { moves, worths, tried, pull, distance, place, hasExit, hasLetDown, isNews, traits } = situation;
    const worthOf = this.appraisal.in(situation, "search");
    let best = 0;
    for (const [at, move] of moves.entries()) {
      if (!afresh && (worths[at] as number) <= best) continue;
      worths[at] = tried.has(move.id) ? 0 : worthOf(move);
      best = Math.max(best, worths[at]);
    }
    if (best === 0 || place.depth > MAX_DEPTH) return 0;
    // Where nothing has worked yet, the one move that does is worth finding, and so is knowing that none does.
    if (!hasExit && isNews && (tried.size >= 5 || hasLetDown)) best = Math.max(best, NO_WAY_OUT);
    const nearness = distance <= this.#nearest ? 1 : Math.max(0.05, (0.3 * (1 + this.#nearest)) / (1 + distance));
    return best * pull * nearness * (1 + PULL.rare * rarityOf(traits));
  }

  readonly #isIgnored = (fact: Fact): boolean =>
    (this.#ticking.ticks(fact) ||
      (fact.kind === "number" && fact.field.startsWith(".") && this.#odometers.ticks(fact, ODOMETER_CHANGES))) &&
    !this.compass.fields.some((read) => fact.field.startsWith(read));

  #discover(
    view: PlayerView,
    known: Situation | undefined,
    changed: readonly Fact[],
    from: Situation | undefined,
    hasMoved: boolean,
  ): Discovered {
    const counted = (facts: readonly Fact[]): Fact[] => facts.filter((fact) => !this.#isIgnored(fact));
    const [where, before] = [whereOf(view.turn), from?.traits ?? []];
    const standing = counted(this.#traits.standing(readingAfter(view.turn)));
    const all = this.#traits.of(standing);
    const gained = this.#traits.of(counted(changed)).filter((trait) => !before.includes(trait));
    const distance = known?.distance ?? view.distance();
    let news = from && (view.turn.survey?.newCode || distance < this.#nearest) ? 1 : 0;
    for (const trait of this.#traits.introduce(gained)) {
      const { kind, tells } = trait.field;
      // A word that is soon gone, on the same screen, is a cursor or the like.
      const isFleeting = where === from?.where && (kind === "word" || kind === "level");
      news = Math.max(news, tells * (isFleeting ? 0.2 + 0.8 * lasting(trait) : 1));
    }
    const [traits, gains] = [mostTelling(all), mostTelling(gained, GAINS.paired)];
    const baggage = baggageOf(traits);
    const carried = Math.max(0, ...gains.map((gain) => this.#novelty.worthOf(gain, baggage)));
    this.#novelty.see(gains, [...new Set([...traits, ...before])]);
    this.#traits.follow(before, all, hasMoved);
    const reward = !known && from && distance < from.distance ? 1 : Math.min(1, news + carried);
    if (known) return { here: known, gains, news, reward };

    this.#nearest = Math.min(this.#nearest, distance);
    const moves = this.repertoire.movesFor(view);
    const isNews = reward > 0 || !from;
    const here: Situation = {
      place: view.place,
      where,
      traits,
      isNews,
      pull: this.compass.pull(standing) * (isNews ? 1 + news : PULL.dull),
      distance,
      moves,
      worths: new Float32Array(moves.length).fill(Number.POSITIVE_INFINITY),
      tried: new Map(),
      hasExit: false,
      hasLetDown: false,
    };
    return { here, gains, news, reward };
  }

  #learn(step: Step, turn: Turn, changed: readonly Fact[], { here, gains, news, reward }: Discovered): void {
    const { from, move } = step;
    const [reading, isWait, hasLeft] = [readingAfter(turn), "wait" in move.action, here !== from];
    const effects = hasLeft
      ? [...changed, ...factsBeyond(step.reading, reading)].filter((fact) => !this.#ticking.isRestless(fact))
      : [];
    this.#wasAnswered ||= effects.length > 0 && !isWait;
    // Where much of the picture moves by itself, a change in another part of it is no answer.
    if (isWait && changed.filter(({ kind }) => kind === "pixels").length >= MOVING_CELLS) this.#pictureMoves = true;
    const telling = changed.filter((fact) => !this.#ticking.isClock(fact));
    this.isMoving = telling.length > 0;
    this.#hasMovedAlone ||= isWait && this.isMoving && turn.survey?.busy === true;
    if (!this.gotAnywhere) for (const { kind, hash } of telling) if (kind !== "pixels") this.#signsOfLife.add(hash);
    const reloaded = turn.survey?.loads !== step.survey?.loads && turn.survey?.screen === step.survey?.screen;
    const isEarned = (fact: Fact): boolean => !this.#ticking.isRestless(fact) && !this.#isIgnored(fact);
    this.reckoning = hasLeft ? this.#progress.judge(step.reading, reading, changed, isEarned) : NO_CHANGE;
    const harmed = (this.reckoning.headway === "setback" || reloaded) && !isWait;
    const ranNewCode = Boolean(turn.survey?.newCode);
    const hadEffect = harmed || ranNewCode || effects.some(({ kind }) => kind !== "pixels" || !this.#pictureMoves);
    if (markTried(step, here) > 1 && !hasLeft) return;

    const outcome = turn.played[0]?.outcome;
    const refusal = outcome?.status === "refused" ? outcome.message : undefined;
    // A function that does not refuse has run, whether or not the state shows it.
    const hasRun = "call" in move.action && move.source === undefined && refusal === undefined;
    const letDown = this.appraisal.learn(move, from, {
      answered: hadEffect || hasRun || (hasLeft && !("click" in move.action || "drag" in move.action)),
      effects: gains.filter(({ field }) => field.kind !== "pixels").slice(0, GAINS.remembered),
      refusal,
      news: harmed ? 0 : ranNewCode ? 1 : news,
      reward: harmed ? 0 : ranNewCode ? 1 : reward,
      hadEffect,
      harmed,
      scored: this.reckoning.scored,
    });
    if (reloaded && !isWait) this.appraisal.shun(move, from);
    from.hasLetDown ||= letDown && !hasLeft;
  }
}

/** Returns how often the move has now been tried there. */
function markTried({ from, move }: Step, to: Situation | undefined): number {
  const earlier = from.tried.get(move.id);
  const times = (earlier?.times ?? 0) + 1;
  // A move that has led to two places cannot be walked along.
  from.tried.set(move.id, { move, times, ledTo: !earlier || earlier.ledTo === to ? to : undefined });
  if (to !== from && !("wait" in move.action)) from.hasExit = true;
  return times;
}

/** The kind of screen: moves do alike things wherever this is the same. */
function whereOf({ state, survey }: Turn): number {
  const buttons = new Set(survey?.controls.filter(({ kind }) => kind === "button").map(nameOf));
  return idOf(`${state?.hintKey} ${survey?.screen} ${[...buttons]}`);
}
