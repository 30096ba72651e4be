import type { Point } from "./actions.ts";

export interface Area extends Point {
  width: number;
  height: number;
}

/** Something visible and enabled that may answer a click at its point. */
export interface Control extends Point {
  label: string;
  /** A `button` says that it is a control, a `target` is listened to, and `words` are drawn on a canvas. */
  kind: "button" | "target" | "words";
}

/** A thing that the game draws, at a point of the game's own. */
export interface Sprite extends Point {
  /** Mostly the same from one frame to the next. */
  id: string;
  /** The same for things that look alike. */
  look: string;
}

/** What a device can tell of the screen with no help from the game. Points are pixels of the frame. */
export interface Survey {
  /** The address within the game, and the engine's active scenes. */
  screen: string;
  controls: Control[];
  /** Canvases that take the pointer. */
  surfaces: Area[];
  scrollers: Point[];
  /** The keys that the game's code or text names; undefined if nothing listens for keys. */
  keys: string[] | undefined;
  /** The engine says that `keys` and `controls` are all that the game listens for. It may still poll for more. */
  namesAllInput?: boolean;
  /** What the focused field takes. */
  typing: "text" | "number" | undefined;
  /** Visible text, each piece with a name for where it stands. */
  texts: [place: string, text: string][];
  /** The classes and switches of visible elements. */
  looks: string[];
  /** The largest canvas and its layers, as a few coarse colours. */
  picture: number[];
  /** Numbers that change when a page's HTML does. */
  layout?: number[];
  /** In a search: the things on those that are not one of a crowd. */
  sprites?: Sprite[];
  blank: boolean;
  /** Drawing was left out, so a picture taken now would be of an earlier moment. */
  isStale?: boolean;
  /** Counts what the game does that is not seen: sounds, requests, saves and changes of its page. */
  effects: number;
  /** How often a page has loaded in this start. */
  loads?: number;
  /** The game runs code on most frames or draws on a canvas, so waiting is not free. */
  busy: boolean;
  /** The game has timed itself by something that the virtual clock does not cover. */
  usesRealTime: boolean;
  /** Only the picture is known: the screen may hold controls and words that are not listed. */
  pixelsOnly?: boolean;
  /** How many of its functions have now run for the first time in this run. */
  newCode?: number;
}

/** A control's name across screens and values: "Buy (3 left)" and "Buy (2 left)" are one. */
export const nameOf = ({ label }: Control): string => label.replace(/\d[\d,. ]*\d|\d/g, "#");

export function controlAt(survey: Survey | undefined, { x, y }: Point): Control | undefined {
  return survey?.controls.find((control) => Math.abs(control.x - x) <= 2 && Math.abs(control.y - y) <= 2);
}

/** The functions of a game's code, across all of a run's starts. */
export class CodeCoverage {
  /** By script and offset. */
  readonly #functions = new Map<string, { name: string; ran: boolean }>();
  reached = 0;

  get total(): number {
    return this.#functions.size;
  }

  add(id: string, name: string, ran: boolean): void {
    const known = this.#functions.get(id);
    if (ran && !known?.ran) this.reached++;
    if (ran || !known) this.#functions.set(id, { name, ran });
  }

  neverRun(): string[] {
    return [...new Set([...this.#functions.values()].filter(({ name, ran }) => name && !ran).map(({ name }) => name))];
  }
}
