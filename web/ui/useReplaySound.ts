// Plays the sounds of a replay's frames as the playhead runs over them.

import { type RefObject, useEffect, useMemo, useState } from "react";
import { cuesBetween, type Film, type Footage } from "../replay/film";
import type { Playback } from "../replay/playback";
import type { Scene } from "../scene/scene";
import { spatialLevelOf } from "../scene/spatial";
import { Mixer } from "../sound/mixer";
import { type Listener, listenerAt, listenerOf } from "../sound/space";
import type { Eye } from "../space/eye";
import { cameraOf } from "../stage/camera";
import { shownArea } from "../stage/viewport";

/** Any faster, and sounds would only be noise. */
const FASTEST_HEARD = 2;

/** Returns whether any view of the replay has a sound. A 3D scene is heard from `eye`. */
export function useReplaySound(
  footage: Footage,
  playback: Playback,
  view: number,
  eye: RefObject<Eye | null>,
): boolean {
  const hasSounds = useMemo(() => footage.hasSounds, [footage]);

  // It outlasts a change of view, which would otherwise decode every sound again.
  const [mixer, setMixer] = useState<Mixer | null>(null);

  useEffect(() => {
    const made = hasSounds ? new Mixer(footage.locateAsset) : null;
    for (const asset of made ? footage.assets.values() : []) {
      if (asset.kind === "sound") made?.load(asset);
    }
    setMixer(made);
    return () => made?.destroy();
  }, [hasSounds, footage]);

  useEffect(() => {
    if (!mixer) return;
    const forget = follow(playback, footage.filmOf(view), mixer, eye);
    return () => {
      forget();
      mixer.stop();
    };
  }, [mixer, footage, view, playback, eye]);

  return hasSounds;
}

function follow(playback: Playback, film: Film, mixer: Mixer, eye: RefObject<Eye | null>) {
  let before = playback.state;
  return playback.subscribe(() => {
    const { index, playing, speed, ranOut } = playback.state;
    const starts = playing && !before.playing && index === 0;
    const runs = before.playing && (playing || ranOut);
    const after = starts ? -1 : before.index;
    if ((starts || runs) && index > after && speed <= FASTEST_HEARD) {
      const sounds = cuesBetween(film, after, index).filter(({ type }) => type === "sound");
      const scene = film.sceneAt(index);
      mixer.listener = listenerIn(scene, eye.current);
      mixer.hear(sounds, scene.assets);
    } else if (!playing && !ranOut) {
      mixer.stop();
    }
    before = playback.state;
  });
}

function listenerIn(scene: Scene, eye: Eye | null): Listener | null {
  if (spatialLevelOf(scene) !== undefined) return eye && listenerAt(eye);
  const [origin, extent] = shownArea(scene.grid, scene.items);
  return listenerOf(cameraOf(scene)?.position ?? origin, extent);
}
