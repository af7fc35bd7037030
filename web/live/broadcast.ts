// One view of a match, as it happens. It keeps only the latest scene, and rests while the tab is
// hidden. Each connection starts from the whole of the present, so there is never a backlog.

import type { Match, MatchResult } from "../api/types";
import type { Cue, SceneUpdate } from "../scene/format";
import { type Scene, SceneBuilder } from "../scene/scene";
import { Backoff, type Connection, matchRoute, openEvents } from "./connection";
import { Store } from "./store";

interface Frame extends SceneUpdate {
  tick: number;
  scores: number[];
  whole?: true;
}

type Message = Frame | { result: MatchResult } | { room: Match };

/** The match after `tick` steps. */
export interface Moment {
  scene: Scene;
  tick: number;
  scores: number[];
  /** The latest of those since the moment before. */
  cues: readonly Cue[];
  /** When it came, by `performance.now`. */
  arrived: number;
  /** False if the moments before it were not seen. */
  follows: boolean;
}

interface State {
  moment: Moment | null;
  result: MatchResult | null;
  lost: boolean;
}

export interface Audience {
  /** The seats or the phase have changed. */
  onRoom?(match: Match): void;
  /** The stream has ended or broken. Only the match itself can say why. */
  onSilence?(): void;
}

/** A hidden tab shows no moment for as long as it is hidden. */
const MOST_UNSEEN_CUES = 64;

export class Broadcast extends Store<State> {
  private readonly backoff = new Backoff(() => this.connect());
  private connection: Connection | null = null;
  private audience: Audience = {};
  private builder = new SceneBuilder();
  /** What has come since the screen was last refreshed, less its scene. */
  private unseen: Omit<Moment, "scene"> | null = null;

  /** Without a view, the server chooses. */
  constructor(
    private readonly id: string,
    readonly view?: number,
  ) {
    super({ moment: null, result: null, lost: false });
  }

  /** Returns the function that stops it. */
  start(audience: Audience): () => void {
    this.audience = audience;
    document.addEventListener("visibilitychange", this.followVisibility);
    this.followVisibility();
    return () => {
      document.removeEventListener("visibilitychange", this.followVisibility);
      this.disconnect();
    };
  }

  private readonly followVisibility = (): void => {
    this.disconnect();
    if (!document.hidden && !this.state.result) this.connect();
  };

  private connect(): void {
    const query = new URLSearchParams({ from: "now" });
    if (this.audience.onRoom) query.set("room", "true");
    if (this.view !== undefined) query.set("seat", String(this.view));
    this.connection = openEvents(`${matchRoute(this.id)}/events?${query}`, {
      onMessage: (message) => this.receive(message as Message),
      onClose: () => {
        this.update({ lost: true });
        this.backoff.schedule();
        this.audience.onSilence?.();
      },
    });
  }

  private disconnect(): void {
    this.backoff.cancel();
    this.connection?.close();
    this.connection = null;
  }

  private receive(message: Message): void {
    this.backoff.succeeded();
    if (this.state.lost) this.update({ lost: false });
    if ("room" in message) this.audience.onRoom?.(message.room);
    else if ("result" in message) this.finish(message.result);
    else this.advance(message);
  }

  private advance(frame: Frame): void {
    if (frame.whole) this.builder = new SceneBuilder();
    this.builder.apply(frame);
    if (!this.unseen) requestAnimationFrame(this.publish);
    const follows = !frame.whole && (this.unseen?.follows ?? true);
    const earlier = this.unseen?.cues.slice(-MOST_UNSEEN_CUES) ?? [];
    const cues = [...earlier, ...(frame.cues ?? [])];
    this.unseen = {
      tick: frame.tick,
      scores: frame.scores,
      cues,
      arrived: performance.now(),
      follows,
    };
  }

  private readonly publish = (): void => {
    if (this.unseen) this.update({ moment: { ...this.unseen, scene: this.builder.snapshot() } });
    this.unseen = null;
  };

  private finish(result: MatchResult): void {
    this.disconnect();
    this.publish();
    this.update({ result });
    this.audience.onSilence?.();
  }
}
