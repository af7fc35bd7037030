// Ties the life of something that draws in an element to a component's.

import { useEffect, useRef, useState } from "react";
import type { SpriteStore } from "../sprites/store";
import type { LocateAsset } from "../stage/pictures";

type Create<Made> = (
  element: HTMLElement,
  locateAsset: LocateAsset,
  sprites?: SpriteStore,
) => Promise<Made>;

/** Give `element` to a <div> as its ref. `created` is null until it is ready to draw there. */
export function useCreation<Made extends { destroy(): void }>(
  create: Create<Made>,
  locateAsset: LocateAsset,
  sprites?: SpriteStore,
) {
  const element = useRef<HTMLDivElement>(null);
  const [created, setCreated] = useState<Made | null>(null);
  const [failure, setFailure] = useState<Error | null>(null);

  useEffect(() => {
    if (!element.current) return;
    const creation = create(element.current, locateAsset, sprites);
    creation.then(setCreated, (error) => {
      console.error(error);
      setFailure(error);
    });
    return () => {
      creation.then(
        (made) => made.destroy(),
        () => {},
      );
    };
  }, [create, locateAsset, sprites]);

  return { element, created, failure };
}
