// A Worker that paints one order, and delivers it bit by bit.

import { Physics } from "../physics/physics";
import type { Delivery, Order, Patch } from "./orders";
import { Painter } from "./painter";

const DELIVERY_MS = 250;

async function fulfil({ level, charts, eye, withGrid }: Order): Promise<void> {
  const painter = new Painter(level, await Physics.load());
  const queue = charts
    .map((chart) => ({ chart, distance: painter.distanceTo(chart, eye) }))
    .sort((first, second) => first.distance - second.distance);
  const patches: Patch[] = [];
  const deliver = (rest: Omit<Delivery, "patches">) =>
    postMessage({ patches: patches.splice(0), ...rest } satisfies Delivery);
  let due = performance.now() + DELIVERY_MS;
  for (const { chart } of queue) {
    const { left, top, width } = chart;
    patches.push({ left, top, width, pixels: painter.paint(chart) });
    if (performance.now() < due) continue;
    deliver({ isLast: false });
    due = performance.now() + DELIVERY_MS;
  }
  deliver({ isLast: false });
  deliver({ isLast: true, grid: withGrid ? painter.paintGrid() : undefined });
}

self.onmessage = ({ data }: MessageEvent<Order>) => fulfil(data).catch(reportError);
