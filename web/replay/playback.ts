// The clock of a replay: moves a playhead over its frames, and tells whoever listens.

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** Frames a second at 1×, for a game that has no rate of its own. */
const LOCK_STEP_RATE = 4;
/** Frames a second while gliding to rest, after a step or a pause. */
const GLIDE_RATE = 7;
/** A longer wait for the screen means that the tab was hidden. That time is not played. */
const LONGEST_WAIT_SECONDS = 1;

/** What controls show. It is replaced, never changed. */
export interface PlaybackState {
  /** The frame last passed, or the one where the playhead is coming to rest. */
  readonly index: number;
  readonly playing: boolean;
  readonly speed: number;
  /** Whether it has just stopped by playing to the end. */
  readonly ranOut: boolean;
}

export class Playback {
  state: PlaybackState = { index: 0, playing: false, speed: 1, ranOut: false };
  /** In frames: 2.5 is half way from frame 2 to frame 3. */
  playhead = 0;
  readonly lastIndex: number;

  private readonly rate: number;
  private readonly listeners = new Set<() => void>();
  private request: number | null = null;

  constructor(frameCount: number, tickRate: number) {
    this.lastIndex = Math.max(frameCount - 1, 0);
    this.rate = tickRate || LOCK_STEP_RATE;
  }

  /** The listener hears every move of the playhead. Returns the way to stop listening. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** At the end, starts again. */
  play(): void {
    if (this.state.index === this.lastIndex) this.seek(0);
    this.change({ playing: this.lastIndex > 0 });
  }

  /** Lets the move under way finish, so that the picture always rests on a tick. */
  pause(): void {
    if (this.state.playing) this.change({ playing: false, index: Math.ceil(this.playhead) });
  }

  toggle(): void {
    if (this.state.playing) this.pause();
    else this.play();
  }

  /** Pauses, and glides to the next or the previous frame. */
  step(direction: 1 | -1): void {
    const index = this.clamp(this.state.index + direction);
    if (Math.abs(index - this.playhead) > 1) this.playhead = this.state.index;
    this.change({ playing: false, index });
  }

  /** Pauses, and jumps. */
  seek(index: number): void {
    this.playhead = this.clamp(index);
    this.change({ playing: false, index: this.playhead });
  }

  setSpeed(speed: number): void {
    this.change({ speed });
  }

  /** Moves one place up or down the list of speeds. */
  shiftSpeed(direction: 1 | -1): void {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.state.speed) + direction] ?? this.state.speed);
  }

  private clamp(index: number): number {
    return Math.min(Math.max(index, 0), this.lastIndex);
  }

  private change(changes: Partial<PlaybackState>): void {
    this.state = { ...this.state, ranOut: false, ...changes };
    this.announce();
  }

  private announce(): void {
    this.keepMoving();
    for (const listener of this.listeners) listener();
  }

  /** Asks for the screen's next frame, unless the playhead is at rest. */
  private keepMoving(): void {
    const resting = !this.state.playing && this.playhead === this.state.index;
    if (resting || this.request !== null) return;
    const since = performance.now();
    this.request = requestAnimationFrame(() => {
      this.request = null;
      const seconds = Math.min((performance.now() - since) / 1000, LONGEST_WAIT_SECONDS);
      if (this.state.playing) this.run(seconds);
      else this.glide(seconds);
    });
  }

  private run(seconds: number): void {
    this.playhead = this.clamp(this.playhead + seconds * this.rate * this.state.speed);
    const index = Math.floor(this.playhead);
    if (index === this.state.index && index < this.lastIndex) this.announce();
    else this.change({ index, playing: index < this.lastIndex, ranOut: index === this.lastIndex });
  }

  private glide(seconds: number): void {
    const gap = this.state.index - this.playhead;
    const reach = seconds * Math.max(GLIDE_RATE, this.rate);
    const arrives = Math.abs(gap) <= reach;
    this.playhead = arrives ? this.state.index : this.playhead + Math.sign(gap) * reach;
    this.announce();
  }
}
