// Text, as large as fits its box.

import { CanvasTextMetrics, Text, TextStyle } from "pixi.js";
import type { Size } from "../scene/format";
import { type Figure, Inputs, LARGEST_TEXTURE, type Surroundings } from "./figure";
import { paintOf } from "./paint";
import type { Pose } from "./transition";

const FONT = { fontFamily: ["system-ui", "sans-serif"], fontWeight: "bold" as const };
const MEASURING_STYLE = new TextStyle({ ...FONT, fontSize: 100 });
const ANCHORS = { left: 0, center: 0.5, right: 1 };

export class TextFigure implements Figure {
  readonly view = new Text({ style: { ...FONT } });
  private readonly inputs = new Inputs();
  /** The text's size for each pixel of font size. */
  private proportions: Size = [1, 1];

  update(pose: Pose, { scale }: Surroundings): void {
    const { color, alpha } = paintOf(pose);
    const { text = "", align = "center", size, fullSize = size } = pose;
    if (this.inputs.changed([text])) this.proportions = measure(text);

    const largest = this.fontSizeFor([LARGEST_TEXTURE, LARGEST_TEXTURE]);
    const rasterised = Math.max(1, Math.min(this.fontSizeFor(fullSize) * scale, largest));
    this.view.text = text;
    this.view.style.fontSize = rasterised;
    this.view.style.fill = color;
    this.view.style.align = align;
    this.view.scale = (this.fontSizeFor(size) * scale) / rasterised;
    this.view.alpha = alpha;
    this.view.roundPixels = !pose.rotation;

    // The text meets the box's left edge, middle or right edge, and turns about the box's centre.
    this.view.anchor.set(ANCHORS[align], 0.5);
    this.view.pivot.x = ((0.5 - ANCHORS[align]) * size[0] * scale) / (this.view.scale.x || 1);
  }

  private fontSizeFor([width, height]: Size): number {
    return Math.min(width / this.proportions[0], height / this.proportions[1]);
  }
}

function measure(text: string): Size {
  const { width, height } = CanvasTextMetrics.measureText(text, MEASURING_STYLE);
  return [(width || 1) / MEASURING_STYLE.fontSize, (height || 1) / MEASURING_STYLE.fontSize];
}
