// A bot for GAME_NAME. To play it, from this folder: fray match GAME_NAME . house
// On a server: set SERVER_NAME and FRAY_TOKEN, `npm install`, and run `npx tsx main.ts`.
// MESSAGES

import { type PlayerAction, type PlayerState, run } from "fray-bot";

function choose(state: PlayerState): PlayerAction {
  // Your strategy goes here. Whatever you print is kept with its tick: try console.log(state).
  return {};
}

run(choose);
