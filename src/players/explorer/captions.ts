import { type Control, nameOf, type Survey } from "../../domain/survey.ts";
import type { Step } from "./atlas.ts";
import { type Move, moveOf } from "./move.ts";
import { clickOn } from "./screen-moves.ts";

/** Up to three words, and no sentence or heading. */
const CAPTION = /^(?=.*\p{L}{2})\S+( \S+){0,2}(?<![.:,])$/u;
/** The share of turns that go to first clicks, and how many may be saved up for a new screen. */
const RATION = { share: 0.1, most: 12 };
/** First clicks end after this many: in a game that has never shown a hand, and in one that has. */
const MOST = { plain: 40, withHand: 1000 };
/** A button may be out of use for a moment. */
const PAUSES = ["1s", "4s"];
/** An open tab does nothing either, so a silent button is tried beside this many other sets of words. */
const SETTINGS = 8;

/** Any short words on a canvas may be a button. Clicks each once, and again if a hand shows there and nothing happens. */
export class Captions {
  readonly #clicked = new Set<string>();
  /** By the name of each silent button: the sets of words among which it was tried. */
  readonly #silent = new Map<string, Set<string>>();
  #queue: Move[] = [];
  #last: { move: Move; name: string; setting: string } | undefined;
  #ration = RATION.most;
  #hasSeenHand = false;

  /** `step` led to the survey. With none, the game was taken there. */
  see(step: Step | undefined, survey: Survey | undefined, changedNothing: boolean): void {
    const last = this.#last;
    this.#last = undefined;
    this.#ration = Math.min(RATION.most, this.#ration + RATION.share);
    this.#hasSeenHand ||= survey?.showsHand === true;
    if (!changedNothing) this.#queue = [];
    if (!last || step?.move !== last.move) return;
    if (!changedNothing || !survey?.showsHand) return void this.#silent.delete(last.name);
    const settings = this.#silent.get(last.name) ?? new Set();
    if (settings.size === 0) this.#queue = PAUSES.flatMap((wait) => [moveOf({ wait }, 0), last.move]);
    this.#silent.set(last.name, settings.add(last.setting));
  }

  next(survey: Survey | undefined): Move | undefined {
    if (this.#queue.length > 0) return this.#queue.shift();
    const words = survey?.controls.filter(({ kind }) => kind === "words") ?? [];
    const setting = words.map(nameOf).join();
    const isDue = (control: Control): boolean => {
      const settings = this.#silent.get(nameOf(control));
      return settings !== undefined && settings.size < SETTINGS && !settings.has(setting);
    };
    const control = words.find(isDue) ?? this.#untriedAmong(words);
    if (!control) return undefined;
    this.#last = { move: clickOn(control, 0), name: nameOf(control), setting };
    return this.#last.move;
  }

  /** What is drawn last lies on top. */
  #untriedAmong(words: readonly Control[]): Control | undefined {
    if (this.#ration < 1 || this.#clicked.size >= MOST[this.#hasSeenHand ? "withHand" : "plain"]) return undefined;
    const control = words.findLast((one) => !this.#clicked.has(nameOf(one)) && CAPTION.test(one.label));
    if (!control) return undefined;
    this.#ration--;
    this.#clicked.add(nameOf(control));
    return control;
  }
}
