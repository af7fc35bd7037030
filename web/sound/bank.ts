// Fetches and decodes a game's sounds, each once.

import { type Asset, mediaPath } from "../scene/format";
import { loadBytes } from "../sprites/media";
import type { LocateAsset } from "../stage/pictures";

const SAMPLE_RATE = 48_000;

export class SoundBank {
  private readonly sounds = new Map<string, Promise<AudioBuffer | null>>();
  private readonly reported = new Set<string>();

  constructor(private readonly locate: LocateAsset) {}

  /** Null for a sound that is missing or broken, which is reported once. */
  load(asset: Asset): Promise<AudioBuffer | null> {
    const sound =
      this.sounds.get(asset.name) ??
      this.decode(asset).catch((cause: unknown) => {
        this.report(asset.name, cause instanceof Error ? cause.message : String(cause));
        return null;
      });
    this.sounds.set(asset.name, sound);
    return sound;
  }

  report(name: string, reason: string): void {
    if (!this.reported.has(name)) console.warn(`The sound ${name} cannot be played: ${reason}.`);
    this.reported.add(name);
  }

  /** An offline context decodes before any gesture, and its buffers play in any other. */
  private async decode(asset: Asset): Promise<AudioBuffer> {
    const [file] = asset.media;
    const address = file === undefined ? undefined : this.locate(mediaPath(asset, file));
    if (!address) throw new Error("the file is missing");
    const { buffer } = await loadBytes(address);
    return new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(buffer).catch(() => {
      throw new Error("it is damaged, or in a format that this browser lacks");
    });
  }
}
