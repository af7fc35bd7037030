// One sound while it plays.

import type { Place } from "../scene/format";
import { clamp } from "../stage/geometry";
import { type Listener, place } from "./space";

export interface PlayOptions {
  position?: Place | undefined;
  /** A factor, 1 by default. */
  volume?: number | undefined;
  /** A factor on its speed, 1 by default: 2 is an octave higher. */
  pitch?: number | undefined;
}

const LOUDEST = 4;
const [LOWEST_PITCH, HIGHEST_PITCH] = [1 / 16, 16];
/** A level that jumps is heard as a click, so each change takes a few times this long. */
export const EASING_SECONDS = 0.005;

export class Voice {
  private readonly source: AudioBufferSourceNode;
  private readonly level: GainNode;
  private readonly panner: StereoPannerNode;

  constructor(
    output: AudioNode,
    buffer: AudioBuffer,
    private readonly options: PlayOptions,
    listener: Listener | null,
    onEnd: () => void,
  ) {
    const { context } = output;
    const playbackRate = factor(options.pitch, LOWEST_PITCH, HIGHEST_PITCH);
    const { gain, pan } = this.heardBy(listener);
    this.source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    this.level = new GainNode(context, { gain });
    this.panner = new StereoPannerNode(context, { pan });
    this.source.connect(this.level).connect(this.panner).connect(output);
    this.source.onended = () => {
      this.panner.disconnect();
      onEnd();
    };
    this.source.start();
  }

  follow(listener: Listener | null): void {
    const { gain, pan } = this.heardBy(listener);
    const now = this.source.context.currentTime;
    this.level.gain.setTargetAtTime(gain, now, EASING_SECONDS);
    this.panner.pan.setTargetAtTime(pan, now, EASING_SECONDS);
  }

  stop(): void {
    const now = this.source.context.currentTime;
    this.level.gain.setTargetAtTime(0, now, EASING_SECONDS);
    this.source.stop(now + 6 * EASING_SECONDS);
  }

  private heardBy(listener: Listener | null) {
    const { gain, pan } = place(listener, this.options.position);
    return { gain: gain * factor(this.options.volume, 0, LOUDEST), pan };
  }
}

function factor(given: number | undefined, least: number, most: number): number {
  return given !== undefined && Number.isFinite(given) ? clamp(given, least, most) : 1;
}
