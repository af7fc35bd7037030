// Keeps a stage showing a broadcast. Movement never passes through React.

import { type ReactNode, useEffect, useLayoutEffect } from "react";
import { useStage } from "../ui/useStage";
import type { Broadcast } from "./broadcast";
import { locateAsset } from "./connection";
import { glide } from "./glide";

interface Props {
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

export function LiveStage({ broadcast, beat, tickRate, onReady, children }: Props) {
  const { element, stage, failed } = useStage(locateAsset);

  useLayoutEffect(() => {
    if (!stage) return;
    stage.tickRate = tickRate;
    return glide(stage, broadcast, beat);
  }, [stage, broadcast, beat, tickRate]);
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
