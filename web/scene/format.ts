// What the engine says there is to draw. Lengths are in cells, from the top left.

export type Point = readonly [x: number, y: number];
export type Size = readonly [width: number, height: number];
/** A place or a direction in 3D, whose z is 0 if it is left out. */
export type Place = readonly [x: number, y: number, z?: number];
export type Action = Record<string, unknown>;

export interface SceneUpdate {
  index: number;
  /** Only when it changed. [0, 0] means no grid. */
  grid?: Size;
  /** Only when it changed. "#00000000" means the viewer's own. */
  background?: string;
  /** What viewers are told beside the picture. They apply before the changes. */
  cues?: readonly Cue[];
  changes: Change[];
}

/** The first four last: an update that starts from an empty scene repeats them. */
export type Cue =
  | { type: "asset"; name: string; data: AssetData; root?: string }
  | { type: "option"; name: string; data: unknown }
  | { type: "player"; name: string; data: { name: string } | null }
  | { type: "level"; name: ""; data: { name: string; tick: number } }
  | { type: "event"; name: string; data: unknown }
  | { type: "sound"; name: string; data: SoundData }
  | { type: "particles"; name: ""; data: Burst };

export interface AssetData {
  kind: "sprite" | "level" | "sound" | "model";
  /** The files that it needs, by their names in the game's folder. */
  media: readonly string[];
  /** For each of the media that is not in that folder, the hash by which it is fetched. */
  hashes?: readonly (string | null)[];
  /** Its shape depends on the kind. */
  description?: unknown;
  missing?: true;
}

export interface Asset extends AssetData {
  name: string;
  /** What makes a file's name its address, unless the page holds the files itself. */
  root?: string | undefined;
}

export interface SoundData {
  position?: Place;
  volume: number;
  pitch: number;
  /** A seat. */
  maker?: number;
}

/** Particles, as `fray_burst` in include/fray/client.h describes them. */
export interface Burst {
  position: Place;
  trail?: Place;
  velocity?: Place;
  spread?: number;
  gravity?: number;
  count?: number;
  size?: number;
  life?: number;
  color?: string;
  glowing?: boolean;
}

/** The ids of the unseen items that hold the camera's position, and a client module's data. */
export const CAMERA_ID = "@camera";
export const DATA_ID = "@data";

/** The `assetPath` of one of an asset's media. */
export function mediaPath(
  { root, media, hashes }: Partial<Pick<Asset, "root" | "media" | "hashes">>,
  file: string,
): string {
  const hash = media && hashes?.[media.indexOf(file)];
  if (root === undefined) return hash ? `${hash}/${file}` : file;
  // The root ends with the game's version, whose place a hash takes.
  const folder = hash ? root.replace(/[^/]+\/$/, `${hash}/`) : root;
  return folder + file.split("/").map(encodeURIComponent).join("/");
}

export type Change = Item | { id: string; removed: true };

/** Always whole: it replaces the item of the same id. */
export interface Item {
  id: string;
  /** When new or moved in the drawing order: the id that it now follows, or null to go first. */
  after?: string | null;
  /** An object is a picture. An area is invisible, and only takes clicks. */
  type: "object" | "shape" | "text" | "area" | "sprite" | "tiles" | "part" | "model" | "light";
  /** The top left corner, or where the origin of a sprite, a model or a part goes. */
  position: Point;
  /** For a sprite or a model, its scale. */
  size: Size;
  /** The third numbers of the position and of the size. */
  z?: number;
  depth?: number;
  layer: number;
  assetPath?: string;
  shape?: "rect" | "circle" | "line";
  text?: string;
  /** "#rrggbb" or "#rrggbbaa": the fill, the text's colour or the picture's tint. */
  color?: string;
  opacity?: number;
  /** Degrees clockwise about the centre. In 3D it is the yaw, to the left. */
  rotation?: number;
  pitch?: number;
  roll?: number;
  /** Of a rect's corners, or of a light's reach. */
  radius?: number;
  /** A line's width. A rect or circle that has one is only an outline, inside its box. */
  stroke?: number;
  /** A line's points, relative to its position. */
  points?: readonly Point[];
  align?: "left" | "right";
  /** What a click plays. */
  action?: Action;
  partial?: true;
  /** The name of a sprite or a model, or of the level that tiles or a part belong to. */
  asset?: string;
  sequence?: string;
  region?: string;
  /** A still frame, or which of its level's drawn layers or parts this is. */
  frame?: number;
  /** The tick at which a sprite or a model began to play. */
  since?: number;
  skin?: number;
  /** How far a sprite, a model or a part shines. */
  light?: number;
  /** When this changes, the item jumps and does not glide. */
  warps?: number;
  /** A player's seat, and the height of its view over its position. Its pitch is the view's. */
  seat?: number;
  eye?: number;
  /** Only a client module sets it: a model in the viewer's hands, which no wall hides. */
  held?: true;
  /** It lies over the rest, and the camera does not move it. */
  hud?: true;
  /** For a client module: the class of entity that this is, and its fields. */
  class?: string;
  data?: Record<string, unknown> | null;
}
