// Fetches and decodes a game's sounds, each once.

import { type Asset, mediaPath } from "../scene/format";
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
    const bytes = await bytesAt(address);
    return new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes).catch(() => {
      throw new Error("it is damaged, or in a format that this browser lacks");
    });
  }
}

/** The exported page may make no request, not even for a data: URL. */
async function bytesAt(address: string): Promise<ArrayBuffer> {
  if (address.startsWith("data:")) {
    const text = atob(address.slice(address.indexOf(",") + 1));
    return Uint8Array.from(text, (character) => character.charCodeAt(0)).buffer;
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
