// Keeps a stage showing a broadcast. Movement never passes through React.

import {
  type ReactNode,
  useCallback,
  useEffect,
  useLayoutEffect,
  useSyncExternalStore,
} from "react";
import { spatialLevelOf } from "../scene/spatial";
import type { SpaceViewProps } from "../space/viewer/SpaceView";
import type { Display, Drive } from "../stage/display";
import { SpacePicture } from "../ui/SpacePicture";
import { useStage } from "../ui/useStage";
import type { Broadcast } from "./broadcast";
import { locateAsset } from "./connection";
import { glide } from "./glide";

interface Props extends Pick<SpaceViewProps, "seat" | "players" | "playing"> {
  broadcast: Broadcast;
  /** See `beatOf`. */
  beat: number;
  /** The game's, by which its sprites play. */
  tickRate: number;
  /** The first scene is on show, or never will be. */
  onReady?: () => void;
  /** Laid exactly over the picture. */
  children?: ReactNode;
}

export function LiveStage({ broadcast, beat, tickRate, ...rest }: Props) {
  const drive = useCallback(
    (display: Display) => {
      display.tickRate = tickRate;
      return glide(display, broadcast, beat);
    },
    [broadcast, beat, tickRate],
  );
  const isSpatial = useSyncExternalStore(broadcast.subscribe, () => {
    const scene = broadcast.state.moment?.scene;
    return scene !== undefined && spatialLevelOf(scene) !== undefined;
  });
  if (isSpatial) return <SpacePicture locateAsset={locateAsset} drive={drive} {...rest} />;
  return <FlatPicture drive={drive} {...rest} />;
}

function FlatPicture({
  drive,
  onReady,
  children,
}: { drive: Drive } & Pick<Props, "onReady" | "children">) {
  const { element, stage, failed } = useStage(locateAsset);

  useLayoutEffect(() => (stage ? drive(stage) : undefined), [stage, drive]);
  useEffect(() => {
    if (failed) onReady?.();
    else stage?.firstPicture.then(onReady);
  }, [stage, failed, onReady]);

  if (failed) return <p className="vacancy">This browser cannot draw the picture.</p>;
  return (
    <div ref={element} className="stage live-stage">
      <div className="overlay">
        <span className="unseen" role="img" aria-label="The match" />
        {children}
      </div>
    </div>
  );
}
