import type { Point } from "../../../domain/actions.ts";
import type { Control, Survey } from "../../../domain/survey.ts";
import { type DrawnText, textsOn } from "./canvas-text.ts";
import { CONTROL, labelOf } from "./controls.ts";
import { readLayers, type Shown } from "./layers.ts";
import { layoutOf } from "./layout.ts";
import { hasReactHandler, keysListenedFor, takesPointer } from "./listeners.ts";
import { phaserView } from "./phaser.ts";
import { sideEffects } from "./side-effects.ts";
import { isStale } from "./sketching.ts";
import { spritesOn } from "./sprites.ts";

const LIMITS = { elements: 3000, controls: 300, texts: 300, looks: 300, textLength: 100 };
const BUTTON = "button, [role=button], input[type=button], input[type=submit]";
const PICTURE = "img, svg, video, iframe, input, button, object";
const SKIPPED = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE"]);
const KEY_IN_TEXT = /\b(?:press|hit|hold|tap) (?:the )?["'[<]?(\w+)/gi;

/** Where an element's document lies in the frame, and whether a listener above it may handle its clicks. */
interface Setting extends Point {
  delegated: boolean;
  pointerCursor: boolean;
}

let lastLayout: number[] | undefined;

export function survey(busy: boolean, brief: boolean): Survey {
  const walk = new Walk();
  const { found } = walk;
  if (document.body) walk.visit(document.body, { x: 0, y: 0, delegated: false, pointerCursor: false });
  const root = document.scrollingElement;
  if (root && root.scrollHeight > innerHeight + 40) found.scrollers.push({ x: innerWidth >> 1, y: innerHeight >> 1 });
  const seen = readLayers(walk.canvases, brief && found.controls.length === 0);
  if (document.body && !(brief && lastLayout)) lastLayout = layoutOf(document.body);
  const listened = keysListenedFor(walk.keyTargets);
  const spoken = found.texts.flatMap(([, text]) => [...text.matchAll(KEY_IN_TEXT)].map(([, key = ""]) => key));
  const fillsPage = (seen?.area ?? 0) > innerWidth * innerHeight * 0.4;
  const showsNothing = !walk.showsSomething && found.texts.length === 0;
  return {
    ...found,
    screen: [location.pathname + location.hash, ...walk.scenes].join(" "),
    keys: listened && [...listened, ...walk.keys, ...spoken],
    namesAllInput: walk.namesAllInput && walk.keys.length > 0,
    typing: typingInto(document.activeElement),
    picture: seen?.cells ?? [],
    layout: lastLayout,
    sprites: seen?.sprites,
    blank: seen
      ? seen.uniform && (showsNothing || (fillsPage && walk.canvases.length === 1 && found.controls.length === 0))
      : showsNothing,
    isStale: walk.isStale,
    effects: sideEffects.count,
    usesRealTime: sideEffects.usesRealTime,
    busy: busy || seen !== undefined,
  };
}

function typingInto(element: Element | null): Survey["typing"] {
  if (element?.matches("input[type=number], input[inputmode=numeric], input[inputmode=decimal]")) return "number";
  return element?.matches(":read-write") ? "text" : undefined;
}

/** A form's `id` property is its field of that name, if it has one. */
const placeOf = (element: Element): string =>
  (element.getAttribute("id") || element.classList[0] || element.localName).replace(/\d+/g, "#");

/** One pass over what is visible, through open shadow roots and frames of the same origin. */
class Walk {
  readonly found: Pick<Survey, "controls" | "surfaces" | "scrollers" | "texts" | "looks"> = {
    controls: [],
    surfaces: [],
    scrollers: [],
    texts: [],
    looks: [],
  };
  readonly keyTargets: GlobalEventHandlers[] = [window, document];
  readonly scenes: string[] = [];
  readonly keys: string[] = [];
  readonly canvases: Shown[] = [];
  isStale = false;
  namesAllInput = false;
  showsSomething = false;
  #room = LIMITS.elements;

  visit(element: Element, above: Setting): void {
    if (this.#room-- <= 0 || SKIPPED.has(element.tagName)) return;
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0") return;
    const rect = element.getBoundingClientRect();
    const isShown = style.visibility === "visible" && rect.width > 0 && rect.height > 0;
    const isCanvas = element.localName === "canvas";
    const isControl = element.matches(CONTROL);
    const hasListener = element !== element.ownerDocument.body && takesPointer(element);
    // A framework's root listens for everything, and marks the elements that really take clicks.
    const isFrameworkRoot = hasListener && Object.keys(element).some((key) => key.startsWith("_react"));
    const listens = (hasListener && !isFrameworkRoot) || hasReactHandler(element);
    const pointerCursor = style.cursor === "pointer";
    if (isShown || element === document.body) this.#read(element, style);
    if (isShown && isCanvas) this.#readCanvas(element as HTMLCanvasElement, rect, above);
    else if (isShown) {
      const isCell = above.delegated && element.childElementCount === 0;
      if (isControl || listens || isCell || isDraggable(element, style) || (pointerCursor && !above.pointerCursor))
        this.#addControl(element, rect, above);
      if (/auto|scroll/.test(style.overflowY) && element.scrollHeight > rect.height + 40)
        this.found.scrollers.push(middleOf(rect, above));
    }
    if ((element as HTMLElement).onkeydown || element.localName === "body")
      this.keyTargets.push(element as HTMLElement);
    if (element.localName === "svg" && element.childElementCount < 4) return;

    const delegated = !isControl && !isFrameworkRoot && (above.delegated || (listens && element.childElementCount > 1));
    const setting = { ...above, pointerCursor, delegated };
    for (let child = (element.shadowRoot ?? element).firstElementChild; child; child = child.nextElementSibling)
      this.visit(child, setting);
    const inner = isShown ? (element as HTMLIFrameElement).contentDocument : null;
    if (inner?.body) {
      this.keyTargets.push(inner, inner.defaultView as Window);
      this.visit(inner.body, {
        ...setting,
        x: above.x + rect.x + element.clientLeft,
        y: above.y + rect.y + element.clientTop,
      });
    }
  }

  #read(element: Element, style: CSSStyleDeclaration): void {
    let text = "";
    for (let node = element.firstChild; node; node = node.nextSibling)
      if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
    this.#addText(placeOf(element), text.replace(/\s+/g, " ").trim());
    const { checked, value } = element as HTMLInputElement;
    const look = `${element.getAttribute("class") ?? ""}${checked ? " checked" : ""}${element.matches("input, select, textarea") ? ` =${value.slice(0, 20)}` : ""}`;
    if (look && this.found.looks.length < LIMITS.looks) this.found.looks.push(`${element.id} ${look}`.trim());
    if (this.showsSomething) return;
    const isPainted =
      element !== document.body && element.localName !== "canvas" && style.backgroundColor !== "rgba(0, 0, 0, 0)";
    this.showsSomething = isPainted || style.backgroundImage !== "none" || element.matches(PICTURE);
  }

  #addText(place: string, text: string): void {
    if (text && this.found.texts.length < LIMITS.texts)
      this.found.texts.push([place, text.slice(0, LIMITS.textLength)]);
  }

  #addControl(element: Element, rect: DOMRect, above: Setting): void {
    if (element.matches(":disabled, [aria-disabled=true], input[type=file]") || isLinkAway(element)) return;
    const point = middleOf(rect, above);
    const hit = (element.getRootNode() as Document).elementFromPoint(point.x - above.x, point.y - above.y);
    if (!element.contains(hit) || (hit !== element && hit?.closest(`canvas, ${CONTROL}`) !== element.closest(CONTROL)))
      return;
    const label = labelOf(element);
    const isButton =
      element.matches(BUTTON) || (element.matches("a:not([href])") && /button|btn/.test(element.className));
    this.#push({
      ...point,
      label: label && label.length <= 60 ? label : placeOf(element),
      kind: isButton ? "button" : "target",
    });
  }

  #push(control: Control): void {
    const { controls } = this.found;
    const { x, y } = control;
    if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight || controls.length >= LIMITS.controls) return;
    if (!controls.some((other) => other.x === x && other.y === y)) controls.push(control);
  }

  #readCanvas(canvas: HTMLCanvasElement, rect: DOMRect, above: Setting): void {
    this.isStale ||= isStale(canvas);
    const phaser = phaserView(canvas);
    const staged = phaser && { cells: phaser.layout, uniform: phaser.counts.size === 0 };
    const sprites = phaser?.sprites.list() ?? spritesOn(canvas);
    this.canvases.push({ element: canvas, area: rect.width * rect.height, staged, sprites });
    let takesClicks = takesPointer(canvas.ownerDocument.defaultView as Window);
    for (let node: Node | null = canvas; node; node = node.parentNode) takesClicks ||= takesPointer(node);
    const [x, y] = [Math.max(0, above.x + rect.x), Math.max(0, above.y + rect.y)];
    const [width, height] = [
      Math.min(innerWidth, above.x + rect.right) - x,
      Math.min(innerHeight, above.y + rect.bottom) - y,
    ];
    if (takesClicks && width > 0 && height > 0) this.found.surfaces.push({ x, y, width, height });

    const add = ({ text, ...at }: DrawnText, kind: Control["kind"]): void => {
      const point = {
        x: above.x + rect.x + (at.x * rect.width) / canvas.width,
        y: above.y + rect.y + (at.y * rect.height) / canvas.height,
      };
      this.#push({ x: Math.round(point.x), y: Math.round(point.y), label: text.slice(0, 60), kind });
    };
    for (const thing of phaser?.interactive ?? [])
      add(thing, phaser?.texts.some(({ text }) => text === thing.text) ? "button" : "target");
    for (const drawn of phaser?.texts ?? textsOn(canvas)) {
      this.#addText(`canvas ${this.canvases.length}`, drawn.text);
      if (takesClicks && !phaser && drawn.text && drawn.text.length <= 40) add(drawn, "words");
    }
    for (const [kind, count] of phaser?.counts ?? []) this.#addText("sprites", `${kind.replace(/\d/g, "")}: ${count}`);
    this.namesAllInput ||= phaser?.namesAllInput ?? false;
    this.scenes.push(...(phaser?.scenes ?? []));
    this.keys.push(...(phaser?.keys ?? []));
  }
}

function middleOf({ left, right, top, bottom }: DOMRect, above: Point): Point {
  const middle = (from: number, to: number, size: number): number =>
    Math.round((Math.max(from, 0) + Math.min(to, size)) / 2);
  return {
    x: middle(above.x + left, above.x + right, innerWidth),
    y: middle(above.y + top, above.y + bottom, innerHeight),
  };
}

const isDraggable = (element: Element, { cursor }: CSSStyleDeclaration): boolean =>
  element.getAttribute("draggable") === "true" || (/^(grab|move)$/.test(cursor) && element.childElementCount <= 2);

function isLinkAway(element: Element): boolean {
  const { href, origin, protocol } = (element.closest("a[href]") ?? {}) as HTMLAnchorElement;
  return typeof href === "string" && protocol !== "javascript:" && origin !== location.origin;
}
