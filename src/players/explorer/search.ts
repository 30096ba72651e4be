import type { AgentConfig } from "../../domain/agent-config.ts";
import type { Aim, Decision, Place, PlayerView, Scout } from "../../domain/player.ts";
import { readingAfter } from "../../domain/reading.ts";
import { plural } from "../../domain/text.ts";
import { type Situation, walkTo } from "./archive.ts";
import { Atlas, MAX_DEPTH, type Step } from "./atlas.ts";
import { Compass } from "./compass.ts";
import { Episodes } from "./episodes.ts";
import { Errands } from "./errands.ts";
import { FollowUps } from "./follow-ups.ts";
import { type Move, moveOf } from "./move.ts";
import { Repertoire } from "./repertoire.ts";
import { Steering } from "./steering.ts";
import { Sweep } from "./sweep.ts";

/** Going back pays off over about this many moves, so a return that costs as many turns must be twice as promising. */
const RETURN_SPREAD = 2;
/** A game that hides part of its state, such as a lock's progress, looks exhausted; this many random moves follow. */
const LAST_RESORT_TURNS = 300;
/** Some of those are waits, which grow from this. They add up to two minutes, or with no held clock to ten seconds. */
const IDLE = { firstMs: 250, growth: 1.15, held: 30, real: 14 };
/** The first waits show which fields tick by themselves. */
const PROBES = { held: ["250ms", "1s"], real: ["50ms"] };
const IDLING = { move: moveOf({ wait: "4s" }, 0), turns: 10 };
/** In a discovery, the chance that a move is followed by a long walk. */
const WALK = { chance: 0.008, least: 100, most: 150 };
/** A walk gives way to a move that promises this much. */
const LURE = 0.05;
/** How many situations are searched for a way back on foot. */
const NEARBY = 300;
/** A situation that no way has led out of is worth this many times less. */
const STUCK_FACTOR = 10;
const CHEAP_RETURN = 8;
/** A walk ends when this many moves have found nothing new. */
const BARREN_TURNS = 40;

/**
 * Best-first search over pairs of a situation and a move, after Go-Explore. A pair is promising when the move is
 * expected to bring news, and the situation is near the goal and shows what the step mentions.
 */
export class Search {
  readonly atlas: Atlas;
  readonly #episodes = new Episodes();
  readonly #steering: Steering;
  readonly #sweep = new Sweep();
  readonly #errands = new Errands();
  readonly #followUps: FollowUps;
  #step: Step | undefined;
  #returningTo: Situation | undefined;
  #root: Situation | undefined;
  #probes = 0;
  #barrenTurns = 0;
  #lastResortTurns = 0;
  #found = 0;
  /** The situation has just been found, so its moves have just been appraised. */
  #isFresh = false;
  #dearReturns = 0;
  /** Turns to play on from wherever the game is. */
  #walkTurns = 0;
  /** On the way to a goal: turns to play before another dear return, so that returns take the lesser part of a search. */
  #owedTurns = 0;

  constructor(
    private readonly aim: Aim,
    keymap: AgentConfig["keymap"],
    private readonly random: () => number,
  ) {
    this.#steering = new Steering(random);
    const compass = new Compass(aim);
    this.atlas = new Atlas(compass, new Repertoire(keymap, compass, random));
    this.#followUps = new FollowUps(this.atlas, random);
  }

