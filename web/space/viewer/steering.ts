// Moves a watcher's camera: dragging the picture turns it, and keys fly it.

import type { Cameras } from "../cameras/cameras";
import { Bindings, type Control } from "../controls/bindings";
import { Hands } from "../controls/hands";

const DEGREES_A_PIXEL = 0.25;
/** A longer wait for the screen is not flown. */
const LONGEST_STEP_SECONDS = 0.25;
/** The space bar, Shift and the arrows are the transport's, so other keys go up and down. */
const TRANSPORT_KEYS = /^(Space|Shift|Arrow)/;
const CLIMBING: Control[] = [
  { name: "jump", label: "Up", keys: ["KeyE"] },
  { name: "crouch", label: "Down", keys: ["KeyQ"] },
];
const FLYING = ["forward", "back", "left", "right", "jump", "crouch"];
const TYPED_IN = "dialog, select, textarea, input:not([type=range])";

/** Both return the function that stops them. `redraw` hears that the camera has moved. */
export function turnByDragging(picture: HTMLElement, cameras: Cameras, redraw: () => void) {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  let last: PointerEvent | null = null;
  const grip = (event: PointerEvent) => {
    picture.setPointerCapture(event.pointerId);
    last = event;
  };
  const drag = (event: PointerEvent) => {
    if (event.pointerId !== last?.pointerId || !picture.hasPointerCapture(event.pointerId)) return;
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    cameras.turn(down * DEGREES_A_PIXEL, -across * DEGREES_A_PIXEL);
    last = event;
    redraw();
  };
  picture.addEventListener("pointerdown", grip, { signal });
  picture.addEventListener("pointermove", drag, { signal });
  return () => lifetime.abort();
}

export function flyByKeys(cameras: Cameras, redraw: () => void) {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const [bindings, hands] = [new Bindings({}), new Hands()];
  bindings.declare(CLIMBING);
  let request = 0;

  const fly = (since: number) => {
    request = 0;
    if (hands.held.size === 0 || signal.aborted) return;
    const now = performance.now();
    cameras.fly(hands.wish, Math.min((now - since) / 1000, LONGEST_STEP_SECONDS));
    redraw();
    request = requestAnimationFrame(() => fly(now));
  };
  const press = (event: KeyboardEvent) => {
    const control = bindings.at(event.code);
    if (!control || !FLYING.includes(control.name) || belongsElsewhere(event)) return;
    hands.held.set(event.code, control);
    if (!request) fly(performance.now());
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", ({ code }) => hands.held.delete(code), { signal });
  addEventListener("blur", () => hands.held.clear(), { signal });
  return () => lifetime.abort();
}

function belongsElsewhere({ code, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const typing = target instanceof Element && target.closest(TYPED_IN) !== null;
  return typing || ctrlKey || metaKey || altKey || TRANSPORT_KEYS.test(code);
}
