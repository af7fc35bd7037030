// Ties a flat stage's life to a component's.

import type { SpriteStore } from "../sprites/store";
import type { LocateAsset } from "../stage/pictures";
import { Stage } from "../stage/stage";
import { useCreation } from "./useCreation";

/** Give `element` to a <div> as its ref. `stage` is null until it is ready to draw there. */
export function useStage(locateAsset: LocateAsset, sprites?: SpriteStore) {
  const { element, created, failure } = useCreation(Stage.create, locateAsset, sprites);
  return { element, stage: created, failed: failure !== null };
}
