// What the engine says there is to draw. Lengths are in cells, from the top left.

export type Point = readonly [x: number, y: number];
export type Size = readonly [width: number, height: number];
export type Action = Record<string, unknown>;

export interface SceneUpdate {
  index: number;
  /** Only when it changed. [0, 0] means no grid. */
  grid?: Size;
  /** Only when it changed. "#00000000" means the viewer's own. */
  background?: string;
  changes: Change[];
}

export type Change = Item | { id: string; removed: true };

/** Always whole: it replaces the item of the same id. */
export interface Item {
  id: string;
  /** When new or moved in the drawing order: the id that it now follows, or null to go first. */
  after?: string | null;
  /** An object is a picture. An area is invisible, and only takes clicks. */
  type: "object" | "shape" | "text" | "area";
  /** The top left corner. */
  position: Point;
  size: Size;
  layer: number;
  assetPath?: string;
  shape?: "rect" | "circle" | "line";
  text?: string;
  /** "#rrggbb" or "#rrggbbaa": the fill, the text's colour or the picture's tint. */
  color?: string;
  opacity?: number;
  /** Degrees clockwise about the centre. */
  rotation?: number;
  /** Of a rect's corners. */
  radius?: number;
  /** A line's width. A rect or circle that has one is only an outline, inside its box. */
  stroke?: number;
  /** A line's points, relative to its position. */
  points?: readonly Point[];
  align?: "left" | "right";
  /** What a click plays. */
  action?: Action;
  partial?: true;
}
