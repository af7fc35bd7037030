// The real-time page's sense of time, on a clock that the tests turn.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Pacer } from "../../web/live/realtime/pacer.ts";
import { Sights } from "../../web/live/realtime/sights.ts";
import { World } from "../../web/live/realtime/world.ts";
import { sceneBetween } from "../../web/scene/between.ts";
import { EMPTY_SCENE } from "../../web/scene/scene.ts";

const TICK_MS = 50;
const RUNNING = { real_time: true, phase: "running", tick: 0, options: {}, seats: [] };

/** A ball that is at x = tick, unless told otherwise. */
function snapshotAt(tick, { x = tick, more = [], ...rest } = {}) {
  const ball = { id: "ball", type: "shape", position: [x, 0], size: [1, 1], layer: 0 };
  const scene = { ...EMPTY_SCENE, items: [ball, ...more] };
  return { tick, whole: false, scene, scores: [], cues: [], ...rest };
}

/** A match of 20 ticks and 10 snapshots a second, which starts at time 0. */
class Viewer {
  now = 0;
  heard = [];
  /** One for each 10 ms. */
  frames = [];
  world = new World({ tick_rate: 20, snapshot_rate: 10 }, RUNNING, (news) =>
    this.heard.push({ ...news, tick: this.world.tick }),
  );

  constructor() {
    this.world.receive(snapshotAt(0, { whole: true }), 0);
  }

  get x() {
    return this.world.scene().items[0].position[0];
  }

  waitUntil(time) {
    while (this.now + 10 <= time) {
      this.now += 10;
      this.world.advance(this.now);
      this.frames.push({ now: this.now, tick: this.world.tick, x: this.x });
    }
  }

  receive(snapshot, lateMs = 0) {
    this.waitUntil(snapshot.tick * TICK_MS + lateMs);
    this.world.receive(snapshot, this.now);
  }

  stream(first, last, lateness = () => 0) {
    for (let tick = first; tick <= last; tick += 2) this.receive(snapshotAt(tick), lateness(tick));
  }

  get behindMs() {
    return this.now - this.world.tick * TICK_MS;
  }
}

function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

test("the picture is two intervals behind, and glides evenly", () => {
  const viewer = new Viewer();
  viewer.stream(2, 100);
  near(viewer.behindMs, 200, 1);
  for (const { now, x } of viewer.frames.slice(30)) near(x, (now - 200) / TICK_MS, 0.02);
});

test("jitter lengthens the delay until the picture is smooth, and calm shortens it", () => {
  const viewer = new Viewer();
  viewer.stream(2, 200, (tick) => [0, 180, 90, 0, 150][(tick / 2) % 5]);
  assert.ok(viewer.behindMs > 280 && viewer.behindMs <= 400, `${viewer.behindMs}`);
  for (const { tick, x } of viewer.frames.slice(-500)) near(x, tick, 1e-9);
  viewer.stream(202, 400);
  near(viewer.behindMs, 200, 5);
  viewer.frames.reduce((before, frame) => {
    assert.ok(frame.tick >= before.tick && frame.tick - before.tick <= 1.16 * (10 / TICK_MS));
    return frame;
  });
});

test("time runs on through a silence, and a move after it takes one interval", () => {
  const viewer = new Viewer();
  viewer.stream(2, 10);
  viewer.receive(snapshotAt(200, { x: 20 }));
  near(viewer.world.tick, 196, 0.01);
  viewer.waitUntil(198 * TICK_MS + 200);
  near(viewer.x, 10, 0.01);
  viewer.waitUntil(199 * TICK_MS + 200);
  near(viewer.x, 15, 0.01);
});

test("while snapshots are overdue, the seen tick is that of the frozen picture", () => {
  const viewer = new Viewer();
  viewer.stream(2, 20);
  assert.equal(viewer.world.seenTick, 16);
  viewer.waitUntil(viewer.now + 600);
  assert.deepEqual([viewer.x, viewer.world.seenTick], [20, 20]);
});

