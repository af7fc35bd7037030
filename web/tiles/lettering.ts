// A text object, set in its box.

import type { Box, Easel } from "./easel";
import type { Lettering } from "./format";

const SHARES = { left: 0, top: 0, center: 0.5, right: 1, bottom: 1 };
/** As shares of the font's size: how thick a rule is, and how far below the baseline. */
const RULE = { width: 1 / 14, underline: 0.1, strikeout: -0.3 };

export function letter(easel: Easel, box: Box, lettering: Lettering, alpha: number): void {
  if (!easel.meets(box)) return;
  const [width, height] = box.size;
  easel.paintIn(box, alpha, (context) => {
    context.scale(easel.scale, easel.scale);
    context.translate(-width / 2, -height / 2);
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    context.font = fontOf(lettering);
    context.fontKerning = lettering.kerning ? "normal" : "none";
    context.fillStyle = lettering.color;

    const lines = lettering.text
      .split("\n")
      .flatMap((line) => (lettering.wrap ? wrapped(context, line, width) : line));
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText("");
    const pitch = fontBoundingBoxAscent + fontBoundingBoxDescent;
    const top = (height - lines.length * pitch) * SHARES[lettering.down];
    lines.forEach((line, index) => {
      setLine(context, line, lettering, width, top + index * pitch + fontBoundingBoxAscent);
    });
  });
}

function fontOf({ font, size, bold, italic }: Lettering): string {
  const family = /^(serif|sans-serif|monospace)$/.test(font) ? font : JSON.stringify(font);
  return `${italic ? "italic" : ""} ${bold ? "bold" : ""} ${size}px ${family}, sans-serif`;
}

function wrapped(context: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    const fits = lines.length > 0 && context.measureText(longer).width <= width;
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function setLine(
  context: CanvasRenderingContext2D,
  line: string,
  lettering: Lettering,
  room: number,
  baseline: number,
): void {
  const { width } = context.measureText(line);
  const left = (room - width) * SHARES[lettering.across];
  context.fillText(line, left, baseline);
  for (const rule of ["underline", "strikeout"] as const) {
    const y = baseline + RULE[rule] * lettering.size;
    if (lettering[rule]) context.fillRect(left, y, width, RULE.width * lettering.size);
  }
}
