// A replay's scenes, cues and actions at any frame, whether it holds them as JSON or packed.

import type { Cue, SceneUpdate } from "../scene/format";
import type { Scene } from "../scene/scene";
import { Track } from "../scene/track";
import type { LocateAsset } from "../stage/pictures";
import { Chapters, PackedFilm } from "./chapters";
import type { Frame, Replay } from "./format";

/** One view of a match. */
export interface Film {
  /** The last scene, for an index beyond it. */
  sceneAt(index: number): Scene;
  cuesAt(index: number): readonly Cue[];
}

/** What has been made of a replay, which all that show it share. */
export class Footage {
  readonly locateAsset: LocateAsset;
  private readonly chapters: Chapters | null;
  private readonly films = new Map<number, Film>();

  constructor(readonly replay: Replay) {
    const { assets, packed, views = [] } = replay;
    this.locateAsset = (path) => (Object.hasOwn(assets, path) ? assets[path] : undefined);
    this.chapters = packed ? new Chapters(packed, views.length) : null;
  }

  /** Whether any view has one. Packed frames are not opened to find out. */
  get hasSounds(): boolean {
    const { packed, streams } = this.replay;
    if (packed) return packed.cues.some((cue) => cue.type === "asset" && cue.data.kind === "sound");
    return streams.some((updates) =>
      updates.some(({ cues }) => cues?.some(({ type }) => type === "sound")),
    );
  }

  /** All that the first view has named by the end. */
  get assets(): Scene["assets"] {
    return this.chapters?.assets ?? this.filmOf(0).sceneAt(this.replay.frames.length).assets;
  }

  filmOf(view: number): Film {
    const { streams, streamOf, views = [] } = this.replay;
    const stream = this.chapters ? Math.max(views.indexOf(view), 0) : (streamOf[view] ?? 0);
    const film =
      this.films.get(stream) ??
      (this.chapters ? new PackedFilm(this.chapters, stream) : plainFilm(streams[stream] ?? []));
    this.films.set(stream, film);
    return film;
  }

  /** With its actions, which a packed replay keeps apart. */
  frameAt(index: number): Frame | undefined {
    const frame = this.replay.frames[index];
    return frame && this.chapters ? { ...frame, actions: this.chapters.actionsAt(index) } : frame;
  }
}

/** The cues of the frames after one, up to and including another. */
export function cuesBetween(film: Film, after: number, last: number): Cue[] {
  return Array.from({ length: last - after }, (_, step) => film.cuesAt(after + 1 + step)).flat();
}

function plainFilm(updates: readonly SceneUpdate[]): Film {
  const track = new Track(updates);
  return {
    sceneAt: (index) => track.sceneAt(index),
    cuesAt: (index) => updates[index]?.cues ?? [],
  };
}
