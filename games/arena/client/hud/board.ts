// The HUD's common look: its colours, its text and icons, and the room that it has.

import type { Color, Hud, TextStyle } from "fray-client";
import type { Camera } from "../camera";
import type { Feedback } from "../feedback";
import { clamp } from "../maths";
import type { Trigger } from "../trigger";
import type { Engine } from "../types";
import type { Watch } from "../watch";

export const WHITE = "#f4f7fb";
export const MUTED = "#aab4c4";
export const GOLD = "#ffd257";
export const DANGER = "#ff5252";
export const PANEL = "#0a0d13b0";

const ICON_PIXELS = 64;
const SMALLEST_TEXT_PIXELS = 10.5;
const MARGIN = 12;
/** In CSS pixels: what the page's buttons take of the top, and a touch screen's of each lower corner. */
const [TOP_BUTTONS, THUMB] = [36, 140];
/** Narrower than this, the lower panels do not fit in a row. */
const ROOMY = 700;

/** What the HUD is drawn from. */
export interface Sources {
  engine: Engine;
  watch: Watch;
  feedback: Feedback;
  trigger: Trigger;
  camera: Camera;
}

export type Words = [text: string, color?: Color][];

export class Board {
  readonly middle: { x: number; y: number };
  /** The edges of what is clear, at the top and at the bottom. */
  readonly head: { left: number; right: number; y: number };
  readonly foot: { left: number; right: number; y: number };
  readonly narrow: boolean;

  constructor(
    readonly hud: Hud,
    { touch, seat }: Pick<Engine, "touch" | "seat">,
  ) {
    const { width, height, pixel } = hud;
    const thumb = touch ? THUMB * pixel : 0;
    const upright = height > width;
    const inset = MARGIN + (upright ? 0 : thumb);
    const covered = (touch || seat === 0) && width < ROOMY * 1.2;
    this.middle = { x: width / 2, y: height / 2 };
    this.head = { left: MARGIN, right: width - MARGIN, y: MARGIN + +covered * TOP_BUTTONS * pixel };
    this.foot = { left: inset, right: width - inset, y: height - MARGIN - (upright ? thumb : 0) };
    this.narrow = this.foot.right - this.foot.left < ROOMY;
  }

  /** At least as large as is legible on this screen. */
  sized(size: number): number {
    return Math.max(size, SMALLEST_TEXT_PIXELS * this.hud.pixel);
  }

  /** `y` is its middle. */
  text(text: string, x: number, y: number, size: number, style: TextStyle = {}): void {
    const look = { color: WHITE, outline: "#05070b90", baseline: "middle", ...style } as const;
    this.hud.text(text, x, y + 0.06 * size, { ...look, size: this.sized(size) });
  }

  widthOf(text: string, size: number): number {
    return this.hud.textWidth(text, { size: this.sized(size) });
  }

  /** A centred line in several colours. */
  words(words: Words, y: number, size: number, alpha = 1): void {
    let x = this.middle.x - this.widthOf(words.map(([text]) => text).join(""), size) / 2;
    for (const [text, color = WHITE] of words) {
      this.text(text, x, y, size, { color, alpha });
      x += this.widthOf(text, size);
    }
  }

  /** As much of a text as fits. */
  shorten(text: string, size: number, width: number): string {
    if (this.widthOf(text, size) <= width) return text;
    const letters = [...text];
    while (letters.length > 1 && this.widthOf(`${letters.join("")}…`, size) > width) letters.pop();
    return `${letters.join("")}…`;
  }

  /** About its middle. */
  icon(name: string, x: number, y: number, size: number, tint: Color, alpha = 1): void {
    const style = { scale: size / ICON_PIXELS, tint, alpha };
    this.hud.sprite(`icons/${name}.png`, x, y, style);
  }

  panel(x: number, y: number, width: number, height: number, alpha = 1, color = PANEL): void {
    this.hud.rect(x, y, width, height, { color, alpha, radius: 5 });
  }

  /** Filled to a share, from 0 to 1. */
  bar(x: number, y: number, width: number, share: number, color: Color): void {
    this.hud.rect(x, y, width, 3, { color: "#ffffff26", radius: 1.5 });
    this.hud.rect(x, y, width * clamp(share, 0, 1), 3, { color, radius: 1.5 });
  }
}

/** A seat's colour, pale enough to read on a dark panel. */
export function paled(color: Color): Color {
  const channels = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  const pale = channels.map((channel) => Math.round(90 + (channel * 165) / 255).toString(16));
  return `#${pale.join("")}`;
}

export function ordinal(place: number): string {
  const teen = place % 100 > 10 && place % 100 < 14;
  return `${place}${(!teen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** Whole, until the last half second of its life. */
export const lingering = (age: number, life: number) => clamp((life - age) * 2, 0, 1);
