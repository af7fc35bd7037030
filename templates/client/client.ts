// The game's client module. .fray/fray-client.ts describes all that it can do.

import type { ClientGame, ClientModule } from "fray-client";

export default {
  name: "my_game",
  author: "my_author",
  create: (engine): ClientGame => ({
    draw(hud) {
      const you = engine.players.find((player) => player.seat === engine.seat);
      const text = you ? `${you.name}: ${you.score}` : "Watching";
      hud.text(text, hud.width / 2, hud.height / 50, { align: "center", outline: "#000000" });
    },
  }),
} satisfies ClientModule;
