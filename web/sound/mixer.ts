// Plays a game's sounds, placed around a listener.

import type { Asset, Cue } from "../scene/format";
import type { LocateAsset } from "../stage/pictures";
import { SoundBank } from "./bank";
import { loudness } from "./loudness";
import type { Listener } from "./space";
import { pageSpeakers, type Speakers } from "./speakers";
import { EASING_SECONDS, type PlayOptions, Voice } from "./voice";

type Assets = ReadonlyMap<string, Asset>;

/** One more sound than this ends the oldest. */
const MOST_VOICES = 32;
/** A sound that takes longer than this to load has missed its moment. */
const LATEST_START_MS = 250;

export class Mixer {
  private readonly bank: SoundBank;
  /** Oldest first. */
  private readonly voices = new Set<Voice>();
  private readonly lifetime = new AbortController();
  private ears: Listener | null = null;
  private master: GainNode | null = null;
  /** How often all sounds were stopped, so that one that was still loading stays silent too. */
  private stops = 0;

  constructor(
    locate: LocateAsset,
    private readonly speakers: Speakers = pageSpeakers,
  ) {
    const { signal } = this.lifetime;
    this.bank = new SoundBank(locate);
    document.addEventListener("visibilitychange", () => this.stop(), { signal });
    const forget = loudness.subscribe(() => {
      const { master } = this;
      master?.gain.setTargetAtTime(loudness.gain, master.context.currentTime, EASING_SECONDS);
    });
    signal.addEventListener("abort", forget);
  }

  get listener(): Listener | null {
    return this.ears;
  }

  /** Sounds that are playing move with it. */
  set listener(listener: Listener | null) {
    if (JSON.stringify(listener) === JSON.stringify(this.ears)) return;
    this.ears = listener;
    for (const voice of this.voices) voice.follow(listener);
  }

  /** Needs no gesture, and never rejects: a failure is one warning, and then silence. */
  async load(asset: Asset): Promise<void> {
    this.speakers();
    await this.bank.load(asset);
  }

  /** Loads the sounds that an update's cues announce, and plays those that they ask for. */
  hear(cues: readonly Cue[] | undefined, assets: Assets): void {
    for (const { type, name, data } of cues ?? []) {
      const asset = assets.get(name);
      if (type === "sound") this.play(name, assets, data ?? {});
      else if (type === "asset" && asset?.kind === "sound") this.load(asset);
    }
  }

  /** Resolves once the sound has started, or has been dropped. */
  async play(name: string, assets: Assets, options: PlayOptions = {}): Promise<void> {
    const asset = assets.get(name);
    if (asset?.kind !== "sound") {
      this.bank.report(name, "the game has not precached it");
      return;
    }
    const [asked, stops] = [performance.now(), this.stops];
    const buffer = await this.bank.load(asset);
    const timely = stops === this.stops && performance.now() - asked <= LATEST_START_MS;
    const output = timely && !document.hidden && loudness.gain > 0 ? this.output() : null;
    if (!buffer || !output) return;
    const [oldest] = this.voices;
    if (oldest && this.voices.size >= MOST_VOICES) this.end(oldest);
    const voice = new Voice(output, buffer, options, this.ears, () => this.voices.delete(voice));
    this.voices.add(voice);
  }

  stop(): void {
    this.stops += 1;
    for (const voice of this.voices) this.end(voice);
  }

  destroy(): void {
    this.stop();
    this.lifetime.abort();
  }

  private end(voice: Voice): void {
    voice.stop();
    this.voices.delete(voice);
  }

  private output(): AudioNode | null {
    const context = this.lifetime.signal.aborted ? null : this.speakers();
    if (context && !this.master) {
      this.master = new GainNode(context, { gain: loudness.gain });
      this.master.connect(context.destination);
    }
    return context && this.master;
  }
}
