import { type ChangeWatch, hadEffect, hadSideEffect } from "../domain/change-watch.ts";
import type { Finding } from "../domain/findings.ts";
import { hasOwnState } from "../domain/game-state.ts";
import { controlAt, nameOf } from "../domain/survey.ts";
import type { Oracle, Turn } from "../domain/turn.ts";

const CLICKS = 3;
/** One change that may have come by itself, such as a label fading, is outweighed by this many idle clicks. */
const CLICKS_AFTER_A_DOUBT = 5;
const MAX_CONTROLS = 5000;

interface Clicks {
  idle: number;
  /** Infinite once a click was plainly answered. */
  doubts: number;
}

const isDead = ({ idle, doubts }: Clicks): boolean => doubts <= 1 && idle >= (doubts ? CLICKS_AFTER_A_DOUBT : CLICKS);

/** No script has touched a page that is all HTML, so what changed on it is an animation that was still running. */
const isOnlyAnimated = (from: Turn, turn: Turn): boolean =>
  turn.survey?.picture.length === 0 && !hadSideEffect(from, turn) && !hasOwnState(turn.state);

/** A visible, enabled button that does nothing on several clicks, and never does anything in the whole run. */
export class DeadControlOracle implements Oracle {
  readonly #byCause = new Map<string, Clicks>();
  #hasClicked = false;

  constructor(private readonly changes: ChangeWatch) {}

  inspect(turn: Turn): Finding[] {
    const change = this.changes.of(turn);
    const { action, outcome } = turn.played[0] ?? {};
    const isFirstClick = !this.#hasClicked;
    this.#hasClicked = action !== undefined && (this.#hasClicked || "click" in action);
    if (!change || !action || !("click" in action) || action.click.button || outcome?.status !== "done") return [];
    const { from, answered } = change;
    const control = controlAt(from.survey, action.click);
    if (control?.kind !== "button") return [];
    const cause = `dead_control ${nameOf(control)}`;
    const clicks = this.#byCause.get(cause) ?? { idle: 0, doubts: 0 };
    if (this.#byCause.size >= MAX_CONTROLS && !this.#byCause.has(cause)) return [];
    this.#byCause.set(cause, clicks);
    const clocks = this.changes.clocksOf(turn);
    const hasChanged = hadEffect(from, turn, clocks);
    if (hasChanged && !answered && isOnlyAnimated(from, turn)) return [];
    if (hasChanged) clicks.doubts += answered ? Number.POSITIVE_INFINITY : 1;
    // An engine unlocks its sound on the first click, wherever that lands.
    else if (hadSideEffect(from, turn)) clicks.doubts += isFirstClick ? 0 : Number.POSITIVE_INFINITY;
    else {
      clicks.idle++;
      const symptom = { idle: { probes: [{ actions: [action], control: control.label }], clocks } };
      const title = `The button "${control.label}" does nothing`;
      if (isDead(clicks)) return [{ kind: "dead_control", hard: false, provisional: true, title, cause, symptom }];
    }
    return [];
  }

  upholds({ cause }: Finding): boolean {
    const clicks = this.#byCause.get(cause);
    return !clicks || isDead(clicks);
  }
}
