// The console's commands for keys, the mouse and the view.

import type { Command } from "../../live/realtime/terminal";
import type { Bindings } from "./bindings";
import { bindablePlaceOf } from "./keys";
import { isWithin, RANGES, tuning } from "./tuning";

export function controlCommands(bindings: Bindings): Record<string, Command> {
  return {
    bind: {
      comment: "[KEY [CONTROL]]: lists the controls, or gives one a key",
      run: (key, name) => bind(bindings, key, name),
    },
    unbind: { comment: "KEY: takes a key from its control", run: (key) => unbind(bindings, key) },
    sensitivity: numberCommand("sensitivity", "The sensitivity", "how fast the mouse turns"),
    fov: numberCommand("fieldOfView", "The field of view", "the field of view, in degrees"),
    invert: switchCommand("invert", "Inverting the mouse", "swaps the mouse's up and down"),
    netgraph: switchCommand("netGraph", "The network graph", "shows the network graph"),
  };
}

function bind(bindings: Bindings, key?: string, name?: string): string {
  const { controls } = bindings.state;
  if (!key) return controls.map(({ name, keys }) => [`${name}:`, ...keys].join(" ")).join("\n");
  const place = bindablePlaceOf(key);
  if (name) {
    const control = bindings.named(name) ?? bindings.named(name.toLowerCase().replace(/^\+/, ""));
    const names = controls.map((each) => each.name).join(", ");
    if (!control) throw new Error(`There is no control “${name}”. There are: ${names}.`);
    bindings.bind(place, control.name);
  }
  return `${place} is ${bindings.at(place)?.name ?? "not bound"}.`;
}

function unbind(bindings: Bindings, key?: string): string {
  if (!key) throw new Error("Say which key, as in: unbind W");
  bindings.unbind(bindablePlaceOf(key));
  return bind(bindings, key);
}

function numberCommand(name: keyof typeof RANGES, title: string, comment: string): Command {
  const { low, high } = RANGES[name];
  const run = (text?: string) => {
    const value = text === undefined ? tuning.state[name] : Number(text.replace(",", "."));
    if (!isWithin(name, value)) throw new Error(`${title} is a number from ${low} to ${high}.`);
    tuning.set(name, value);
    return `${title} is ${value}.`;
  };
  return { comment: `[${low}..${high}]: ${comment}`, run };
}

function switchCommand(name: "invert" | "netGraph", title: string, comment: string): Command {
  const run = (text?: string) => {
    if (text && !/^(on|off|1|0)$/i.test(text)) throw new Error(`${title} is on or off.`);
    tuning.set(name, text ? /^(on|1)$/i.test(text) : !tuning.state[name]);
    return `${title} is ${tuning.state[name] ? "on" : "off"}.`;
  };
  return { comment: `[on|off]: ${comment}`, run };
}
