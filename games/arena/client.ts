// Arena's client module. It decides nothing: it makes the game feel immediate, and dresses it up.

import type { SpaceGame, SpaceModule } from "fray-client";
import { Camera } from "./client/camera";
import { CONTROLS, obey, TOUCH_CONTROLS } from "./client/controls";
import { Effects } from "./client/effects";
import { Feedback } from "./client/feedback";
import { Gaits } from "./client/gaits";
import { Hands } from "./client/hands";
import { drawHud } from "./client/hud/hud";
import { drawLoading } from "./client/hud/loading";
import { Menu } from "./client/menu";
import { Props } from "./client/props";
import { Shots } from "./client/shots";
import { Trigger } from "./client/trigger";
import type { Engine, Types } from "./client/types";
import { Watch } from "./client/watch";

const menu = new Menu();

function create(engine: Engine): SpaceGame<Types> {
  const watch = new Watch(engine);
  const feedback = new Feedback(engine, watch);
  const effects = new Effects(engine);
  const gaits = new Gaits(engine, watch);
  const shots = new Shots(engine, watch, effects);
  const trigger = new Trigger(engine, watch, shots);
  const camera = new Camera(engine, watch, gaits, feedback);
  const hands = new Hands(engine, watch, { gaits, shots, trigger, camera });
  const props = new Props(engine, watch);
  menu.attach(engine, (text) => feedback.announce(text));
  return {
    hidesCrosshair: true,
    hidesNames: true,
    drawLoading,
    events: {
      death([victim, killer, cause]) {
        feedback.noteDeath(victim, killer, cause);
        effects.wreck(watch.bodyOf(victim));
      },
      pickup: (title) => feedback.notePickup(title),
      message: (text) => feedback.announce(text),
    },
    entities: {
      ...effects.handlers,
      gun: {
        think(gun) {
          gun.look = null; // `Props` draws every player's, in any view.
        },
      },
      vitals: {
        changed({ data }, previous) {
          feedback.compare(data, previous);
          trigger.compare(data, previous);
        },
      },
    },
    dataChanged: (bout, previous) => feedback.noteStage(bout, previous),
    sound(sound) {
      effects.hear(sound);
      return shots.hear(sound);
    },
    input: (input) => obey(input, watch, trigger),
    startFrame(frame) {
      for (const part of [watch, feedback, gaits, trigger, camera, hands, props]) {
        part.advance(frame);
      }
    },
    calcView: () => camera.view(),
    viewModel: () => hands.model(),
    updateRefDef(refDef) {
      props.add(refDef);
      shots.add(refDef, hands.muzzle(refDef));
      refDef.blend = feedback.blend();
    },
    draw: (hud) => drawHud(hud, { engine, watch, feedback, trigger, camera }),
  };
}

export default {
  name: "arena",
  author: "Fray",
  dimensions: 3,
  controls: CONTROLS,
  touchControls: TOUCH_CONTROLS,
  acceptsVersion: (version) => version.startsWith("1."),
  register: (page) => menu.register(page),
  create,
} satisfies SpaceModule<Types>;
