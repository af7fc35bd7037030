// A 3D picture. Its code is fetched only once one is wanted.

import { type ComponentType, useEffect, useEffectEvent, useState } from "react";
import type { SpaceViewProps } from "../space/viewer/SpaceView";

export function SpacePicture(props: SpaceViewProps) {
  const [module, setModule] = useState<{ SpaceView: ComponentType<SpaceViewProps> } | "failed">();
  const giveUp = useEffectEvent(() => {
    setModule("failed");
    props.onReady?.();
  });
  useEffect(() => {
    import("../space/viewer/SpaceView").then(setModule, () => giveUp());
  }, []);

  if (module === "failed") return <p className="vacancy">The 3D viewer could not be loaded.</p>;
  return module ? <module.SpaceView {...props} /> : <div className="stage" />;
}
