// The contract between the browser's engine and a game's client module. It holds only types.
//
// A module is `client.ts` in a game's folder. Its default export satisfies `ClientModule`, and all
// that it can do comes through the objects that it is handed:
//
//     import type { ClientGame, ClientModule } from "fray-client";
//
//     export default {
//       name: "duel",
//       author: "Ada",
//       create: (engine): ClientGame => ({
//         draw: (hud) => hud.text(`${engine.players.length} playing`, 1, 1),
//       }),
//     } satisfies ClientModule;
//
// Times are in seconds, angles in degrees clockwise, and lengths in the scene's units. What a module
// implements is declared as properties, not methods, so that the compiler checks parameters strictly.
//
// A 3D game's module satisfies `SpaceModule` instead. The last part of this file says what differs.

// ---- Values ----

export interface Vector {
  x: number;
  y: number;
}

/** As in CSS, "#rrggbb" or "#rrggbbaa". */
export type Color = string;

/** A game narrows these once, as `interface Types extends GameTypes`, and all else follows. */
export interface GameTypes {
  /** What the game gives `scene:data`. */
  data: object;
  /** The data of each event that the game sends, by the event's name. */
  events: object;
  /** The `data` of each class of client entity, by the class's name. */
  entities: object;
  options: object;
  /** The fields of PlayerAction. */
  action: object;
  /** What `saveGame` returns. It must survive JSON. */
  saved: unknown;
}

// ---- The module: once a page ----

export interface ClientModule<T extends GameTypes = GameTypes> {
  /** The game's name and author, as it declares them. A server with another game is refused. */
  name: string;
  author: string;
  /** Asked on every map, with the `version` that the server's game declares. Absent: any will do. */
  acceptsVersion?: (version: string) => boolean;
  /** Called once a page, before anything else. */
  register?: (page: Page) => void;
  /** Called for each map, before its assets are loaded. Nothing of the last instance is reused. */
  create: (engine: Engine<T>) => ClientGame<T>;
}

/** What lasts from one map to the next. */
export interface Page {
  /** The menu lists it under its title, which no other page there may have. */
  addMenuPage(page: MenuPage): void;
  /** From now on, whatever starts a match of this game calls `starter` instead. */
  replaceStart(starter: Starter): void;
  readonly preferences: Preferences;
}

/**
 * `start` is the engine's own way, which creates the match and opens it. A throw is shown. `quick`
 * is true for Play, where the person has chosen nothing and `wanted` is only the engine's guess.
 */
export type Starter = (
  wanted: MatchPlan,
  start: (plan: MatchPlan) => Promise<void>,
  quick: boolean,
) => void | Promise<void>;

export interface MatchPlan {
  /** The first human seat is this person's. */
  seats: ("human" | "remote" | "open" | "house" | "random" | "upload")[];
  options: Record<string, unknown>;
  /** Anyone may watch. */
  public: boolean;
}

/** Kept in this browser, for this game. */
export interface Preferences {
  /** Gives `fallback` unless a value of the same type has been set. */
  get(name: string, fallback: boolean): boolean;
  get(name: string, fallback: number): number;
  get(name: string, fallback: string): string;
  set(name: string, value: boolean | number | string): void;
}

export interface MenuPage {
  title: string;
  /** Asked when the page is opened, and again after each use of one of its items. */
  items: () => MenuItem[];
}

export type MenuItem =
  | { kind: "text"; text: string }
  | { kind: "button"; label: string; press: () => void; closesMenu?: boolean }
  | { kind: "switch"; label: string; value: boolean; change: (value: boolean) => void }
  | { kind: "field"; label: string; value: string; change: (value: string) => void }
  | {
      kind: "choice";
      label: string;
      value: string;
      choices: readonly string[];
      change: (value: string) => void;
    }
  | {
      kind: "slider";
      label: string;
      value: number;
      low: number;
      high: number;
      step?: number;
      change: (value: number) => void;
    };

// ---- The instance: once a map ----

