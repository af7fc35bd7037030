// The loading screen. No picture has arrived yet, so it is all shapes and text.

import type { Hud } from "fray-client";
import { STYLES } from "../guns";
import { clamp } from "../maths";
import { MUTED, WHITE } from "./board";

const TIPS = [
  "Fire a rocket at your feet as you jump, and you will fly.",
  "Armour takes two thirds of each hit.",
  "Those who crouch make no sound.",
  "Aim rockets at the floor beside them.",
  "Overdrive triples your damage.",
  "In the air, hold a sideways key and turn the same way to gain speed.",
];
const TIP = TIPS[Math.floor(Math.random() * TIPS.length)] ?? "";
const [BAR_WIDTH, GAP] = [300, 4];

export function drawLoading(hud: Hud, progress: number): void {
  const [x, y, pitch] = [hud.width / 2, hud.height * 0.44, BAR_WIDTH / STYLES.length];
  const centred = { align: "center", baseline: "middle" } as const;
  hud.rect(0, 0, hud.width, hud.height, { color: "#0a0d13" });
  hud.text("A R E N A", x, y - 14, { ...centred, size: 54, color: WHITE });
  for (const [place, { color }] of STYLES.entries()) {
    const left = x - BAR_WIDTH / 2 + place * pitch + GAP / 2;
    const share = clamp(progress * STYLES.length - place, 0, 1);
    hud.rect(left, y + 28, pitch - GAP, 6, { color: "#ffffff1c", radius: 2 });
    hud.rect(left, y + 28, (pitch - GAP) * share, 6, { color, radius: 2 });
  }
  hud.text(`Loading… ${Math.floor(100 * progress)}%`, x, y + 54, {
    ...centred,
    size: 13,
    color: MUTED,
  });
  hud.text(TIP, x, hud.height * 0.8, { ...centred, size: 13, color: MUTED, weight: "normal" });
}
