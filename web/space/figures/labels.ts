// Text as pictures, each kept for as long as it is on show.

import { blank, contextOf } from "../../sprites/pixels";

const LINE_PIXELS = 40;
const FONT = "600 30px system-ui, sans-serif";
/** A dark edge keeps the letters readable before anything. */
const EDGE_PIXELS = 3;
const [MOST_LINES, WIDEST] = [16, 1024];

export class Labels {
  private shown = new Map<string, HTMLCanvasElement>();
  private earlier = new Map<string, HTMLCanvasElement>();

  /** Forgets those that have not been asked for since the last time. */
  sweep(): void {
    [this.earlier, this.shown] = [this.shown, new Map()];
  }

  /** In white. */
  imageOf(text: string): HTMLCanvasElement {
    const image = this.shown.get(text) ?? this.earlier.get(text) ?? letter(text);
    this.shown.set(text, image);
    return image;
  }
}

function letter(text: string): HTMLCanvasElement {
  const lines = text.split("\n", MOST_LINES);
  const image = blank(1, lines.length * LINE_PIXELS);
  const context = contextOf(image);
  context.font = FONT;
  const width = Math.min(Math.max(...lines.map((line) => context.measureText(line).width)), WIDEST);
  image.width = Math.ceil(width) + 2 * EDGE_PIXELS;
  Object.assign(context, {
    font: FONT,
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: "#ffffff",
    lineJoin: "round",
    lineWidth: 2 * EDGE_PIXELS,
  });
  lines.forEach((line, row) => {
    const place = [image.width / 2, (row + 0.5) * LINE_PIXELS, WIDEST] as const;
    context.strokeText(line, ...place);
    context.fillText(line, ...place);
  });
  return image;
}
