// Decides who gets input: the topmost of menu, console and chat, or else the one active controller.

import type { Point } from "../../scene/format";
import { belongsElsewhere } from "../keypad";
import { Store } from "../store";
import type { Controller, KeyUser, Touch } from "./controller";
import type { FreeCamera } from "./free-camera";
import type { Sights } from "./sights";

export type Layer = "menu" | "console" | "chat";

interface State {
  /** From the bottom up. */
  layers: readonly Layer[];
  /** The title of the menu's open page, or null for its top. */
  menuPage: string | null;
  controller: "player" | "camera";
}

/** By a key's place. A game that declares one of these keeps it. */
const OPENERS: Record<string, Layer> = { Backquote: "console", Enter: "chat", KeyT: "chat" };

export class Focus extends Store<State> {
  /** The pointer that was last pressed. Only that one is followed until it is lifted. */
  private pressed: number | null = null;
  private helm: KeyUser | null = null;

  constructor(
    private readonly controllers: { player: Controller; camera: FreeCamera },
    private readonly sights: Sights,
    /** Only a seat can chat. */
    private readonly seated: boolean,
  ) {
    super({ layers: [], menuPage: null, controller: "player" });
  }

  get controller(): Controller {
    return this.controllers[this.state.controller];
  }

  open(layer: Layer, menuPage: string | null = null): void {
    this.keyUser.releaseAll();
    const layers = [...this.state.layers.filter((other) => other !== layer), layer];
    this.update(layer === "menu" ? { layers, menuPage } : { layers });
  }

  close(layer: Layer): void {
    this.update({ layers: this.state.layers.filter((other) => other !== layer) });
  }

  setFreeCamera(free: boolean): void {
    this.controller.releaseAll();
    this.controllers.camera.view = null;
    this.update({ controller: free ? "camera" : "player" });
  }

  /** Listens to the keyboard, and to pointers over `picture`. Returns the function that stops it. */
  start(picture: HTMLElement): () => void {
    const stopping = this.listenToKeys();
    const { signal } = stopping;
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      picture.addEventListener(type, (event) => this.point(event, picture), { signal });
    }
    return () => stopping.abort();
  }

  /** In 3D, one helm stands in for both controllers, and follows pointers by itself. */
  startWith(helm: KeyUser): () => void {
    const stopping = this.listenToKeys();
    this.helm = helm;
    return () => {
      stopping.abort();
      this.helm = null;
    };
  }

  private get keyUser(): KeyUser {
    return this.helm ?? this.controller;
  }

  private listenToKeys(): AbortController {
    const stopping = new AbortController();
    const { signal } = stopping;
    const releaseAll = () => this.keyUser.releaseAll();
    addEventListener("keydown", (event) => this.keyDown(event), { signal });
    addEventListener("keyup", (event) => this.keyUser.keyUp(event), { signal });
    addEventListener("blur", releaseAll, { signal });
    addEventListener("focusin", ({ target }) => takesTyping(target) && releaseAll(), { signal });
    signal.onabort = releaseAll;
    return stopping;
  }

  private keyDown(event: KeyboardEvent): void {
    // A browser that fills in a form sends events that have no key.
    if (!event.key || event.isComposing) return;
    const top = this.state.layers.at(-1);
    if (top ? this.keyForLayer(event, top) : this.keyForController(event)) event.preventDefault();
  }

  /** Any other key is left to the layer's own fields and buttons. */
  private keyForLayer({ key, code, repeat, target }: KeyboardEvent, top: Layer): boolean {
    const forConsole = code === "Backquote" && (top === "console" || !takesTyping(target));
    if (key !== "Escape" && !forConsole) return false;
    if (repeat) return true;
    if (forConsole && top !== "console") this.open("console");
    else if (top === "menu" && this.state.menuPage !== null) this.open("menu");
    else this.close(top);
    return true;
  }

  private keyForController(event: KeyboardEvent): boolean {
    if (belongsElsewhere(event)) return false;
    const forMenu = event.key === "Escape";
    if (!forMenu && this.keyUser.keyDown(event, this.sights.at(event.timeStamp))) return true;
    const layer = forMenu ? "menu" : OPENERS[event.code];
    if (!layer || (layer === "chat" && !this.seated)) return false;
    if (!event.repeat) this.open(layer);
    return true;
  }

  private point(event: PointerEvent, picture: HTMLElement): void {
    const { type, pointerId, button } = event;
    if (this.state.layers.length > 0) {
      if (type === "pointerdown") this.close("chat");
    } else if (type === "pointerdown") {
      if (button !== 0) return;
      this.pressed = pointerId;
      picture.setPointerCapture(pointerId);
      this.controller.pointerDown(this.touchOf(event, picture));
    } else if (type === "pointermove") {
      const followed = event.pointerType === "mouse" || pointerId === this.pressed;
      if (followed) this.controller.pointerMove(this.touchOf(event, picture));
    } else if (pointerId === this.pressed) {
      this.pressed = null;
      // A cancelled pointer has no place.
      if (type === "pointerup") this.controller.pointerUp(this.touchOf(event, picture));
      else this.controller.releaseAll();
    }
  }

  private touchOf(event: PointerEvent, picture: HTMLElement): Touch {
    const sight = this.sights.at(event.timeStamp);
    const { left, top, width } = picture.getBoundingClientRect();
    const unit = sight.extent[0] / (width || 1);
    const screen: Point = [(event.clientX - left) * unit, (event.clientY - top) * unit];
    return { screen, finger: event.pointerType !== "mouse", sight };
  }
}

function takesTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("input, textarea, select");
}
