// The counter with its scores and ammunition, the names by the crosshairs, and the loading screen.

import type { Engine, Hud, Player } from "fray-client";
import { ownShooter } from "./gun";
import type { Shooter, Types } from "./types";

const SPRITE = "art/hud.svg";
const INK = "#2b1533";
const CREAM = "#fff3d6";
const GOLD = "#ffc93c";
const COUNTER = 684;
const MAGAZINE = 6;

/** As much of a name as fits. */
function shorten(hud: Hud, name: string, size: number, width: number): string {
  const letters = [...name];
  while (letters.length > 1 && hud.textWidth(letters.join(""), { size }) > width) letters.pop();
  return letters.join("");
}

export function drawNames(hud: Hud, engine: Engine<Types>): void {
  const size = Math.max(18, 9 * hud.pixel);
  for (const { data, position } of engine.entities("player")) {
    const player = engine.players.find(({ seat }) => seat === data.seat);
    if (!player || player.seat === engine.seat) continue;
    const { x, y } = engine.toScreen(position);
    const style = { size, color: player.color, outline: INK, align: "center" } as const;
    hud.text(shorten(hud, player.name, size, 10 * size), x, y + 38, style);
  }
}

function drawPlaque(hud: Hud, { name, score, color }: Player, x: number, scale: number): void {
  const style = { color, align: "center", baseline: "middle" } as const;
  hud.sprite(SPRITE, x, COUNTER, { region: "plaque", tint: color, scale });
  hud.text(shorten(hud, name, 15, 120), x, COUNTER - 14 * scale, { ...style, size: 15 * scale });
  hud.text(`${score}`, x, COUNTER + 9 * scale, { ...style, size: 27 * scale });
}

function drawGun(hud: Hud, { ammo, reloading, multiplier }: Shooter, time: number): void {
  for (let i = 0; i < MAGAZINE; i++) {
    const hop = reloading ? 8 * Math.max(0, Math.sin(time * 10 - i)) : 0;
    const loaded = !reloading && i < ammo;
    const look = loaded ? {} : { tint: reloading ? CREAM : INK, alpha: 0.45 };
    hud.sprite(SPRITE, 32 + 30 * i, COUNTER + 2 - hop, { region: "pellet", scale: 1.2, ...look });
  }
  if (multiplier > 1) {
    hud.text(`×${multiplier}`, 204, COUNTER + 2, {
      size: 44,
      color: GOLD,
      outline: INK,
      baseline: "middle",
    });
  }
}

export function drawCounter(hud: Hud, engine: Engine<Types>): void {
  const { players, data } = engine;
  const scale = Math.min(1, 4.9 / players.length);
  for (const [place, player] of players.entries()) {
    const x = hud.width / 2 + 152 * scale * (place - (players.length - 1) / 2);
    drawPlaque(hud, player, x, scale);
  }

  const own = ownShooter(engine);
  if (own) drawGun(hud, own, engine.time);
  if (data) {
    hud.text(`Wave ${data.wave}/${engine.options.waves}`, hud.width - 20, COUNTER + 2, {
      size: 34,
      color: CREAM,
      outline: INK,
      align: "right",
      baseline: "middle",
    });
  }
}

/** No sprite has arrived yet, so this is all shapes: a target that fills in ring by ring. */
export function drawLoading(hud: Hud, progress: number): void {
  const [x, y, unit] = [hud.width / 2, hud.height * 0.42, hud.height / 24];
  hud.rect(0, 0, hud.width, hud.height, { color: "#241454" });
  for (let ring = 5; ring > 0; ring--) {
    const color = progress * 5 < ring - 1 ? "#4b2478" : ring % 2 ? "#e8404a" : CREAM;
    hud.circle(x, y, ring * unit, { color });
  }
  const words = `Winding up the ducks… ${Math.round(100 * progress)}%`;
  hud.text(words, x, y + 7 * unit, { size: 1.4 * unit, color: CREAM, align: "center" });
}
