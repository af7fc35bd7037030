// The player's preferences, and their page in the menu.

import type { MenuPage, Preferences } from "fray-client";

export const crosshairSize = (preferences: Preferences) => preferences.get("crosshair", 1);
export const wantsShake = (preferences: Preferences) => preferences.get("shake", true);
export const wantsHoles = (preferences: Preferences) => preferences.get("holes", true);

export function boothMenu(preferences: Preferences): MenuPage {
  const keep = (name: string) => (value: boolean | number) => preferences.set(name, value);
  return {
    title: "The booth",
    items: () => [
      { kind: "text", text: "A duck that glows red is worth double. Spare the ducklings." },
      {
        kind: "slider",
        label: "Crosshair size",
        value: crosshairSize(preferences),
        low: 0.5,
        high: 2,
        step: 0.25,
        change: keep("crosshair"),
      },
      {
        kind: "switch",
        label: "Shake when hit",
        value: wantsShake(preferences),
        change: keep("shake"),
      },
      {
        kind: "switch",
        label: "Bullet holes",
        value: wantsHoles(preferences),
        change: keep("holes"),
      },
    ],
  };
}
