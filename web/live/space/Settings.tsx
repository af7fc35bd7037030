// What the menu's settings have only in 3D.

import { Switch } from "../../parts/Switch";
import { CameraChoice } from "../../space/cameras/CameraChoice";
import { tuning } from "../../space/controls/tuning";
import { useStore } from "../store";
import type { Space } from "./space";

export function Settings({ space }: { space: Space }) {
  const { netGraph } = useStore(tuning);
  const show = (shown: boolean) => tuning.set("netGraph", shown);
  return (
    <>
      <Switch label="Show the network graph" checked={netGraph} onChange={show} />
      <div className="field">
        <span className="label">Camera</span>
        <CameraChoice cameras={space.cameras} players={[]} />
        {space.walks && <p className="hint">While the camera is free, your player stands still.</p>}
      </div>
    </>
  );
}
