// Keeps a stage showing a broadcast. Movement never passes through React.

import { type ReactNode, useEffect, useLayoutEffect } from "react";
import { useStage } from "../ui/useStage";
import type { Broadcast } from "./broadcast";
import { glide } from "./glide";

interface Props {
  broadcast: Broadcast;
  /** See `beatOf`. */
  beat: number;
  /** The first scene is on show, or never will be. */
  onReady?: () => void;
  /** Laid exactly over the picture. */
  children?: ReactNode;
}

function locateAsset(assetPath: string): string | undefined {
  return assetPath.startsWith("/assets/") ? assetPath : undefined;
}

export function LiveStage({ broadcast, beat, onReady, children }: Props) {
  const { element, stage, failed } = useStage(locateAsset);

  useLayoutEffect(
    () => (stage ? glide(stage, broadcast, beat) : undefined),
    [stage, broadcast, beat],
  );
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
