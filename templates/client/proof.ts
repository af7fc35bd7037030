// Holds client.ts to the contract, whether or not it says `satisfies ClientModule` itself.

import type { ClientModule, GameTypes, SpaceModule } from "fray-client";
import clientModule from "../client";

type Contract<T extends GameTypes> = typeof clientModule extends { dimensions: unknown }
  ? SpaceModule<T>
  : ClientModule<T>;

declare function holdToContract<T extends GameTypes>(module: Contract<T>): void;

holdToContract(clientModule);
