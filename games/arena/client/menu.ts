// The module's pages in the menu, and the game that Play starts.

import type { MatchPlan, MenuItem, Page, Preferences } from "fray-client";
import { CROSSHAIR_COLORS, CROSSHAIRS } from "./hud/crosshair";
import { type Choices, chosen } from "./preferences";
import type { Engine } from "./types";

type NameOf<Value> = {
  [Name in keyof Choices]: Choices[Name] extends Value ? Name : never;
}[keyof Choices];

const MAPS = ["foundry", "skyway"];

/** Makes items that show a preference and change it. */
function formOf(preferences: Preferences) {
  const item = <Name extends keyof Choices>(name: Name, label: string) => ({
    label,
    value: chosen(preferences, name),
    change: (value: Choices[Name]) => preferences.set(name, value),
  });
  return {
    switch: (name: NameOf<boolean>, label: string): MenuItem => ({
      kind: "switch",
      ...item(name, label),
    }),
    choice: (name: NameOf<string>, label: string, choices: string[]): MenuItem => ({
      kind: "choice",
      ...item(name, label),
      choices,
    }),
    slider(name: NameOf<number>, title: string, low: number, high: number, step = 1): MenuItem {
      const label = `${title}: ${chosen(preferences, name)}`;
      return { kind: "slider", ...item(name, label), low, high, step };
    },
  };
}

function lookItems(preferences: Preferences): MenuItem[] {
  const form = formOf(preferences);
  return [
    form.choice("crosshair", "Crosshair", Object.keys(CROSSHAIRS)),
    form.choice("crosshairColor", "Its colour", Object.keys(CROSSHAIR_COLORS)),
    form.slider("crosshairSize", "Its size", 0.5, 2, 0.25),
    form.slider("bob", "Bob and lean", 0, 2, 0.25),
    form.switch("shake", "Jolt when hit"),
    form.switch("gun", "Show the gun"),
    form.switch("damageNumbers", "Show damage dealt"),
  ];
}

function quickItems(preferences: Preferences): MenuItem[] {
  const form = formOf(preferences);
  return [
    { kind: "text", text: "The match that Play starts on the home page." },
    form.choice("map", "First map", MAPS),
    form.slider("bots", "House bots", 1, 15),
    form.slider("skill", "Their skill", 1, 5),
    form.switch("teams", "Two teams"),
    form.slider("fragLimit", "Frag limit", 0, 100, 5),
    form.slider("timeLimit", "Minutes", 0, 30),
  ];
}

function quickPlan(preferences: Preferences, wanted: MatchPlan): MatchPlan {
  const map = chosen(preferences, "map");
  const teams = chosen(preferences, "teams");
  const bots = chosen(preferences, "bots");
  const evened = teams && bots % 2 === 0 ? bots + 1 : bots;
  const options = {
    map,
    rotation: MAPS.filter((other) => other !== map).join(" "),
    teams: teams ? 2 : 0,
    skill: chosen(preferences, "skill"),
    frag_limit: chosen(preferences, "fragLimit"),
    time_limit: chosen(preferences, "timeLimit"),
  };
  return { ...wanted, seats: ["human", ...Array<"house">(evened).fill("house")], options };
}

/** Its pages outlast a map, so each instance lends it its engine. */
export class Menu {
  private run: (line: string) => void = () => {};
  private map = "";

  attach(engine: Engine, complain: (text: string) => void): void {
    this.run = (line) => engine.command(line).catch((error: Error) => complain(error.message));
  }

  register(page: Page): void {
    const { preferences } = page;
    page.addMenuPage({ title: "This match", items: () => this.matchItems() });
    page.addMenuPage({ title: "Crosshair and view", items: () => lookItems(preferences) });
    page.addMenuPage({ title: "Quick play", items: () => quickItems(preferences) });
    page.replaceStart((wanted, start, quick) =>
      start(quick ? quickPlan(preferences, wanted) : wanted),
    );
  }

  private matchItems(): MenuItem[] {
    const button = (label: string, line: () => string): MenuItem => ({
      kind: "button",
      label,
      press: () => this.run(line()),
      closesMenu: true,
    });
    const change = (map: string) => {
      this.map = map;
    };
    return [
      button("Spectate", () => "spectate"),
      button("Join the fight", () => "join"),
      { kind: "text", text: "For the host:" },
      button("Restart this map", () => "restart"),
      ...MAPS.map((map) => button(`Go to ${map}`, () => `map ${map}`)),
      { kind: "field", label: "Another map", value: this.map, change },
      button("Go there", () => `map ${this.map}`),
    ];
  }
}
