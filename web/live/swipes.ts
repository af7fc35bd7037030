// A finger that is drawn across the picture holds the arrow key for its direction.

import type { PointerEvent } from "react";
import type { Point } from "../scene/format";
import type { Keys } from "./keypad";

/** In CSS pixels. */
const SHORTEST_SWIPE = 24;

/** Handlers for an element. One stroke may turn any number of times. */
export function swipesFor(keypad: Keys) {
  let from: Point | null = null;
  let held = "";

  const end = () => {
    keypad.release(held);
    [from, held] = [null, ""];
  };
  const onPointerDown = ({ pointerType, clientX, clientY }: PointerEvent) => {
    if (pointerType !== "mouse") from = [clientX, clientY];
  };
  const onPointerMove = ({ clientX, clientY }: PointerEvent) => {
    if (!from) return;
    const [across, down] = [clientX - from[0], clientY - from[1]];
    if (Math.hypot(across, down) < SHORTEST_SWIPE) return;
    from = [clientX, clientY];
    const key = arrowFor(across, down);
    if (key === held) return;
    keypad.release(held);
    keypad.press(key);
    held = key;
  };
  return { onPointerDown, onPointerMove, onPointerUp: end, onPointerCancel: end };
}

function arrowFor(across: number, down: number): string {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "ArrowRight" : "ArrowLeft";
  return down > 0 ? "ArrowDown" : "ArrowUp";
}