/**
 * The members are in the order of their calls. If one throws, the page says so, the instance is
 * dropped, and the stock client plays on.
 */
export interface ClientGame<T extends GameTypes = GameTypes> {
  /** Each frame until the assets have loaded, with the share that has, from 0 to 1. */
  drawLoading?: (hud: Hud, progress: number) => void;
  /** The assets have loaded, and the engine has the first scene. */
  init?: () => void;
  /**
   * After `init`, in a match that goes on from a savegame, with what `saveGame` gave. The saved
   * persistent entities have replaced any that `init` spawned.
   */
  loadGame?: (saved: T["saved"]) => void;

  // News comes between frames, as the tick that it belongs to is shown.

  /** `engine.data` has been replaced. */
  dataChanged?: (data: T["data"], previous: T["data"] | null) => void;
  /** A handler for each event that the game sends. One with no handler is ignored. */
  events?: { [Name in keyof T["events"]]?: (data: T["events"][Name]) => void };
  /** The game has played a sound. Return true to keep it silent, as one that was played already. */
  sound?: (sound: Sound) => boolean | undefined;
  /** `engine.options` has the new value. */
  optionChanged?: (name: string) => void;
  playerJoined?: (player: Player) => void;
  playerLeft?: (player: Player) => void;
  phaseChanged?: (phase: Phase) => void;
  /** Handlers by class name. A mirrored entity whose class has none is drawn as it comes. */
  entities?: { [Class in keyof T["entities"]]?: EntityHandler<T["entities"][Class]> };
  /**
   * Called at once for the player's input, but never for what a menu, the console or chat takes.
   * Return true to keep a press from the game's declared controls.
   */
  input?: (input: Input) => boolean | undefined;

  // Each frame.

  /** First. Each entity's `think` follows. */
  startFrame?: (frame: Frame) => void;
  /** Where to look from. Absent: `engine.calcView()`. Not asked while the free camera is in use. */
  calcView?: () => View;
  /** What the player holds, drawn over the world and fixed to the screen. */
  viewModel?: () => Figure | null;
  /** The height of a strip below the picture that is the HUD's alone. Not asked when the HUD is off. */
  hudHeight?: () => number;
  /** The last word on the frame, before the world is drawn. */
  updateRefDef?: (refDef: RefDef) => void;
  /** Draws the HUD. Not called when the player has switched that off. */
  draw?: (hud: Hud) => void;
  /** Draws over the HUD, whether that is on or off. */
  drawOverlay?: (hud: Hud) => void;
  /** The HUD has a crosshair of its own, so the browser's cursor is hidden while that is on. */
  hidesCursor?: boolean;

  /** The host has saved the match. The result is kept with the savegame, for this seat. */
  saveGame?: () => T["saved"];
  /** Last: the map is over, or the page has been left. */
  shutdown?: () => void;
}

export interface Sound {
  readonly name: string;
  /** Null if it comes from all around. In 2D, `z` is 0. */
  readonly position: Vector3 | null;
  /** The seat that the game says has made it, or 0. */
  readonly maker: number;
}

export type Phase =
  | "lobby"
  | "waiting_for_players"
  | "loading"
  | "waiting_for_load"
  | "spawning"
  | "running"
  | "finished";

export interface Frame {
  /** As `engine.time`. */
  readonly time: number;
  /** How far that has moved since the last frame: 0 while the match is paused. */
  readonly elapsed: number;
}

export interface View {
  /** The place in the world that is at the picture's top left. */
  position: Vector;
  /** 2 shows half as much each way. The default is 1. */
  zoom?: number;
}

/** The definition of one frame, made afresh for each. */
export interface RefDef {
  view: View;
  /** Drawn in the world, in this frame only. It starts empty. */
  figures: Figure[];
  viewModel: Figure | null;
  /** Laid over the picture and under the HUD, such as "#ff000040" for a wound. */
  blend: Color | null;
}

// ---- The engine ----

