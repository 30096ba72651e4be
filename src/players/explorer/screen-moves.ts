import type { Point } from "../../domain/actions.ts";
import { type Area, type Control, nameOf, type Survey } from "../../domain/survey.ts";
import type { Compass } from "./compass.ts";
import { HEADINGS } from "./headings.ts";
import { type Move, moveOf } from "./move.ts";

const FITS = { button: 1.2, target: 0.7, words: 0.3, drag: 0.15 };
const DRAGS = 4;
const NEARBY_PIXELS = 120;
const UNDOES = /\b(new game|restart|reset|quit|exit|log ?out|sign ?out|clear|delete|erase)\b/i;
const GRID = { columns: 6, rows: 4 };
const TYPED = { text: ["Robin", "7", "Zoë O'Neil <b>", " ", "x".repeat(40)], number: ["1", "0", "-1", "99999", "2.5"] };
/** A crowd of controls, such as the cells of a board, shares the attention that this many would get. */
const CROWD = 8;

/** Factors for HTML controls, for guesses at a canvas, and for controls whose labels say that they undo progress. */
export interface Doubt {
  controls: number;
  rest: number;
  undoing: number;
}

/** What the screen offers the pointer: its controls, places on its canvases, scrolling, and the focused field. */
export function screenMoves(survey: Survey, compass: Compass, random: () => number, doubt: Doubt): Move[] {
  const { controls, surfaces, scrollers, typing } = survey;
  const alike = new Map<string, number>();
  for (const control of controls) alike.set(nameOf(control), (alike.get(nameOf(control)) ?? 0) + 1);
  const clicks = controls.flatMap((control) => {
    const { x, y, label, kind } = control;
    const name = nameOf(control);
    const crowding = Math.min(1, Math.sqrt(CROWD / (alike.get(name) ?? 1)));
    const fit = FITS[kind] * crowding * (compass.mentions(label) ? 2 : UNDOES.test(label) ? doubt.undoing : 1);
    const click = { ...moveOf({ click: { x, y } }, fit, `click ${name}`), isButton: kind === "button" };
    return crowding < 1 ? [click, moveOf({ click: { x, y, button: "right" } }, 0.05, `right-click ${name}`)] : click;
  });
  return [
    ...clicks,
    ...dragsAmong(controls, random),
    ...surfaces.slice(0, 3).flatMap((area, at) => surfaceMoves(area, at, random)),
    ...scrollers
      .slice(0, 4)
      .flatMap((point) => [400, -400].map((dy) => moveOf({ scroll: { ...point, dy } }, dy > 0 ? 0.3 : 0.1))),
    ...(typing ? [...TYPED[typing].map((type) => moveOf({ type }, 0.8, "type")), moveOf({ press: "Enter" }, 0.8)] : []),
  ].map((move) => ({ ...move, fit: move.fit * (move.fit < 0.5 ? doubt.rest : doubt.controls) }));
}

/** Pieces are dragged onto each other, and to a place nearby. */
function dragsAmong(controls: readonly Control[], random: () => number): Move[] {
  const pieces = controls.filter(({ kind }) => kind === "target");
  if (pieces.length < 2) return [];
  const any = (): Control => pieces[Math.floor(random() * pieces.length)] as Control;
  const near = (at: number): number => Math.max(0, Math.round(at + (2 * random() - 1) * NEARBY_PIXELS));
  return Array.from({ length: DRAGS }, (_, at) => {
    const [piece, other] = [any(), any()];
    const from = { x: piece.x, y: piece.y };
    const to = at % 2 === 0 && other !== piece ? { x: other.x, y: other.y } : { x: near(from.x), y: near(from.y) };
    return moveOf({ drag: { from, to } }, FITS.drag, `drag ${nameOf(piece)}`);
  });
}

/** Each cell of a grid is a family, so the cells that respond are learnt. The point within a cell is new each time. */
function surfaceMoves({ x, y, width, height }: Area, index: number, random: () => number): Move[] {
  const point = (across: number, down: number): Point => ({
    x: Math.floor(x + across * width),
    y: Math.floor(y + down * height),
  });
  const anywhere = (): Point => point(random(), random());
  // As a tile is swapped with its neighbour, or a swipe is made.
  const swipe = ({ x: across, y: down }: Point): Move => {
    const [from, reach] = [point(0.15 + 0.7 * random(), 0.15 + 0.7 * random()), Math.min(width, height) / 8];
    const to = { x: Math.round(from.x + across * reach), y: Math.round(from.y + down * reach) };
    return moveOf({ drag: { from, to } }, 0.06, `surface ${index} swipe`);
  };
  const { columns, rows } = GRID;
  const cells = Array.from({ length: columns * rows }, (_, cell) => {
    const click = point(((cell % columns) + random()) / columns, (Math.floor(cell / columns) + random()) / rows);
    return moveOf({ click }, 0.12, `surface ${index} ${cell}`);
  });
  return [
    ...cells,
    moveOf({ click: point(0.5, 0.5) }, 0.3, `surface ${index} middle`),
    moveOf({ click: { ...anywhere(), button: "right" } }, 0.04, `surface ${index} right`),
    moveOf({ drag: { from: anywhere(), to: anywhere() } }, 0.08, `surface ${index} drag`),
    ...HEADINGS.map(swipe),
  ].map((move) => ({ ...move, source: `surface ${index}` }));
}
