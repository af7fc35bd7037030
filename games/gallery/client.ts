// Gallery's client module. It decides nothing: it makes the game feel immediate, and dresses it up.

import type { ClientGame, ClientModule, Engine } from "fray-client";
import { Effects } from "./client/effects";
import { Gun } from "./client/gun";
import { drawCounter, drawLoading, drawNames } from "./client/hud";
import { boothMenu } from "./client/menu";
import type { Types } from "./client/types";

function create(engine: Engine<Types>): ClientGame<Types> {
  const gun = new Gun(engine);
  const effects = new Effects(engine);
  return {
    hidesCursor: true,
    drawLoading,
    events: {
      miss: (place) => effects.makeHole(place),
      feathers: ({ color, ...place }) => effects.scatterFeathers(place, color),
      ouch: () => effects.wound(),
    },
    entities: {
      ...effects.handlers,
      stock_hud: {
        think(item) {
          item.look = null;
        },
      },
      player: {
        // The server's copy of one's own crosshair trails behind the hand.
        think(player) {
          if (player.data.seat === engine.seat) player.look = null;
        },
      },
    },
    input(input) {
      if (input.kind === "pointerDown") gun.pullTrigger();
      return false;
    },
    startFrame() {
      if (engine.pointer?.down) gun.pullTrigger();
    },
    updateRefDef: (refDef) => effects.shake(refDef),
    draw(hud) {
      drawNames(hud, engine);
      drawCounter(hud, engine);
      gun.drawCrosshair(hud);
    },
  };
}

export default {
  name: "gallery",
  author: "Fray",
  acceptsVersion: (version) => version.startsWith("1."),
  register: (page) => page.addMenuPage(boothMenu(page.preferences)),
  create,
} satisfies ClientModule<Types>;
