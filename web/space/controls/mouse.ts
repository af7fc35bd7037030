// Looking about: by a locked mouse, or else by dragging. Buttons and the wheel become keys.

import { Store } from "../../live/store";
import { MOUSE_BUTTONS } from "./keys";
import { tuning } from "./tuning";

export interface MouseUser {
  /** In degrees. */
  turn(down: number, left: number): void;
  press(place: string): void;
  release(place: string): void;
  /** The person has taken the mouse back, as with Escape. */
  onEscape(): void;
}

interface State {
  /** `refused`: it was clicked for, but not given, so dragging must do. */
  lock: "free" | "locked" | "refused";
}

/** A drag has only the picture's width to turn in. */
const DRAG_FACTOR = 2.5;
/** A touchpad sends a stream of small turns of the wheel. */
const NOTCH_MS = 80;

export class Mouse extends Store<State> {
  /** Whether a click locks it. A viewer only drags. */
  locks = false;
  private element: HTMLElement | null = null;
  private drag: { id: number; x: number; y: number } | null = null;
  private lettingGo = false;
  private wasLocked = false;
  private notchAt = -Infinity;

  constructor(private readonly user: MouseUser) {
    super({ lock: "free" });
  }

  /** Returns the function that stops it. */
  start(element: HTMLElement): () => void {
    const stopping = new AbortController();
    const { signal } = stopping;
    this.element = element;
    element.addEventListener("pointerdown", (event) => this.grab(event), { signal });
    element.addEventListener("pointermove", (event) => this.move(event), { signal });
    // Only a mouse's first button makes a pointer event.
    element.addEventListener("mousedown", (event) => this.buttonDown(event), { signal });
    element.addEventListener("wheel", (event) => this.roll(event), { signal, passive: false });
    element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    addEventListener("mouseup", (event) => this.buttonUp(event), { signal });
    addEventListener("pointerup", (event) => this.drop(event), { signal });
    addEventListener("pointercancel", (event) => this.drop(event), { signal });
    document.addEventListener("pointerlockchange", () => this.followLock(), { signal });
    return () => {
      this.unlock();
      stopping.abort();
      this.update({ lock: "free" });
    };
  }

  /** Locks it if it has been before. A browser may want a click for that. */
  relock(): void {
    if (this.wasLocked) this.lock();
  }

  unlock(): void {
    if (this.state.lock !== "locked") return;
    this.lettingGo = true;
    document.exitPointerLock();
  }

  /** Gives whether the browser agreed. Raw motion is better, but not all systems have it. */
  private async lock(): Promise<boolean> {
    const { element } = this;
    const request = async (options?: PointerLockOptions) => element?.requestPointerLock(options);
    return request({ unadjustedMovement: true })
      .catch(() => request())
      .then(
        () => true,
        () => false,
      );
  }

  /** Until then, a click only takes hold of the picture, and the wheel scrolls the page. */
  private get inUse(): boolean {
    return this.state.lock !== "free";
  }

  private followLock(): void {
    const locked = document.pointerLockElement === this.element;
    const escaped = this.state.lock === "locked" && !locked && !this.lettingGo;
    this.lettingGo = false;
    this.wasLocked ||= locked;
    this.drag = null;
    this.update({ lock: locked ? "locked" : "free" });
    if (escaped) this.user.onEscape();
    else if (!this.locks) this.unlock(); // A menu opened while the browser was deciding.
  }

  private grab(event: PointerEvent): void {
    if (this.state.lock === "locked") return;
    this.drag = { id: event.pointerId, x: event.clientX, y: event.clientY };
    this.element?.setPointerCapture(event.pointerId);
    if (event.pointerType !== "mouse") {
      event.preventDefault(); // Or a tap would be a click too.
    } else if (this.locks) {
      this.lock().then((given) => given || this.update({ lock: "refused" }));
    }
  }

  private drop({ pointerId }: PointerEvent): void {
    if (this.drag?.id === pointerId) this.drag = null;
  }

  private move({ pointerId, movementX, movementY, clientX: x, clientY: y }: PointerEvent): void {
    const { drag, user } = this;
    if (this.state.lock === "locked") {
      user.turn(...tuning.turnOf(movementX, movementY));
    } else if (drag?.id === pointerId) {
      user.turn(...tuning.turnOf((x - drag.x) * DRAG_FACTOR, (y - drag.y) * DRAG_FACTOR));
      this.drag = { id: pointerId, x, y };
    }
  }

  private buttonDown({ button }: MouseEvent): void {
    const place = MOUSE_BUTTONS[button];
    if (place && this.inUse) this.user.press(place);
  }

  private buttonUp(event: MouseEvent): void {
    const place = MOUSE_BUTTONS[event.button];
    if (place) this.user.release(place);
    // Or a side button would go back a page.
    if (this.state.lock === "locked") event.preventDefault();
  }

  private roll(event: WheelEvent): void {
    const { deltaX, deltaY, timeStamp } = event;
    if (!this.inUse) return;
    event.preventDefault();
    // With Shift down, as in a crouch, the wheel scrolls sideways.
    const delta = event.shiftKey ? deltaY || deltaX : deltaY;
    if (delta === 0 || timeStamp - this.notchAt < NOTCH_MS) return;
    this.notchAt = timeStamp;
    const place = delta < 0 ? "WheelUp" : "WheelDown";
    this.user.press(place);
    this.user.release(place);
  }
}
