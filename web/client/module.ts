// Loads a game's client module, once a page, and keeps what it registers.

import { messageOf, send } from "../api/request";
import type { Game } from "../api/types";
import { read, write } from "../app/memory";
import type { ClientModule, MenuPage, Preferences, SpaceModule, Starter } from "./contract";

type Module = ClientModule | SpaceModule;

export interface Registration {
  module: Module;
  menuPages: MenuPage[];
  starter: Starter | null;
  preferences: Preferences;
}

export interface Identity {
  name: string;
  author: string;
  version: string;
}

const OWN_MENU_PAGES = ["Save", "Load", "Controls", "Settings", "Leave", "Console"];

/** By address, which changes with the game's files. */
const registrations = new Map<string, Promise<Registration>>();

/** Null for a game that has no module. It rejects with the reason if that cannot be used. */
export async function registrationOf({ client, name }: Game): Promise<Registration | null> {
  if (!client) return null;
  const registration = registrations.get(client) ?? register(client, name);
  registrations.set(client, registration);
  return registration;
}

/** Why a module cannot play the server's game, or null if it can. */
export function mismatchOf(module: Module, { name, author, version }: Identity) {
  if (module.name !== name || module.author !== author) {
    const own = `“${module.name}” by ${module.author}`;
    return `This client is for ${own}, but the server is playing “${name}” by ${author}.`;
  }
  if (module.acceptsVersion?.(version) ?? true) return null;
  return `This client does not work with version ${version} of “${name}”, which the server is playing.`;
}

async function register(address: string, game: string): Promise<Registration> {
  const module = await importModule(address);
  const preferences = preferencesOf(game);
  const registration: Registration = { module, menuPages: [], starter: null, preferences };
  module.register?.({
    preferences,
    addMenuPage: (page) => {
      const taken = [...OWN_MENU_PAGES, ...registration.menuPages.map(({ title }) => title)];
      if (taken.includes(page.title))
        throw new Error(`the menu has a page "${page.title}" already`);
      registration.menuPages.push(page);
    },
    replaceStart: (starter) => {
      registration.starter = starter;
    },
  });
  return registration;
}

async function importModule(address: string): Promise<Module> {
  const exports = await import(address).catch(async (error) => {
    await send("GET", address); // Only this can tell why the server refused it.
    throw new Error(messageOf(error));
  });
  if (typeof exports.default?.create !== "function") {
    throw new Error("its default export is not a ClientModule, as it has no create");
  }
  return exports.default;
}

function preferencesOf(game: string): Preferences {
  const keyOf = (name: string) => `fray.preference.${game}.${name}`;
  return {
    get<Value>(name: string, fallback: Value): Value {
      const value = read(keyOf(name));
      return typeof value === typeof fallback ? (value as Value) : fallback;
    },
    set: (name, value) => write(keyOf(name), value),
  };
}
