// What a person has chosen in the menu, for all games.

import { read, write } from "../../app/memory";
import { Store } from "../store";

const HUD = "fray.hud";

class Settings extends Store<{ hud: boolean }> {
  readonly setHud = (hud: boolean): void => {
    write(HUD, hud);
    this.update({ hud });
  };
}

export const settings = new Settings({ hud: read(HUD) !== false });
