// Keeps a stage showing whatever is under the playhead. Movement never passes through React.

import { useCallback, useLayoutEffect, useSyncExternalStore } from "react";
import type { Footage } from "../replay/film";
import type { Playback } from "../replay/playback";
import { spatialLevelOf } from "../scene/spatial";
import type { SpaceViewProps } from "../space/viewer/SpaceView";
import type { Display, Drive } from "../stage/display";
import { mix } from "../stage/geometry";
import type { LocateAsset } from "../stage/pictures";
import { SpacePicture } from "./SpacePicture";
import { useStage } from "./useStage";

interface Props extends Pick<SpaceViewProps, "players" | "shot" | "onEye"> {
  footage: Footage;
  playback: Playback;
  view: number;
}

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
/** After a leap, the particles of this many frames before it are still in the air. */
const LONGEST_WAKE = 120;

export function ReplayStage({ footage, playback, view, ...spatial }: Props) {
  const { locateAsset } = footage;
  const drive = useCallback(
    (display: Display) => follow(display, footage, playback, view),
    [footage, playback, view],
  );
  const isSpatial = useSyncExternalStore(
    playback.subscribe,
    () => spatialLevelOf(footage.filmOf(view).sceneAt(playback.state.index)) !== undefined,
  );
  return isSpatial ? (
    <SpacePicture locateAsset={locateAsset} drive={drive} seat={view} {...spatial} />
  ) : (
    <FlatPicture locateAsset={locateAsset} drive={drive} />
  );
}

function FlatPicture({ locateAsset, drive }: { locateAsset: LocateAsset; drive: Drive }) {
  const { element, stage, failed } = useStage(locateAsset);
  useLayoutEffect(() => (stage ? drive(stage) : undefined), [stage, drive]);
  if (failed) return <p className="vacancy">This browser cannot draw the picture.</p>;
  return <div ref={element} className="stage" role="img" aria-label="The match" />;
}

function follow(display: Display, footage: Footage, playback: Playback, view: number): () => void {
  const { game, frames } = footage.replay;
  const film = footage.filmOf(view);
  const tickAt = (index: number) => frames[index]?.tick ?? index;
  let witnessed = Infinity;

  const catchUp = (index: number) => {
    if (!display.witness) return;
    const leaps = index < witnessed || index > witnessed + LONGEST_WAKE;
    if (leaps) display.forget?.();
    const first = leaps ? Math.max(index - LONGEST_WAKE, 0) : witnessed + 1;
    for (let at = first; at <= index; at++) display.witness(film.cuesAt(at), tickAt(at));
    witnessed = index;
  };

  const draw = () => {
    const playhead = REDUCED_MOTION.matches ? playback.state.index : playback.playhead;
    const index = Math.floor(playhead);
    const [scene, tick, progress] = [film.sceneAt(index), tickAt(index), playhead - index];
    const moment = mix(tick, frames[index + 1]?.tick ?? tick, progress);
    catchUp(index);
    if (progress === 0) display.show(scene, tick);
    else display.showBetween(scene, film.sceneAt(index + 1), progress, moment);
  };

  display.tickRate = game.tickRate;
  draw();
  return playback.subscribe(draw);
}
