// How loud the person at this browser wants sounds to be. Every tab remembers and shares it.

import { clamp } from "../stage/geometry";

export interface LoudnessState {
  /** The slider's place, from 0 to 1. */
  readonly volume: number;
  readonly muted: boolean;
}

const STORAGE_KEY = "fray.sound";
const DEFAULT: LoudnessState = { volume: 0.8, muted: false };

class Loudness {
  /** It is replaced, never changed. */
  state = recall();

  private readonly listeners = new Set<() => void>();

  constructor() {
    addEventListener("storage", ({ key }) => {
      if (key === STORAGE_KEY) this.adopt(recall());
    });
  }

  /** The factor for every sample. Squared, the slider's steps sound about even. */
  get gain(): number {
    return this.state.muted ? 0 : this.state.volume ** 2;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set(changes: Partial<LoudnessState>): void {
    this.adopt(mend({ ...this.state, ...changes }));
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.state));
    } catch {
      // Without storage, the choice lasts as long as the page.
    }
  }

  private adopt(state: LoudnessState): void {
    this.state = state;
    for (const listener of this.listeners) listener();
  }
}

function mend({ volume, muted }: LoudnessState): LoudnessState {
  return {
    volume: Number.isFinite(volume) ? clamp(volume, 0, 1) : DEFAULT.volume,
    muted: muted === true,
  };
}

function recall(): LoudnessState {
  try {
    return mend({ ...DEFAULT, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") });
  } catch {
    return DEFAULT;
  }
}

export const loudness = new Loudness();
