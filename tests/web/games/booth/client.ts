// Uses all of the contract, and lists the calls that it gets in `window.calls` and `window.frameCalls`.

import type { ClientGame, ClientModule, Engine, GameTypes, Hud, Page } from "fray-client";

interface Types extends GameTypes {
  data: { shots: number };
  events: { shot: { tick: number } };
  entities: { crate: { hits: number }; hole: { number: number }; smoke: null };
  options: { wind: number };
  action: { shoot: boolean };
  saved: { keys: number };
}

const calls: unknown[][] = [];
const note = (...call: unknown[]) => void calls.push(call);
/** A test may have set `pretence` before the page loaded. */
const tests = Object.assign(window, { calls, frameCalls: [] as string[] }) as {
  frameCalls: string[];
  pretence?: { name?: string; version?: string };
};
const SQUARE = { x: 1, y: 1 };

function register(page: Page): void {
  note("register");
  page.replaceStart((wanted, start) => start({ ...wanted, options: { wind: 7 } }));
  page.addMenuPage({
    title: "Sights",
    items: () => [
      { kind: "text", text: `<b>Shift</b> is ${page.preferences.get("shift", 0)}` },
      {
        kind: "slider",
        label: "Shift",
        value: page.preferences.get("shift", 0),
        low: 0,
        high: 4,
        step: 1,
        change: (shift) => page.preferences.set("shift", shift),
      },
      { kind: "switch", label: "Laser", value: false, change: (on) => note("laser", on) },
      { kind: "choice", label: "Lens", value: "a", choices: ["a", "b"], change: note },
      { kind: "field", label: "Motto", value: "", change: note },
      { kind: "button", label: "Done", press: () => note("done"), closesMenu: true },
    ],
  });
}

function drawHud(hud: Hud, engine: Engine<Types>): void {
  hud.rect(0, 8, hud.width, hud.height - 8, { color: "#0000ff" });
  hud.text(`Shots ${engine.data?.shots}`, 0.5, 9, { size: 1, baseline: "middle" });
  hud.circle(8, 9, 0.5, { color: "#00ff00" });
  hud.line(9, 9, 10, 9, { color: "#ffff00", stroke: 0.5 });
  hud.sprite("lamp.gif", 12, 9, { frame: 0, scale: 0.125, tint: "#ff00ff" });
  hud.sprite("lamp.gif", 14, 9, { sequence: "dim", frame: 0, scale: 0.125, region: "left" });
  hud.sprite("lamp.gif", 8, 6, { frame: 0, scale: 0.125, alpha: 0.5 });
}

function create(engine: Engine<Types>): ClientGame<Types> {
  note("create");
  let [keys, broken] = [0, false];
  let frame: string[] = [];
  const during = <Result>(name: string, result?: Result) => {
    frame.push(name);
    return result as Result;
  };
  return {
    drawLoading: (hud, progress) => hud.rect(0, 0, hud.width * progress, 8, { color: "#00ffff" }),
    init() {
      const lamp = engine.sprite("lamp.gif");
      const sequences = ["dim", "none"].map((name) => lamp?.sequenceIndex(name));
      note("init", engine.data, engine.options, sequences, lamp?.sequenceDuration("dim"));
    },
    loadGame(saved) {
      keys = saved.keys;
      note("loadGame", saved, engine.entities("hole").length, engine.entities("smoke").length);
    },
    saveGame: () => ({ keys }),
    shutdown: () => note("shutdown"),
    dataChanged: (data, previous) => note("data", previous, data),
    optionChanged: (name) => note("option", name, engine.options.wind),
    playerJoined: ({ seat, name }) => note("joined", seat, name),
    playerLeft: ({ seat, name }) => note("left", seat, name),
    events: {
      shot({ tick }) {
        note("shot", engine.tick >= tick, engine.players[0]?.score);
        const number = engine.entities("hole").length;
        const look = { kind: "rect", size: SQUARE, color: "#ffff00" } as const;
        const position = { x: 6 + number, y: 2 };
        engine.spawn("hole", { position, look, data: { number }, persistent: true });
        engine.spawn("smoke", { position, data: null });
        engine.playSound("ping.wav");
      },
    },
    entities: {
      crate: {
        spawn: ({ id, data }) => note("spawn", id, data),
        changed: ({ data }, previous) => note("changed", previous, data),
        remove: ({ id }) => note("remove", id),
        think(crate) {
          if (crate.look?.kind === "rect") crate.look.color = during("think", "#00ff00");
        },
      },
      hole: {},
      smoke: {},
    },
    input(input) {
      if (input.kind !== "keyDown") return false;
      keys += 1;
      broken ||= input.key === "b";
      return input.key === "s" && engine.send({ shoot: true });
    },
    startFrame() {
      [tests.frameCalls, frame] = [frame, ["startFrame"]];
    },
    calcView() {
      const view = during("calcView", engine.calcView());
      view.position.x += engine.preferences.get("shift", 0);
      return view;
    },
    viewModel: () => ({ kind: "rect", position: { x: 0, y: 7 }, size: SQUARE, color: "#ff8000" }),
    hudHeight: () => 2,
    updateRefDef(refDef) {
      during("updateRefDef");
      refDef.figures.push({ kind: "circle", position: { x: 4, y: 4 }, size: SQUARE });
    },
    draw(hud) {
      if (broken) throw new Error("<i>out of ink</i>");
      during("draw", drawHud(hud, engine));
    },
    drawOverlay: (hud) => during("drawOverlay", hud.rect(0, 0, 1, 1, { color: "#ff0000" })),
  };
}

export default {
  name: tests.pretence?.name ?? "booth",
  author: "Fray",
  acceptsVersion: (version) => version.startsWith(tests.pretence?.version ?? "1."),
  register,
  create,
} satisfies ClientModule<Types>;
