// Play, pause, step, seek, speed and volume.

import type { Frame } from "../replay/format";
import type { Mark } from "../replay/frames";
import { type Playback, type PlaybackState, SPEEDS } from "../replay/playback";
import { SoundControl } from "../sound/SoundControl";
import { IconButton } from "./Button";
import { Timeline } from "./Timeline";

interface Props {
  playback: Playback;
  state: PlaybackState;
  frames: Frame[];
  marks: Mark[];
  hasSounds: boolean;
}

export function Transport({ playback, state, frames, marks, hasSounds }: Props) {
  const frame = frames[state.index];
  const lastTick = frames.at(-1)?.tick;
  if (!frame) return null;

  const atEnd = state.index === playback.lastIndex;
  return (
    <section className="transport" aria-label="Playback">
      <div className="transport-buttons">
        <IconButton
          icon="back"
          label="Step back"
          onClick={state.index > 0 ? () => playback.step(-1) : undefined}
        />
        <IconButton
          primary
          icon={state.playing ? "pause" : atEnd ? "again" : "play"}
          label={state.playing ? "Pause" : atEnd ? "Play again" : "Play"}
          onClick={playback.lastIndex > 0 ? () => playback.toggle() : undefined}
        />
        <IconButton
          icon="forward"
          label="Step forward"
          onClick={atEnd ? undefined : () => playback.step(1)}
        />
      </div>
      <Timeline playback={playback} index={state.index} frames={frames} marks={marks} />
      <p className="counter">
        <b style={{ minWidth: `${String(lastTick).length}ch` }}>{frame.tick}</b> / {lastTick}
      </p>
      <select
        className="speed"
        aria-label="Speed"
        title="Speed"
        value={state.speed}
        onChange={(event) => playback.setSpeed(Number(event.target.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      {hasSounds && <SoundControl />}
    </section>
  );
}
