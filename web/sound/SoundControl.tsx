// The mute button and the volume slider.

import { useSyncExternalStore } from "react";
import { IconButton } from "../ui/Button";
import { loudness } from "./loudness";

/** Where the slider goes if it is at zero when the sound is turned on. */
const RESTORED_VOLUME = 0.5;
const SLIDING_KEYS = /^(Arrow|Page|Home|End)/;

export function SoundControl() {
  const { volume, muted } = useSyncExternalStore(loudness.subscribe, () => loudness.state);
  const silent = muted || volume === 0;
  return (
    <div className="sound-control">
      <IconButton
        icon={silent ? "muted" : "sound"}
        label={silent ? "Unmute" : "Mute"}
        onClick={() => loudness.set({ muted: !silent, volume: volume || RESTORED_VOLUME })}
      />
      <input
        type="range"
        aria-label="Volume"
        title="Volume"
        min={0}
        max={100}
        step={5}
        value={muted ? 0 : Math.round(volume * 100)}
        onChange={(event) =>
          loudness.set({ volume: event.target.valueAsNumber / 100, muted: false })
        }
        // While it has the focus, the arrows are its own, and not the game's or the viewer's.
        onKeyDown={(event) => SLIDING_KEYS.test(event.key) && event.stopPropagation()}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
    </div>
  );
}