/** Every member is current whenever it is read. */
export interface Engine<T extends GameTypes = GameTypes> {
  /** The match's time that is on show, a little behind the server's. It stands still in a pause. */
  readonly time: number;
  /** The same in ticks, with a fraction. */
  readonly tick: number;
  readonly tickRate: number;
  readonly phase: Phase;
  readonly paused: boolean;
  /** From 1, or 0 for someone who only watches. */
  readonly seat: number;
  /** Those who are present, in the order of their seats. */
  readonly players: readonly Player[];
  readonly options: Readonly<T["options"]>;
  /** The latest `scene:data` of this seat's view, or null while that has none. */
  readonly data: Readonly<T["data"]> | null;
  readonly preferences: Preferences;

  /** The engine's own view: from the scene's camera, or else from the origin. */
  calcView(): View;
  /** From the world to the HUD, and back, by the view of the latest frame. */
  toScreen(position: Vector): Vector;
  toWorld(position: Vector): Vector;

  /** Mirrored ones and the module's own: those of a class, or all. */
  entities<Class extends keyof T["entities"]>(className: Class): Entity<T["entities"][Class]>[];
  entities(): Entity<unknown>[];
  /** Makes an entity that the server never hears of. Its class must have a handler. */
  spawn<Class extends keyof T["entities"] & string>(
    className: Class,
    start: EntityStart<T["entities"][Class]>,
  ): Entity<T["entities"][Class]>;

  /** A sprite that the game has precached or drawn. Null if it has not, or the file is missing. */
  sprite(name: string): Sprite | null;
  /** Plays a sound that the game has precached. With a position, it comes from there in the world. */
  playSound(name: string, how?: { position?: Vector; volume?: number; pitch?: number }): void;

  /** Who gets the input that no menu, console or chat takes. */
  readonly controller: "player" | "camera";
  /** The mouse or the finger, or null until it has been over the picture. */
  readonly pointer: Pointer | null;
  /** A key is named by what it types ("w") or by its place ("KeyW"), in any case. */
  isDown(key: string): boolean;
  /**
   * Sends one action now, with the tick on show. The fields are laid over those of the declared
   * keys that are down and of the pointer. Returns false if the seat cannot act.
   */
  send(fields: Partial<T["action"]>): boolean;

  /** Runs a line as if it were typed in the console. Gives its output, or rejects with the error. */
  command(line: string): Promise<string>;
  /** Writes a line in the console. */
  print(text: string): void;
  /** Opens the menu: at the module's page with this title, or else at its top. */
  openMenu(title?: string): void;
}

export interface Player {
  readonly seat: number;
  readonly name: string;
  /** From 1, or 0 in a game without teams. */
  readonly team: number;
  readonly color: Color;
  readonly score: number;
}

// ---- Input ----

export interface Pointer {
  /** In the world. */
  readonly position: Vector;
  /** On the HUD. */
  readonly screen: Vector;
  readonly down: boolean;
  /** It is a finger or a pen, so it does not hover. */
  readonly touch: boolean;
}

/** More kinds may be added: ignore those that you do not know. A held key does not repeat. */
export type Input =
  | {
      readonly kind: "keyDown" | "keyUp";
      readonly key: string;
      readonly code: string;
      /** In 3D, the name of the control that the key is bound to, if any. */
      readonly control?: string;
    }
  | { readonly kind: "pointerDown" | "pointerUp" | "pointerMove"; readonly pointer: Pointer };

// ---- Client entities ----

/**
 * A scene item that has a `class` is mirrored as an entity. Before each `think`, the engine sets its
 * position, rotation and look afresh, so a change to those lasts for one frame.
 */
export interface Entity<Data> {
  /** A mirrored one's is its item's. */
  readonly id: string;
  readonly className: string;
  readonly mirrored: boolean;
  /** It is kept in savegames, with all its members. Only the module's own can be. */
  readonly persistent: boolean;
  /** The `engine.time` at which it appeared. */
  readonly spawned: number;
  position: Vector;
  rotation: number;
  /** Null draws nothing. That of a mirrored picture, line or tile is `{ kind: "scene" }`. */
  look: Look | { kind: "scene" } | null;
  /** A mirrored one's is replaced whenever the server changes it. */
  data: Data;
  /** Removes one of the module's own. A mirrored one goes only when the server says so. */
  remove(): void;
}