  shortcutTo(place: Place): ReturnType<Scout["shortcutTo"]> {
    const [from, to] = [this.#root, this.atlas.situationAt(place)];
    const walk = from && to && walkTo(from, (one) => one === to, Number.POSITIVE_INFINITY);
    return walk && { from: from.place, actions: walk.map(({ action }) => action) };
  }

  adopt(view: PlayerView): void {
    this.#step = this.#returningTo = this.#followUps.burst = undefined;
    if (!view.mustGoBack) this.atlas.adopt(view);
  }

  decide(view: PlayerView): Decision {
    const { atlas } = this;
    const [step, target] = [this.#step, this.#returningTo];
    this.#step = this.#returningTo = undefined;
    const here = view.mustGoBack ? undefined : atlas.arrive(view, step);
    // The game does not always repeat itself, and a place that cannot be got back to is worth less each time.
    if (target && here !== target) target.pull /= 3;
    if (!here) {
      if (step) atlas.wreck(step);
      return this.#startOver(view);
    }
    this.#root ??= here;
    this.#errands.see(step, view.turn, here);
    if (this.#steers(view)) this.#steering.see(view.turn, step?.move);
    this.#sweep.see(step, view.turn, step?.from === here && !atlas.isMoving);
    // A game that moves by itself may be going somewhere, though nothing new shows.
    this.#barrenTurns =
      atlas.archive.found > this.#found ? 0 : this.#barrenTurns + (atlas.isMoving && step?.from === here ? 0.1 : 1);
    if (this.#steering.brokeGround) [this.#barrenTurns, this.#walkTurns] = [0, Math.max(this.#walkTurns, BARREN_TURNS)];
    if (this.#barrenTurns === 0 && !this.aim.roams) this.#lastResortTurns = 0;
    this.#isFresh = atlas.archive.found > this.#found;
    this.#found = atlas.archive.found;
    if (this.#probes === 1 && this.aim.roams && view.costOfReturn(this.#root.place) > CHEAP_RETURN)
      this.#walkTurns = 2 * WALK.most;
    if (this.#probes === 1) this.#owe(view.costOfReturn(this.#root.place));
    const probe = PROBES[view.timeIsFree ? "held" : "real"][this.#probes++];
    const choice = probe ? moveOf({ wait: probe }, 0) : this.#choose(view, here, step);
    if ("kind" in choice) return choice;
    this.#step = { from: here, move: choice, reading: readingAfter(view.turn), survey: view.turn.survey };
    return {
      kind: "act",
      actions: [choice.action],
      returnsHere: here.place === view.place && here.isNews,
    };
  }

  #choose(view: PlayerView, here: Situation, last: Step | undefined): Move | Decision {
    const { atlas, random } = this;
    if (this.#isArcade(view) && !this.#followUps.burst) {
      const counted = last ? atlas.reckoning.headway : "none";
      const headway = counted === "none" && this.#steering.brokeGround ? "rise" : counted;
      this.#episodes.follow(here, last ? (view.place.gameMs ?? 0) : 0, headway);
      if (this.#episodes.isOver && Number.isFinite(view.costOfReturn((this.#root as Situation).place))) {
        const { from = this.#root, idles } = this.#episodes.next();
        const back = this.#goBack(view, from);
        if (idles && view.timeIsFree) this.#followUps.burst = { ...IDLING };
        return back;
      }
    }
    if (!last && this.#followUps.burst) return this.#followUps.burst.move;
    const swept = this.aim.roams && here !== this.#root ? this.#sweep.next(here) : undefined;
    if (swept && swept !== "stuck") return swept;
    if (swept && Number.isFinite(view.costOfReturn((this.#root as Situation).place))) return this.#leave(view, here);
    const chore = this.aim.roams ? this.#chore(here) : undefined;
    const due = chore ?? (last && this.#followUps.after(last, here, this.aim.roams === true));
    if (due) return due;
    if (this.#walkTurns-- > 0 && this.#barrenTurns < BARREN_TURNS) {
      const isLured = !this.#steers(view) && atlas.promiseOf(here, true) > LURE;
      return (isLured ? this.#draw(view, here, true) : undefined) ?? this.#anyMove(view, here);
    }
    const promise = atlas.promiseOf(here, !this.#isFresh);
    // A return is followed by a move, so that two situations cannot send the search to and fro.
    const best = last || promise === 0 ? atlas.archive.best() : undefined;
    const mayLeave = this.#owedTurns-- <= 0 || promise === 0;
    if (best && best.situation !== here && best.score > promise) {
      const returnCost = mayLeave ? view.costOfReturn(best.situation.place) : Number.POSITIVE_INFINITY;
      const walk = returnCost > RETURN_SPREAD ? walkTo(here, (one) => one === best.situation, NEARBY) : undefined;
      const cost = Math.min(returnCost, walk?.length ?? Number.POSITIVE_INFINITY);
      if (best.score / (1 + cost / RETURN_SPREAD) > promise)
        return walk && cost === walk.length ? (walk[0] as Move) : this.#goBack(view, best.situation);
    }
    if (this.aim.roams && random() < WALK.chance) this.#walkTurns = random() * WALK.most;
    return (promise > 0 ? this.#draw(view, here, true) : undefined) ?? this.#lastResort(view, here);
  }

  /** What a tester would do here and now, whatever else is promising. */
  #chore(here: Situation): Move | undefined {
    const pause = this.#steering.pauses.next();
    return pause && this.atlas.appraisal.isSafe(pause, here) ? pause : this.#errands.next(here);
  }

  /** Nothing leads out of here, so the move that led in is one to keep off. */
  #leave(view: PlayerView, here: Situation): Decision {
    const { wayIn } = this.#sweep;
    if (wayIn) this.atlas.appraisal.shun(wayIn.move, wayIn.from);
    here.pull /= STUCK_FACTOR;
    return this.#startOver(view);
  }

  #startOver(view: PlayerView): Decision {
    // Where every moment is new, the best one is as likely to be a lost game, and is far off.
    const best = this.#steering.isPiloted ? undefined : this.atlas.archive.best()?.situation;
    return this.#goBack(view, best ?? this.#root);
  }

  #goBack(view: PlayerView, situation: Situation | undefined): Decision {
    const place = situation?.place ?? view.place;
    this.#returningTo = situation;
    this.#followUps.burst = undefined;
    this.#walkTurns = this.#walkAfter(view.costOfReturn(place));
    this.#owe(view.costOfReturn(place));
    if (this.aim.roams) this.#barrenTurns = 0;
    return { kind: "go_back", to: place };
  }

  #owe(cost: number): void {
    this.#owedTurns = this.aim.roams || cost <= CHEAP_RETURN ? 0 : Math.min(3 * cost, WALK.most);
  }

  /** A dear return is followed by much more play, and now and then by enough to finish a game. */
  #walkAfter(cost: number): number {
    if (!this.aim.roams || cost <= CHEAP_RETURN) return 0;
    const returns = ++this.#dearReturns;
    return Math.max(3 * cost, WALK.least * (returns & -returns));
  }

  /** A draw among the moves of a situation that favours the promising, and the untried. */
  #draw({ timeIsFree }: PlayerView, here: Situation, untriedOnly: boolean): Move | undefined {
    const { moves, tried } = here;
    let total = 0;
    let drawn: Move | undefined;
    // A function with many arguments to choose from must not crowd out the keys.
    const sizes = new Map<string, number>();
    for (const { family } of moves) sizes.set(family, (sizes.get(family) ?? 0) + 1);
    const worthOf = untriedOnly ? undefined : this.atlas.appraisal.in(here, "walk");
    for (const [at, move] of moves.entries()) {
      const times = tried.get(move.id)?.times ?? 0;
      const isSlow = !timeIsFree && ("wait" in move.action || "hold" in move.action);
      if (times > 0 && (untriedOnly || isSlow)) continue;
      const worth = worthOf ? worthOf(move) : (here.worths[at] as number);
      const appeal = untriedOnly ? worth ** 4 : (worth / (1 + 2 * Math.min(times, 3))) ** 1.5;
      const weight = "call" in move.action && !untriedOnly ? appeal / Math.sqrt(sizes.get(move.family) ?? 1) : appeal;
      total += weight;
      if (this.random() * total <= weight) drawn = move;
    }
    return drawn;
  }

  /** A game with functions is played through them. */
  #steers({ functions }: PlayerView): boolean {
    return this.aim.roams === true && functions.length === 0;
  }

  #isArcade(view: PlayerView): boolean {
    return this.#steers(view) && this.atlas.movesByItself;
  }

  #anyMove(view: PlayerView, here: Situation): Move {
    const isSafe = (move: Move): boolean => this.atlas.appraisal.isSafe(move, here);
    const isSteered = this.#steers(view) && (this.atlas.movesByItself || this.#steering.isPiloted);
    const steered = isSteered ? this.#steering.next(here.moves, isSafe) : undefined;
    return steered ?? this.#draw(view, here, false) ?? moveOf({ wait: "20ms" }, 0);
  }

  #lastResort(view: PlayerView, here: Situation): Move | Decision {
    const turn = this.#lastResortTurns++;
    if (turn % 3 === 0 && turn / 3 < (view.timeIsFree ? IDLE.held : IDLE.real)) {
      return moveOf({ wait: `${Math.round(IDLE.firstMs * IDLE.growth ** (turn / 3))}ms` }, 0);
    }
    if (this.aim.roams) {
      const isStale =
        this.#barrenTurns > (here.hasExit ? LAST_RESORT_TURNS : BARREN_TURNS) || view.place.depth > MAX_DEPTH;
      const anywhere = isStale && (this.random() < 0.3 ? this.#root : this.atlas.archive.any(this.random));
      if (anywhere && Number.isFinite(view.costOfReturn(anywhere.place))) return this.#goBack(view, anywhere);
    } else if (turn >= LAST_RESORT_TURNS) {
      const summary = `no key or function leads on from the ${plural(this.atlas.archive.found, "state")} that it found.`;
      return { kind: "finish", outcome: "gave_up", summary };
    }
    return this.#anyMove(view, here);
  }
}
