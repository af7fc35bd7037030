// A snake that goes round a square until it starves.
import { run } from "fray-bot";

const ROUND = ["up", "right", "down", "left"] as const;

run((state) => ({ direction: ROUND[state.turn % ROUND.length] }));