test("a pause is played up to, and time goes on from there", () => {
  const viewer = new Viewer();
  viewer.stream(2, 20);
  viewer.world.followRoom({ ...RUNNING, paused: true, tick: 20 }, viewer.now);
  viewer.waitUntil(6000);
  assert.equal(viewer.world.tick, 20);
  viewer.world.followRoom({ ...RUNNING, tick: 20 }, viewer.now);
  viewer.stream(22, 60, () => 5000);
  near(viewer.world.tick, 56, 0.01);
  viewer.frames.reduce((before, frame) => {
    assert.ok(frame.x >= before.x && frame.x - before.x < 0.25);
    return frame;
  });
});

test("a whole snapshot is shown at once, and repeats no old news", () => {
  const viewer = new Viewer();
  const cues = [{ type: "player", name: "2", data: { name: "Ada" } }];
  viewer.receive(snapshotAt(2, { cues }));
  viewer.receive(snapshotAt(400, { whole: true, cues }));
  assert.deepEqual([viewer.world.tick, viewer.x], [400, 400]);
  assert.deepEqual(
    viewer.heard.flatMap(({ joined }) => joined),
    [{ seat: 2, name: "Ada" }],
  );
  viewer.stream(402, 420);
  near(viewer.behindMs, 200, 1);
});

test("cues and new items wait for their tick", () => {
  const viewer = new Viewer();
  viewer.stream(2, 18);
  const cues = [{ type: "event", name: "bang", data: null }];
  viewer.receive(snapshotAt(20, { cues, more: [{ id: "smoke" }] }));
  const shown = () => [viewer.heard.at(-1).events.length, viewer.world.scene().items.length];
  viewer.waitUntil(20 * TICK_MS + 190);
  assert.deepEqual(shown(), [0, 1]);
  viewer.waitUntil(20 * TICK_MS + 210);
  assert.deepEqual(shown(), [1, 2]);
});

test("an input belongs to the frame that was on the screen when it was made", () => {
  const sights = new Sights();
  for (const tick of [10, 15, 20]) sights.add({ tick }, tick * TICK_MS);
  assert.deepEqual(
    [400, 740, 760, 2000].map((time) => sights.at(time).tick),
    [10, 10, 15, 20],
  );
});

/** The times at which a pacer sends in one second, when `each` is called every 8 ms. */
function paced(held, each) {
  const sent = [];
  let now = 0;
  const pacer = new Pacer(TICK_MS, () => sent.push(now));
  for (; now < 1000; now += 8) {
    each(pacer, now);
    pacer.pulse(now, held);
  }
  return sent;
}

test("motion is sent at most once a tick, and what is held once for each", () => {
  near(paced(false, (pacer) => pacer.moved()).length, 19, 1);
  assert.equal(paced(true, (pacer, now) => now === 0 && pacer.pressed(0)).length, 19);
  assert.deepEqual(
    paced(false, () => {}),
    [],
  );
});

test("nothing follows a press until it has run, except the next press", () => {
  const click = (pacer, now) => {
    pacer.settle();
    pacer.pressed(now);
    pacer.released();
  };
  assert.deepEqual(
    paced(false, (pacer, now) => [0, 24].includes(now) && click(pacer, now)),
    [24, 128],
  );
});

test("an item in 3D glides in height and the short way round, unless it has warped", () => {
  const body = { id: "a", type: "model", position: [0, 0], size: [1, 1], layer: 0 };
  const between = (from, to) => {
    const scenes = [from, to].map((fields) => ({
      ...EMPTY_SCENE,
      items: [{ ...body, ...fields }],
    }));
    return sceneBetween(...scenes, 0.25).items[0];
  };
  const { z, roll, eye } = between({ roll: 350, eye: 26 }, { z: 8, roll: 30, eye: 10 });
  assert.deepEqual([z, roll, eye], [2, 360, 22]);
  assert.deepEqual(between({}, { position: [99, 0], z: 99, warps: 1 }), body);
  assert.deepEqual(between({ points: [[0, 0]] }, { points: [[4, 0, 8]] }).points, [[1, 0, 2]]);
});
