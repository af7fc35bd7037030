// The predictor, on the level of course.py.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Simulation, TICK_MS } from "./simulation.mjs";

const ON_THE_LIFT = [0, -512, 32];

const heights = ({ eyes }) => eyes.map(({ position }) => position[2]);
const changes = (numbers) => numbers.slice(1).map((number, place) => number - numbers[place]);
const largest = (numbers) => Math.max(...numbers.map(Math.abs));

function assertNear(got, expected, slack) {
  assert.ok(Math.abs(got - expected) <= slack, `${got} is not within ${slack} of ${expected}`);
}

function assertAgreed(run) {
  run.hold({}, 1500);
  for (const [axis, place] of run.eyes.at(-1).origin.entries()) {
    assertNear(place, run.motion.origin[axis], 0.001);
  }
}

test("a player alone on fixed ground is never corrected", () => {
  const run = new Simulation();
  run.hold({ forward: 1 }, 2000);
  assertNear(largest(heights(run)), 128 + 46, 1);
  for (let count = 0; count < 10; count++) {
    run.hold({ forward: 1, side: 1, jump: true }, 700, { turning: 90 });
    run.hold({ forward: -1, crouch: count % 3 === 0 }, 300, { turning: 90 });
  }
  assertAgreed(run);
  assert.equal(run.corrections, 0);
  assertNear(run.predictor.counters.roundTripMs, 190, 40);
});

test("a key moves the eye within two ticks, and then evenly in every frame", () => {
  const run = new Simulation();
  run.hold({ side: -1 }, 2 * TICK_MS);
  assert.ok(run.eyes.at(-1).position[1] > 0);
  run.pass(500);
  run.eyes = [];
  run.pass(500);
  for (const change of changes(run.eyes.map(({ position }) => position[1]))) {
    assertNear(change, 320 * 0.005, 0.01);
  }
});

test("the eye eases up stairs and down into a crouch", () => {
  const run = new Simulation();
  run.hold({ forward: 1 }, 1800);
  run.hold({ crouch: true }, 1000);
  assert.ok(largest(changes(heights(run))) < 2.5);
  assertNear(heights(run).at(-1), 128 + 24 - 2, 0.1);
});

test("a press that is shorter than a tick is in exactly one command", () => {
  const run = new Simulation();
  for (let count = 0; count < 10; count++) {
    run.hold({ fire: true }, 1);
    run.hold({}, 52);
  }
  assert.equal(run.actions.filter(({ fire }) => fire).length, 10);
});

for (const [name, frameMs] of [
  ["slow frames", 100],
  ["a hidden tab", Infinity],
]) {
  test(`with ${name} there is still one numbered command for each tick`, () => {
    const run = new Simulation();
    run.messages = [];
    run.hold({ side: 1 }, 3000, { frameMs });
    assertNear(run.actions.length, 180, 3);
    const lengths = run.messages.slice(0, -1).map(({ actions }) => actions.length);
    assert.deepEqual(changes(run.messages.map(({ first }) => first)), lengths);
  });
}

for (const drift of [0.004, -0.004]) {
  test(`commands keep time with a server whose ticks are ${drift} longer`, () => {
    const run = new Simulation();
    run.serverTickMs *= 1 + drift;
    const lead = () => run.actions.length - run.tick;
    run.hold({}, 10_000, { frameMs: 16 });
    const before = lead();
    run.pass(40_000, { frameMs: 16 }); // Unsteered, it would slip by ten ticks.
    assertNear(lead(), before, 1);
    assert.ok(run.waiting.length <= 4);
  });
}

test("the next level's snapshots do not move the eye in the level that is still on show", () => {
  const run = new Simulation();
  run.hold({ side: -1 }, 500);
  run.motion = { ...run.motion, origin: [3000, 0, 24] };
  run.cues = [{ type: "level", name: "next", data: { tick: run.tick } }];
  run.eyes = [];
  run.pass(200);
  assert.ok(run.eyes.length > 0 && run.eyes.every(({ position: [x] }) => x === 0));
  assert.equal(run.corrections, 0);

  run.paused = true; // As while the page loads the level.
  run.pass(300);
  run.paused = false;
  run.predictor = run.newPredictor();
  run.hold({ side: -1 }, 1000);
  assertAgreed(run);
  assert.equal(run.eyes.at(-1).origin[0], 3000);
  assert.ok(changes(run.messages.map(({ first }) => first)).every((change) => change > 0));
  assert.equal(run.corrections, 0);
});

test("a pause holds the player, and its time is not made up", () => {
  const run = new Simulation();
  run.hold({ side: -1 }, 500);
  run.paused = true;
  run.pass(50);
  run.eyes = [];
  run.pass(1000);
  assert.deepEqual(run.eyes.at(-1).position, run.eyes[0].position);
  run.paused = false;
  run.messages = [];
  run.pass(100);
  assertNear(run.actions.length, 6, 1);
});

test("a shove by the server is eased in", () => {
  const run = new Simulation();
  run.motion.origin = [0, 40, run.motion.origin[2]];
  assertAgreed(run);
  assert.deepEqual([run.corrections, run.predictor.counters.lastError], [1, 40]);
  assert.ok(largest(changes(run.eyes.map(({ position }) => position[1]))) < 4);
});

test("a warp is shown at once, and its turn holds for the commands on their way", () => {
  const run = new Simulation();
  run.hold({ forward: 1 }, 200);
  run.motion = { ...run.motion, origin: [0, 60, 24], velocity: [0, 0, 0] };
  run.self = { ...run.self, warps: 1, turn: [run.tick, 0, 90] };
  run.pass(500);
  assert.ok(run.eyes.every(({ position: [x, y] }) => y === 0 || (x === 0 && y >= 60)));
  assert.deepEqual([run.turns.at(-1), run.actions.at(-1).yaw], [[0, 90], 90]);
  assert.equal(run.corrections, 0);
});

test("a changed option is one correction", () => {
  const run = new Simulation();
  run.hold({ side: -1 }, 500);
  run.self = { ...run.self, options: [800, 100, 200] };
  run.pass(1500);
  assertNear(run.eyes.at(-1).velocity[1], 200, 0.01);
  assertAgreed(run);
  assert.equal(run.corrections, 1);
});

test("a rider stays at one height over the lift as it is drawn, as that starts and stops", () => {
  const run = new Simulation(ON_THE_LIFT);
  run.pass(500);
  run.eyes = [];
  run.liftHeight = (time) => Math.min(Math.max(time - 1000, 0) / 10, 150);
  run.pass(2500);
  assert.equal(run.eyes.at(-1).lift, 150);
  for (const { position, lift } of run.eyes) assertNear(position[2] - lift, 8 + 46, 0.05);
  assert.equal(run.corrections, 0);
});

test("a lift that comes down to its goal is not expected to go on through the floor", () => {
  const run = new Simulation(ON_THE_LIFT);
  run.liftHeight = (time) => Math.max(Math.min(time - 1000, 3000 - time), 0) / 10;
  run.pass(2000);
  run.liftGoal = [0, 0, 0];
  run.eyes = [];
  run.pass(1200);
  for (const { position, lift } of run.eyes) assertNear(position[2] - lift, 8 + 46, 0.05);
  assert.equal(run.corrections, 0);
});
