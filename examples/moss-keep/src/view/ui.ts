import { isGameKey } from "../rules/keys.ts";
import { CREAM, GOLD, INK, MUTED } from "./art/palette.ts";
import { box, type Pen } from "./art/pixels.ts";
import { namedSprite, type SpriteName } from "./art/sprites.ts";

/** Panels and text are in screen pixels. */
export const WIDTH = 1280;
export const HEIGHT = 720;

export type Rect = readonly [x: number, y: number, width: number, height: number];

/** A click inside it presses the key. */
export interface Button {
  rect: Rect;
  key: string;
}

export interface Ui {
  pen: Pen;
  buttons: Button[];
}

interface TextStyle {
  size?: number;
  color?: string;
  align?: CanvasTextAlign;
  bold?: boolean;
  /** For text that lies on the picture and not on a panel. */
  shadow?: boolean;
}

function setFont(pen: Pen, { size = 20, bold }: TextStyle): void {
  pen.font = `${bold ? "bold " : ""}${size}px Georgia, "DejaVu Serif", serif`;
}

export function textWidth({ pen }: Ui, content: string, style: TextStyle = {}): number {
  setFont(pen, style);
  return Math.ceil(pen.measureText(content).width);
}

export function text({ pen }: Ui, content: string, x: number, y: number, style: TextStyle = {}): void {
  setFont(pen, style);
  pen.textAlign = style.align ?? "left";
  pen.textBaseline = "middle";
  if (style.shadow) {
    pen.fillStyle = INK;
    pen.fillText(content, x, y + Math.max(2, (style.size ?? 0) / 16));
  }
  pen.fillStyle = style.color ?? CREAM;
  pen.fillText(content, x, y);
}

export function paragraph(ui: Ui, content: string, x: number, y: number, width: number, style: TextStyle): void {
  const lines: string[] = [];
  for (const word of content.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(ui, longer, style) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  for (const [index, line] of lines.entries()) text(ui, line, x, y + index * (style.size ?? 20) * 1.45, style);
}

export function panel({ pen }: Ui, [x, y, width, height]: Rect, edge = "#6f6844"): void {
  box(pen, "#121c22", x + 2, y + 2, width - 4, height - 4);
  for (const top of [y, y + height - 2]) box(pen, edge, x + 4, top, width - 8, 2);
  for (const left of [x, x + width - 2]) box(pen, edge, left, y + 4, 2, height - 8);
  for (const left of [x + 2, x + width - 6]) for (const top of [y + 2, y + height - 6]) box(pen, GOLD, left, top, 4, 4);
}

/** Centred on the point. */
export function icon({ pen }: Ui, name: SpriteName, x: number, y: number, scale = 4): void {
  const picture = namedSprite(name);
  const [width, height] = [picture.width * scale, picture.height * scale];
  pen.drawImage(picture, Math.round(x - width / 2), Math.round(y - height / 2), width, height);
}

export function bar({ pen }: Ui, [x, y, width, height]: Rect, fraction: number, color: string): void {
  const filled = Math.round(width * Math.max(0, Math.min(1, fraction)));
  box(pen, "#070b10", x - 2, y - 2, width + 4, height + 4);
  box(pen, "#2a3440", x, y, width, height);
  box(pen, color, x, y, filled, height);
  box(pen, "#ffffff38", x, y, filled, 3);
}

/** Returns its width. */
export function keycap(ui: Ui, label: string, x: number, y: number): number {
  const style = { size: 14, bold: true, align: "center", color: INK } as const;
  const width = Math.max(24, textWidth(ui, label, style) + 14);
  box(ui.pen, "#7c7a66", x, y - 10, width, 23);
  box(ui.pen, "#ddd3b6", x, y - 12, width, 22);
  text(ui, label, x + width / 2, y, style);
  return width;
}

/** A key and what it does, which can also be clicked if it is one key. */
export function keyHint(ui: Ui, key: string, label: string, x: number, y: number): void {
  const width = keycap(ui, key === "Escape" ? "Esc" : key.length === 1 ? key.toUpperCase() : key, x, y) + 10;
  text(ui, label, x + width, y, { size: 17, color: MUTED, shadow: true });
  if (isGameKey(key))
    ui.buttons.push({ rect: [x - 8, y - 20, width + textWidth(ui, label, { size: 17 }) + 16, 40], key });
}

/** The one thing to do on a screen, done by Enter. */
export function mainButton(ui: Ui, label: string, centreX: number, y: number): void {
  const rect: Rect = [centreX - 170, y - 30, 340, 60];
  panel(ui, rect, GOLD);
  text(ui, label, centreX - 144, y, { size: 22, bold: true });
  keycap(ui, "Enter", centreX + 88, y);
  ui.buttons.push({ rect, key: "Enter" });
}