export interface EntityStart<Data> {
  position: Vector;
  data: Data;
  rotation?: number;
  look?: Look;
  /** Its `data` must then survive JSON. */
  persistent?: boolean;
}

export interface EntityHandler<Data, Self = Entity<Data>> {
  /** It has appeared, been spawned, or come back from a savegame. */
  spawn?: (entity: Self) => void;
  /** The server has changed a mirrored one's `data`. */
  changed?: (entity: Self, previous: Data) => void;
  /** Each frame, after `startFrame`. */
  think?: (entity: Self, frame: Frame) => void;
  remove?: (entity: Self) => void;
}

/** How something is drawn in the world. More kinds may be added. */
export type Look = { layer?: number; color?: Color; opacity?: number } & (
  | ({ kind: "sprite"; sprite: string } & SpritePose)
  | { kind: "rect"; size: Vector; radius?: number; stroke?: number }
  | { kind: "circle"; size: Vector; stroke?: number }
  | { kind: "text"; size: Vector; text: string; align?: "left" | "center" | "right" }
);

/** A look at a place: that of a sprite's origin, or else of the top left corner. */
export type Figure = Look & { position: Vector; rotation?: number };

// ---- Sprites ----

export interface Sprite {
  /** Its natural size. */
  readonly size: Vector;
  readonly frameCount: number;
  /** From 0, or −1 if it has no such sequence. */
  sequenceIndex(name: string): number;
  /** Infinity if it loops, and 0 if it is still or unknown. Without a name, the whole sprite's. */
  sequenceDuration(name?: string): number;
}

export interface SpritePose {
  /** A factor of its natural size. A negative one mirrors. */
  scale?: number | Vector;
  /** Shows only the part with this name. */
  region?: string;
  sequence?: string;
  /** The `engine.time` at which its animation began. The default is 0. */
  since?: number;
  /** A still frame, from 0, within the sequence if there is one. */
  frame?: number;
}

// ---- The HUD ----

/** Draws on the screen, from its top left, in the order of the calls. It is cleared for each frame. */
export interface Hud {
  /**
   * The scene's grid, so that with the camera at the origin the HUD and the world coincide. In 3D it
   * has the screen's shape, and its shorter side is 480.
   */
  readonly width: number;
  /** With the strip of `hudHeight`, which is at the bottom. */
  readonly height: number;
  /** The length of one CSS pixel, for what must stay legible on a small screen. */
  readonly pixel: number;

  /** One line. */
  text(text: string, x: number, y: number, style?: TextStyle): void;
  textWidth(text: string, style?: TextStyle): number;
  rect(x: number, y: number, width: number, height: number, style?: RectStyle): void;
  line(fromX: number, fromY: number, toX: number, toY: number, style?: ShapeStyle): void;
  /** About its centre. */
  circle(x: number, y: number, radius: number, style?: ShapeStyle): void;
  /** With its origin at the place. One that is missing shows a placeholder. */
  sprite(name: string, x: number, y: number, style?: SpriteStyle): void;
}

export interface Paint {
  /** The default is white. */
  color?: Color;
  /** From 0 to 1. */
  alpha?: number;
}

export interface TextStyle extends Paint {
  /** The font's. The default is a twentieth of the picture's height. */
  size?: number;
  /** Which part of the text is at `x`. The default is its left. */
  align?: "left" | "center" | "right";
  /** Which part is at `y`. The default is its top. */
  baseline?: "top" | "middle" | "bottom";
  /** The default is bold. */
  weight?: "normal" | "bold";
  font?: "sans" | "mono";
  /** An edge around the letters, which keeps them legible over the picture. */
  outline?: Color;
}

export interface ShapeStyle extends Paint {
  /** A line's width, one pixel by default. A rect or a circle that has one is only an outline. */
  stroke?: number;
}

export interface RectStyle extends ShapeStyle {
  /** Of its corners. */
  radius?: number;
}

