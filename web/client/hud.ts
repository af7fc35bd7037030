// The HUD that a module draws on: a plain canvas over the picture, whatever draws that.

import type { Size } from "../scene/format";
import { drawSprite } from "../sprites/draw";
import type { Sprite } from "../sprites/sprite";
import { clamp } from "../stage/geometry";
import type { Hud, Paint, RectStyle, ShapeStyle, SpriteStyle, TextStyle } from "./contract";
import { scaleOf } from "./looks";

const FONTS = {
  sans: "Inter, system-ui, sans-serif",
  mono: 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
};
const LINES_OF_TEXT = 20;
/** As a share of the font's size. */
const OUTLINE = 0.18;

export interface HudFrame {
  /** Of the picture, in the scene's units. */
  extent: Size;
  strip: number;
  seconds: number;
}

/** It multiplies lengths itself: a scaled context draws tiny fonts, such as 0.5px, badly. */
export class CanvasHud implements Hud {
  width = 1;
  height = 1;
  pixel = 1;
  /** Device pixels to a unit. */
  private scale = 1;
  private frame: HudFrame = { extent: [1, 1], strip: 0, seconds: 0 };
  private blank = true;

  /** `spriteOf` gives nothing while a sprite loads. */
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly spriteOf: (name: string) => Sprite | undefined,
  ) {}

  /** Clears it for a frame, and fits it to its element. */
  begin(frame: HudFrame): void {
    const { canvas } = this.context;
    const { clientWidth } = canvas;
    this.frame = frame;
    [this.width, this.height] = [frame.extent[0], frame.extent[1] + frame.strip];
    this.pixel = this.width / (clientWidth || 1);
    this.scale = devicePixelRatio / this.pixel;
    const [width, height] = [this.width * this.scale, this.height * this.scale];
    if (canvas.width !== Math.round(width) || canvas.height !== Math.round(height)) {
      Object.assign(canvas, { width: Math.round(width), height: Math.round(height) });
    } else if (!this.blank) {
      this.context.clearRect(0, 0, canvas.width, canvas.height);
    }
    this.blank = true;
  }

  text(text: string, x: number, y: number, style: TextStyle = {}): void {
    const { context, scale } = this;
    const { align = "left", baseline = "top", outline } = style;
    this.paint(style);
    const size = this.setFont(style);
    Object.assign(context, { textAlign: align, textBaseline: baseline });
    if (outline) {
      Object.assign(context, { strokeStyle: outline, lineWidth: OUTLINE * size });
      context.strokeText(text, x * scale, y * scale);
    }
    context.fillText(text, x * scale, y * scale);
  }

  textWidth(text: string, style: TextStyle = {}): number {
    this.setFont(style);
    return this.context.measureText(text).width / this.scale;
  }

  rect(x: number, y: number, width: number, height: number, style: RectStyle = {}): void {
    const { scale } = this;
    const radius = Math.max(style.radius ?? 0, 0) * scale;
    this.context.beginPath();
    this.context.roundRect(x * scale, y * scale, width * scale, height * scale, radius);
    this.finish(style);
  }

  line(fromX: number, fromY: number, toX: number, toY: number, style: ShapeStyle = {}): void {
    this.context.beginPath();
    this.context.moveTo(fromX * this.scale, fromY * this.scale);
    this.context.lineTo(toX * this.scale, toY * this.scale);
    this.finish({ ...style, stroke: style.stroke || this.pixel });
  }

  circle(x: number, y: number, radius: number, style: ShapeStyle = {}): void {
    const { scale } = this;
    this.context.beginPath();
    this.context.arc(x * scale, y * scale, Math.max(radius, 0) * scale, 0, 2 * Math.PI);
    this.finish(style);
  }

  sprite(name: string, x: number, y: number, style: SpriteStyle = {}): void {
    const sprite = this.spriteOf(name);
    if (!sprite) return;
    const [across, down] = scaleOf(style);
    const { tint = "", alpha = 1 } = style;
    const tintAlpha = /^#\w{8}$/.test(tint) ? Number.parseInt(tint.slice(7), 16) / 255 : 1;
    this.paint({});
    drawSprite(this.context, sprite, {
      ...style,
      position: [x * this.scale, y * this.scale],
      scale: [across * this.scale, down * this.scale],
      tint: tint.slice(0, 7) || undefined,
      alpha: alpha * tintAlpha,
      seconds: this.frame.seconds,
    });
  }

  private paint({ color = "#ffffff", alpha = 1 }: Paint): void {
    this.blank = false;
    Object.assign(this.context, {
      fillStyle: color,
      strokeStyle: color,
      globalAlpha: clamp(alpha, 0, 1),
      lineJoin: "round",
    });
  }

  private finish(style: ShapeStyle): void {
    this.paint(style);
    if (style.stroke) {
      this.context.lineWidth = style.stroke * this.scale;
      this.context.stroke();
    } else {
      this.context.fill();
    }
  }

  /** Gives its size in device pixels. */
  private setFont({ size, weight = "bold", font = "sans" }: TextStyle): number {
    const pixels = (size ?? this.frame.extent[1] / LINES_OF_TEXT) * this.scale;
    this.context.font = `${weight} ${pixels}px ${FONTS[font]}`;
    return pixels;
  }
}
