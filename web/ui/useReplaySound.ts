// Plays the sounds of a replay's frames as the playhead runs over them.

import { useEffect, useMemo } from "react";
import type { Replay } from "../replay/format";
import type { Playback } from "../replay/playback";
import type { SceneUpdate } from "../scene/format";
import type { Scene } from "../scene/scene";
import { Track } from "../scene/track";
import { Mixer } from "../sound/mixer";
import { type Listener, listenerOf } from "../sound/space";
import { cameraOf } from "../stage/camera";
import { shownArea } from "../stage/viewport";

/** Any faster, and sounds would only be noise. */
const FASTEST_HEARD = 2;

const soundsOf = ({ cues = [] }: SceneUpdate) => cues.filter((cue) => cue.type === "sound");
const hasSounds = (updates: SceneUpdate[]) => updates.some((update) => soundsOf(update).length > 0);

/** Returns whether any view of the replay has a sound. */
export function useReplaySound(replay: Replay, playback: Playback, view: number): boolean {
  const { assets, streams, streamOf } = replay;
  const updates = streams[streamOf[view] ?? 0];

  useEffect(() => {
    if (!updates || !hasSounds(updates)) return;
    const mixer = new Mixer((path) => (Object.hasOwn(assets, path) ? assets[path] : undefined));
    const forget = follow(playback, updates, mixer);
    return () => {
      forget();
      mixer.destroy();
    };
  }, [assets, updates, playback]);

  return useMemo(() => streams.some(hasSounds), [streams]);
}

function follow(playback: Playback, updates: SceneUpdate[], mixer: Mixer): () => void {
  const track = new Track(updates);
  const { assets } = track.sceneAt(updates.length - 1);
  for (const asset of assets.values()) {
    if (asset.kind === "sound") mixer.load(asset);
  }
  let before = playback.state;
  return playback.subscribe(() => {
    const { index, playing, speed, ranOut } = playback.state;
    const starts = playing && !before.playing && index === 0;
    const runs = before.playing && (playing || ranOut);
    const passed = updates.slice(starts ? 0 : before.index + 1, index + 1);
    if ((starts || runs) && passed.length > 0 && speed <= FASTEST_HEARD) {
      mixer.listener = listenerIn(track.sceneAt(index));
      mixer.hear(passed.flatMap(soundsOf), assets);
    } else if (!playing && !ranOut) {
      mixer.stop();
    }
    before = playback.state;
  });
}

function listenerIn(scene: Scene): Listener {
  const [origin, extent] = shownArea(scene.grid, scene.items);
  return listenerOf(cameraOf(scene)?.position ?? origin, extent);
}
