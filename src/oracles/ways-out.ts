import type { Action } from "../domain/actions.ts";
import type { Change } from "../domain/change-watch.ts";
import { keyNamed } from "../domain/keys.ts";
import { type Fact, factsBeyond, type Reading, readingAfter } from "../domain/reading.ts";
import { controlAt, nameOf } from "../domain/survey.ts";
import { wordsOf } from "../domain/text.ts";
import type { Turn } from "../domain/turn.ts";
import { holdsNaN } from "./bad-numbers.ts";

const MAX_CONTROLS = 50_000;
const ENDED =
  /\b(game ?over|over|victory|won|wins?|defeated|defeat$|dead|death|died|lost|lose|end|ended|ending|finished|completed?|cleared|solved|done|credits|congratulations|draw|tie|thanks?|s up|time up)\b/;

/** Learns what a player might do to get out of a situation. */
export class WaysOut {
  /** The keys and functions that have worked somewhere. */
  readonly #working = new Set<string>();
  readonly #offeredElsewhere = new Set<string>();
  /** By the name of a control, or "" for all else: dragging it has worked, and a click on it never has. */
  readonly #onlyDragged = new Map<string, boolean>();
  #first: Reading | undefined;

  learn({ from, answered }: Change, action: Action, hasLeft: boolean): void {
    this.#first ??= readingAfter(from);
    if (!hasLeft) return;
    for (const { name } of from.offered) this.#offeredElsewhere.add(name);
    if (!answered || "wait" in action) return;
    this.#working.add(wayOf(action, from));
    const point = "click" in action ? action.click : "drag" in action ? action.drag.from : undefined;
    if (!point || this.#onlyDragged.size > MAX_CONTROLS) return;
    const control = controlAt(from.survey, point);
    const name = control ? nameOf(control) : "";
    this.#onlyDragged.set(name, "drag" in action && this.#onlyDragged.get(name) !== false);
  }

  /**
   * Undefined if they cannot all be known: no action has worked yet, a function of this place may want a secret, or
   * something here is played by dragging it to the right place.
   */
  from({ offered, survey }: Turn): string[] | undefined {
    if (this.#working.size === 0 || survey?.typing || survey?.pixelsOnly) return undefined;
    if (["", ...(survey?.controls ?? []).map(nameOf)].some((name) => this.#onlyDragged.get(name))) return undefined;
    if (offered.some(({ name, parameters }) => parameters && !this.#offeredElsewhere.has(name))) return undefined;
    return [
      ...new Set([
        ...[...this.#working].filter((way) => /^(key|elsewhere)/.test(way)),
        ...(survey?.keys ?? []).flatMap((key) => (keyNamed(key) ? `key ${keyNamed(key)}` : [])),
        ...offered.map(({ name }) => `call ${name}`),
        ...(survey?.controls ?? []).map(({ x, y }) => `click ${x},${y}`),
      ]),
    ];
  }

  /** The game has ended, or a NaN has broken it, which is a finding of its own. */
  areNotNeeded(turn: Turn): boolean {
    return factsBeyond(readingAfter(turn), this.#first ?? new Map()).some(
      (fact) => saysEnded(fact) || holdsNaN(fact.value),
    );
  }
}

/** The turn is the one before the action. */
export function wayOf(action: Action, { survey }: Turn): string {
  if ("press" in action) return `key ${keyNamed(action.press) ?? action.press}`;
  if ("call" in action) return `call ${action.call.name}`;
  if (!("click" in action)) return Object.keys(action)[0] as string;
  const control = controlAt(survey, action.click);
  return control ? `click ${control.x},${control.y}` : "elsewhere";
}

function saysEnded({ field, value, kind }: Fact): boolean {
  const words = wordsOf(value === "true" ? (field.split(".").at(-1) ?? "") : value);
  return kind === "word" && !field.includes("look") && words.length <= 12 && ENDED.test(words.join(" "));
}
