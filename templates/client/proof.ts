// Holds client.ts to the contract, whether or not it says `satisfies ClientModule` itself.

import type { ClientModule, GameTypes } from "fray-client";
import clientModule from "../client";

declare function holdToContract<T extends GameTypes>(module: ClientModule<T>): void;

holdToContract(clientModule);
