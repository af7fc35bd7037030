// Ties a stage's life to a component's.

import { useEffect, useRef, useState } from "react";
import type { SpriteStore } from "../sprites/store";
import type { LocateAsset } from "../stage/pictures";
import { Stage } from "../stage/stage";

/** Give `element` to a <div> as its ref. `stage` is null until it is ready to draw there. */
export function useStage(locateAsset: LocateAsset, sprites?: SpriteStore) {
  const element = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage | null>(null);
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    if (!element.current) return;
    const creation = Stage.create(element.current, locateAsset, sprites);
    creation.then(setStage, (error) => {
      console.error(error);
      setFailed(true);
    });
    return () => {
      creation.then(
        (created) => created.destroy(),
        () => {},
      );
    };
  }, [locateAsset, sprites]);

  return { element, stage, failed };
}
