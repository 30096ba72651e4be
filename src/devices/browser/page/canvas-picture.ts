import type { GameWindow } from "./agent-api.ts";
import { observe } from "./natives.ts";

const MAX_ELEMENTS = 200;
const OPAQUE = /^rgb\(/;
const CLEAR = "rgba(0, 0, 0, 0)";
/** With any other value, a box looks like more than its colour or its canvas. */
const PLAIN_STYLE = {
  "background-image": "none",
  "border-width": "0px",
  "border-radius": "0px",
  "box-shadow": "none",
  "outline-style": "none",
  "clip-path": "none",
  "mask-image": "none",
  "backdrop-filter": "none",
  "mix-blend-mode": "normal",
  "object-fit": "fill",
  "color-scheme": "normal",
  "z-index": "auto",
  clip: "auto",
  visibility: "visible",
  opacity: "1",
  filter: "none",
  transform: "none",
  rotate: "none",
  scale: "none",
};

const contexts = new WeakMap<Element, CanvasRenderingContext2D>();
let sheet: CanvasRenderingContext2D | undefined;

export const isFlat = (canvas: Element): boolean => contexts.has(canvas);

export function watchCanvases(win: GameWindow): void {
  observe(win.HTMLCanvasElement.prototype, "getContext", (canvas, context) => {
    if ((context as unknown) instanceof win.CanvasRenderingContext2D) contexts.set(canvas, context);
  });
}

/**
 * The picture of a page that shows one canvas on a plain background and nothing else, as base64 JPEG.
 * This takes half the time of a screenshot, which waits for the compositor. Undefined for any other page, and for a
 * WebGL canvas unless it is `justDrawn`, in this task.
 */
export function canvasPicture(quality: number, justDrawn: unknown): string | undefined {
  const { body, documentElement: root } = document;
  const elements = body?.getElementsByTagName("*");
  if (!elements || elements.length > MAX_ELEMENTS || root.lastElementChild !== body) return undefined;
  if (!body.querySelector("canvas") || body.innerText.trim()) return undefined;
  const boxes = [root, body, ...[...elements].filter((element) => element.checkVisibility())];
  const canvas = boxes.at(-1) as HTMLCanvasElement;
  const isReadable = contexts.has(canvas) || canvas === justDrawn;
  if (!isReadable || !boxes.every((box) => isPlainAround(box, canvas))) return undefined;

  const [own = CLEAR, ofBody = CLEAR, ...inner] = boxes.map((box) => getComputedStyle(box).backgroundColor);
  const behindCanvas = inner.pop() as string;
  // The body's colour fills the page only when the root has none.
  const page = own === CLEAR ? ofBody : own;
  if (
    (page !== CLEAR && !OPAQUE.test(page)) ||
    [ofBody, ...inner].some((colour) => colour !== CLEAR && colour !== page)
  )
    return undefined;

  try {
    const picture = fillsPage(canvas) ? canvas : onSheet(canvas, page === CLEAR ? "#fff" : page, behindCanvas);
    return picture.toDataURL("image/jpeg", quality / 100).split(",")[1];
  } catch {
    // The canvas is empty, or holds an image of another origin, which has now tainted the sheet too.
    contexts.delete(canvas);
    sheet = undefined;
    return undefined;
  }
}

function fillsPage(canvas: HTMLCanvasElement): boolean {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const isOpaque = contexts.get(canvas)?.getContextAttributes().alpha === false;
  const sizes =
    [width, canvas.width].every((w) => w === innerWidth) && [height, canvas.height].every((h) => h === innerHeight);
  return isOpaque && x === 0 && y === 0 && sizes;
}

function onSheet(canvas: HTMLCanvasElement, pageColour: string, canvasColour: string): HTMLCanvasElement {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const size = { width: innerWidth, height: innerHeight };
  sheet ??= Object.assign(document.createElement("canvas"), size).getContext("2d", {
    alpha: false,
  }) as CanvasRenderingContext2D;
  sheet.fillStyle = pageColour;
  sheet.fillRect(0, 0, innerWidth, innerHeight);
  sheet.fillStyle = canvasColour;
  sheet.fillRect(x, y, width, height);
  sheet.imageSmoothingEnabled = getComputedStyle(canvas).imageRendering === "auto";
  sheet.drawImage(canvas, Math.round(x), Math.round(y), Math.round(width), Math.round(height));
  return sheet.canvas;
}

function isPlainAround(box: Element, canvas: Element): boolean {
  const style = getComputedStyle(box);
  const isPage = box === document.documentElement || box === document.body;
  return (
    box.contains(canvas) &&
    (isPage || box === canvas || box.matches("div, main, section, center")) &&
    !box.shadowRoot &&
    (isPage || box === canvas || style.overflow === "visible") &&
    (box !== canvas || style.padding === "0px") &&
    Object.entries(PLAIN_STYLE).every(([name, value]) => style.getPropertyValue(name) === value) &&
    ["::before", "::after"].every((pseudo) => getComputedStyle(box, pseudo).content === "none")
  );
}
