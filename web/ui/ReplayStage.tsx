// Keeps a stage showing whatever is under the playhead. Movement never passes through React.

import { useCallback, useLayoutEffect, useMemo } from "react";
import type { Replay } from "../replay/format";
import type { Playback } from "../replay/playback";
import { Track } from "../scene/track";
import { mix } from "../stage/geometry";
import { useStage } from "./useStage";

interface Props {
  replay: Replay;
  playback: Playback;
  view: number;
}

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export function ReplayStage({ replay, playback, view }: Props) {
  const { game, assets, frames, streams, streamOf } = replay;
  const locateAsset = useCallback(
    (path: string) => (Object.hasOwn(assets, path) ? assets[path] : undefined),
    [assets],
  );
  const { element, stage, failed } = useStage(locateAsset);
  const tracks = useMemo(() => streams.map((updates) => new Track(updates)), [streams]);
  const track = tracks[streamOf[view] ?? 0];

  useLayoutEffect(() => {
    if (!stage || !track) return;
    stage.tickRate = game.tickRate;
    const draw = () => {
      const playhead = REDUCED_MOTION.matches ? playback.state.index : playback.playhead;
      const index = Math.floor(playhead);
      const scene = track.sceneAt(index);
      const [tick, progress] = [frames[index]?.tick ?? index, playhead - index];
      const moment = mix(tick, frames[index + 1]?.tick ?? tick, progress);
      if (progress === 0) stage.show(scene, tick);
      else stage.showBetween(scene, track.sceneAt(index + 1), progress, moment);
    };
    draw();
    return playback.subscribe(draw);
  }, [stage, track, playback, frames, game]);

  if (failed) return <p className="vacancy">This browser cannot draw the picture.</p>;
  return <div ref={element} className="stage" role="img" aria-label="The match" />;
}