export interface SpriteStyle extends SpritePose {
  /** Multiplies its colours. */
  tint?: Color;
  /** From 0 to 1. */
  alpha?: number;
  /** About its origin. */
  rotation?: number;
}

// ---- 3D: values ----

/** z is up. With no angles, forward is +x and left is +y. */
export interface Vector3 extends Vector {
  z: number;
}

/** In degrees. Pitch looks down, yaw turns to the left, and roll leans to the right. */
export interface Angles {
  pitch: number;
  yaw: number;
  roll: number;
}

// ---- 3D: the module and its instance ----

export interface SpaceModule<T extends GameTypes = GameTypes> extends Omit<ClientModule, "create"> {
  dimensions: 3;
  /** Controls that only the module hears of, such as a scoreboard's. A player may rebind them. */
  controls?: readonly { name: string; label: string; keys: readonly string[] }[];
  /** The game's and the module's controls that get a button on a touch screen. Absent: all. */
  touchControls?: readonly string[];
  create: (engine: SpaceEngine<T>) => SpaceGame<T>;
}

/**
 * Its calls are those of `ClientGame`, in the same order. The mouse reaches `input` only as the keys
 * "Mouse1" to "Mouse5", "WheelUp" and "WheelDown".
 */
export interface SpaceGame<T extends GameTypes = GameTypes>
  extends Omit<
    ClientGame<T>,
    "entities" | "calcView" | "viewModel" | "updateRefDef" | "hidesCursor"
  > {
  entities?: { [Class in keyof T["entities"]]?: SpaceEntityHandler<T["entities"][Class]> };
  /** Where to look from. Absent: `engine.calcView()`. Not asked while the free camera is in use. */
  calcView?: () => SpaceView;
  /** Asked only in the first person. */
  viewModel?: () => ViewModel | null;
  updateRefDef?: (refDef: SpaceRefDef) => void;
  /** The HUD has its own in place of the stock crosshair, or of the names over players. */
  hidesCrosshair?: boolean;
  hidesNames?: boolean;
}

export interface SpaceView {
  position: Vector3;
  /** They turn only the picture: commands carry `engine.aim`. */
  angles: Angles;
  /** Degrees across a picture of 4 by 3. A wider one sees more. A narrow one slows the mouse. */
  fieldOfView: number;
  /** The id of an entity or an item that is not drawn: the one whose eyes these are. */
  hidden?: string;
}

/** What the player holds. No wall hides it. Its place and angles are from the view's. */
export type ViewModel = Extract<SpaceFigure, { kind: "model" }>;

/** The definition of one frame, made afresh for each. */
export interface SpaceRefDef {
  view: SpaceView;
  /** These two are in the world for this frame only. They start empty. */
  figures: SpaceFigure[];
  lights: { position: Vector3; radius: number; color?: Color }[];
  viewModel: ViewModel | null;
  /** Laid over the picture and under the HUD, such as "#ff000040" for a wound. */
  blend: Color | null;
}

// ---- 3D: the engine ----

