// The foot of the screen: health, armour, the power-up, the guns and their ammunition.

import { type Gun, POWER_COLOR } from "../guns";
import { owns } from "../watch";
import { type Board, DANGER, GOLD, MUTED, PANEL, type Sources, WHITE } from "./board";

const [GAUGE_WIDTH, GAUGE_HEIGHT, GAP] = [114, 46, 6];
const [SLOT_WIDTH, SLOT_HEIGHT] = [36, 34];
const [FULL, LOW_HEALTH, LOW_AMMO_SHARE, FULL_POWER] = [100, 30, 0.1, 25];
const [HEALTH_COLOR, ARMOR_COLOR, EXCESS_COLOR] = ["#5fe08a", GOLD, "#7fd0ff"];

interface Gauge {
  icon: string;
  text: string;
  color: string;
  share: number;
  /** Of the icon. */
  size?: number;
  /** Of the number. */
  ink?: string;
}

function drawGauge(board: Board, x: number, y: number, gauge: Gauge): void {
  const { icon, text, color, share, ink = WHITE, size = 24 } = gauge;
  const [barX, barY, barWidth] = [x + 9, y + GAUGE_HEIGHT - 9, GAUGE_WIDTH - 18];
  board.panel(x, y, GAUGE_WIDTH, GAUGE_HEIGHT);
  board.icon(icon, x + 8 + size / 2, y + 19, size, color);
  board.text(text, x + GAUGE_WIDTH - 9, y + 19, 28, { align: "right", color: ink });
  board.bar(barX, barY, barWidth, share, color);
  if (share > 1) board.bar(barX, barY, barWidth, share - 1, EXCESS_COLOR);
}

function drawSlot(board: Board, x: number, y: number, gun: Gun, { trigger }: Sources): void {
  const [held, usable] = [gun.number === trigger.gun?.number, trigger.canFire(gun)];
  const [width, middle] = [SLOT_WIDTH - 3, x + (SLOT_WIDTH - 3) / 2];
  board.panel(x, y, width, SLOT_HEIGHT, held ? 1 : 0.7, PANEL);
  if (held) board.hud.rect(x, y, width, SLOT_HEIGHT, { color: gun.color, stroke: 1.5, radius: 5 });
  board.icon(gun.name, middle, y + 12, 30, usable ? gun.color : MUTED, usable ? 1 : 0.4);
  const style = { align: "center", color: usable ? WHITE : DANGER } as const;
  const roomy = board.sized(9.5) < SLOT_WIDTH / 2.4;
  if (roomy) board.text(gun.limit ? `${trigger.ammoOf(gun)}` : "∞", middle, y + 26, 9.5, style);
  board.text(`${gun.number}`, middle, y - 7, 8, { ...style, color: held ? WHITE : MUTED });
}

export function drawVitals(board: Board, sources: Sources): void {
  const { engine, watch, trigger } = sources;
  const [{ vitals }, { gun }] = [watch, trigger];
  if (!vitals || !gun) return;
  const { health, armor, power } = vitals;
  const { left, right } = board.foot;
  const [top, ammo] = [board.foot.y - GAUGE_HEIGHT, trigger.ammoOf(gun)];
  const alarm = Math.sin(engine.time * 10) > -0.3 ? DANGER : WHITE;
  drawGauge(board, left, top, {
    ...{ icon: "health", text: `${health}`, color: HEALTH_COLOR, share: health / FULL },
    ...(health <= LOW_HEALTH && { color: DANGER, ink: alarm }),
  });
  drawGauge(board, left + GAUGE_WIDTH + GAP, top, {
    ...{ icon: "armor", text: `${armor}`, color: ARMOR_COLOR, share: armor / FULL },
    ...(armor === 0 && { color: MUTED, ink: MUTED }),
  });
  drawGauge(board, right - GAUGE_WIDTH, top, {
    ...{ icon: gun.name, size: 40, text: "∞", color: gun.color, share: 1 },
    ...(gun.limit > 0 && { text: `${ammo}`, share: Math.min(ammo / gun.limit, 1) }),
    ...(ammo < LOW_AMMO_SHARE * gun.limit && { ink: DANGER }),
  });
  if (power > 0) {
    const share = Math.min(power / FULL_POWER, 1);
    const gauge = { icon: "power", text: `${power}`, color: POWER_COLOR, share };
    drawGauge(board, right - GAUGE_WIDTH, top - GAUGE_HEIGHT - GAP, gauge);
  }
}

/** With their keys, of which a touch screen has none. */
export function drawGuns(board: Board, sources: Sources): void {
  const { engine, watch } = sources;
  const { vitals } = watch;
  if (!vitals || engine.touch) return;
  const [{ left }, top] = [board.foot, board.foot.y - GAUGE_HEIGHT];
  const owned = watch.guns.filter((each) => owns(vitals, each));
  const start = board.narrow ? left : board.middle.x - (owned.length * SLOT_WIDTH) / 2;
  const y = (board.narrow ? top - GAP : board.foot.y) - SLOT_HEIGHT;
  for (const [place, each] of owned.entries()) {
    drawSlot(board, start + place * SLOT_WIDTH, y, each, sources);
  }
}
