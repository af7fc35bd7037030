// The module's own controls, and what it does at once for the game's.

import type { Input } from "fray-client";
import type { Trigger } from "./trigger";
import type { Watch } from "./watch";

export const CONTROLS = [
  { name: "next_weapon", label: "Next weapon", keys: ["WheelDown", "E"] },
  { name: "previous_weapon", label: "Previous weapon", keys: ["WheelUp", "Q"] },
  { name: "zoom", label: "Zoom", keys: ["Mouse2", "Z"] },
  { name: "scores", label: "Scores", keys: ["Tab"] },
];

export const TOUCH_CONTROLS = ["fire", "next_weapon", "zoom", "scores"];

/** Returns true for a press that the server need not hear of. */
export function obey(input: Input, watch: Watch, trigger: Trigger): boolean {
  const control = (input.kind === "keyDown" && input.control) || "";
  const [, number] = /^weapon_(\d)$/.exec(control) ?? [];
  if (control === "fire" && watch.spectating) {
    watch.followNext();
    return true;
  }
  if (control === "fire") trigger.press();
  else if (control === "next_weapon") trigger.cycle(1);
  else if (control === "previous_weapon") trigger.cycle(-1);
  else if (number) trigger.draw(Number(number));
  return false;
}