export interface SpaceEngine<T extends GameTypes = GameTypes>
  extends Omit<
    Engine<T>,
    "calcView" | "toScreen" | "toWorld" | "entities" | "spawn" | "playSound" | "pointer" | "send"
  > {
  /** `seat` is the player that the camera follows, or 0. */
  readonly camera: { readonly mode: "first" | "chase" | "free"; readonly seat: number };
  /** A stick and buttons cover the picture's lower corners and the middle of its top. */
  readonly touch: boolean;
  /** Where this player looks, with no delay. */
  readonly aim: Angles;
  /** This player's predicted body in the latest frame. Null unless it moves by its own commands. */
  readonly motion: Motion | null;
  /** The engine's own view: the camera's, with the field of view that the player has chosen. */
  calcView(): SpaceView;
  /** Each has a length of 1. */
  axesOf(angles: Angles): { forward: Vector3; right: Vector3; up: Vector3 };
  /** From the world to the HUD, by the view of the latest frame. Null behind that view. */
  toScreen(position: Vector3): Vector | null;

  /** Moves a point, or a box around it, through the level and its parts as they are drawn. */
  trace(start: Vector3, end: Vector3, box?: { mins: Vector3; maxs: Vector3 }): Trace;
  liquidAt(position: Vector3): "water" | "slime" | "lava" | null;

  entities<Class extends keyof T["entities"]>(
    className: Class,
  ): SpaceEntity<T["entities"][Class]>[];
  entities(): SpaceEntity<unknown>[];
  spawn<Class extends keyof T["entities"] & string>(
    className: Class,
    start: SpaceEntityStart<T["entities"][Class]>,
  ): SpaceEntity<T["entities"][Class]>;
  particles(burst: Burst): void;
  playSound(name: string, how?: { position?: Vector3; volume?: number; pitch?: number }): void;

  /** A control is named as the console's `bind` lists it: "jump", "fire" or "weapon_2". */
  isHeld(control: string): boolean;
  /** What is written on the keys that work a control. */
  keysOf(control: string): string[];
  /** As a tap of a key that sets these fields: the next command has them. Returns false if the seat cannot act. */
  send(fields: Partial<T["action"]>): boolean;
}

export interface Motion {
  readonly origin: Vector3;
  readonly velocity: Vector3;
  readonly grounded: boolean;
  readonly crouched: boolean;
}

export interface Trace {
  /** How much of the move was made, from 0 to 1. */
  readonly fraction: number;
  readonly end: Vector3;
  /** Of the face that stopped it. */
  readonly normal: Vector3;
  readonly sky: boolean;
  readonly startsInside: boolean;
}

/** Specks that fly, fade and touch nothing. */
export interface Burst {
  position: Vector3;
  /** They begin all along this line from `position`. */
  trail?: Vector3;
  /** What they all share. Each also gets a speed of up to `spread`, in a direction of its own. */
  velocity?: Vector3;
  spread?: number;
  gravity?: number;
  /** The default is 16. */
  count?: number;
  /** The width of each. The default is 2. */
  size?: number;
  /** The seconds that the last of them lives. The default is 1. */
  life?: number;
  color?: Color;
  /** They add their light to what is behind them. */
  glowing?: boolean;
}

// ---- 3D: client entities ----

/** In each frame, the mirror of this player is put where it is predicted to be. */
export interface SpaceEntity<Data> extends Omit<Entity<Data>, "position" | "rotation" | "look"> {
  /** Of a player: its seat, and the height of its view over `position`. Both are 0 for all else. */
  readonly seat: number;
  readonly eye: number;
  position: Vector3;
  angles: Angles;
  /** Null draws nothing. That of a mirrored part of the level is `{ kind: "scene" }`. */
  look: SpaceLook | { kind: "scene" } | null;
}

export interface SpaceEntityStart<Data> {
  position: Vector3;
  data: Data;
  angles?: Angles;
  look?: SpaceLook;
  /** Its `data` must then survive JSON. */
  persistent?: boolean;
}

export type SpaceEntityHandler<Data> = EntityHandler<Data, SpaceEntity<Data>>;

/** More kinds may be added. With `light`, a radius, a model or a sprite shines in its `color`. */
export type SpaceLook = { color?: Color; opacity?: number } & (
  | ({ kind: "model"; model: string; light?: number } & ModelPose)
  | ({ kind: "sprite"; sprite: string; light?: number } & SpritePose)
  | { kind: "light"; radius: number }
  /** A glowing line to `end`, which is a place in the world. */
  | { kind: "beam"; end: Vector3; width: number }
  /** Its position is its lowest corner, and it turns about its centre. */
  | { kind: "box"; size: Vector3 }
);

/** The model is one that the game has precached or drawn. */
export interface ModelPose extends Pick<SpritePose, "sequence" | "since" | "frame"> {
  scale?: number | Vector3;
  /** From 0. */
  skin?: number;
}

export type SpaceFigure = SpaceLook & { position: Vector3; angles?: Angles };
