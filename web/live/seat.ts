// A person's hold on a seat: the play WebSocket, whose messages are in docs/playing.md.

import type { Action } from "../scene/format";
import { Backoff, matchRoute, openSocket, type Socket } from "./connection";
import { Store } from "./store";

export interface TurnMessage {
  type: "turn";
  tick: number;
  time_ms: number;
  state: Action;
  legal: Action[] | null;
}

type Message =
  | TurnMessage
  | { type: "rest"; tick: number; miss: string | null }
  | { type: "refused"; reason: string }
  | { type: "done" };

export interface Turn {
  tick: number;
  /** By `performance.now`. Null if there is no limit. */
  deadline: number | null;
  state: Record<string, unknown>;
  legal: Action[] | null;
}

export interface SeatState {
  /** A seat that is `taken` is being played somewhere else. */
  link: "connecting" | "open" | "lost" | "taken" | "done";
  /** The open turn. In a flowing match, one stays open until the next comes. */
  turn: Turn | null;
  /** Open or not. */
  latestTurn: Turn | null;
  /** An action has gone to the server: in this turn or, in a flowing match, at all. */
  acted: boolean;
  /** Why the latest action was not taken, or the latest turn was missed. */
  trouble: { kind: "refused" | "missed"; reason: string } | null;
}

/** What the page needs of a seat, whichever socket holds it. */
export interface Hold extends Store<SeatState> {
  /** 0 for someone who only watches. */
  readonly seat: number;
  readonly flowing: boolean;
  readonly canAct: boolean;
  take(name?: string): void;
  act(action: Action, seen?: number): boolean;
  readonly declareReady: () => void;
}

export const TAKEN_OVER = 4000;

export function turnOf({ tick, time_ms, state, legal }: TurnMessage): Turn {
  return { tick, deadline: time_ms > 0 ? performance.now() + time_ms : null, state, legal };
}

export class SeatHold extends Store<SeatState> implements Hold {
  private readonly backoff = new Backoff(() => this.take());
  private socket: Socket | null = null;
  private ready = false;
  private onSilence = () => {};

  /**
   * A flowing match, which has a steady beat, takes actions at any time. A spectator's hold has
   * seat 0 and is never started, so it never has a turn.
   */
  constructor(
    private readonly id: string,
    readonly seat: number,
    readonly flowing: boolean,
  ) {
    super({ link: "connecting", turn: null, latestTurn: null, acted: false, trouble: null });
  }

  /** `onSilence` hears that the server has closed the socket. Returns the function that stops it. */
  start(onSilence: () => void): () => void {
    this.onSilence = onSilence;
    document.addEventListener("visibilitychange", this.readyIfHidden);
    this.readyIfHidden();
    this.take();
    return () => {
      document.removeEventListener("visibilitychange", this.readyIfHidden);
      this.backoff.cancel();
      this.socket?.close();
    };
  }

  /** Takes the seat from wherever else it is being played. A name counts until the match loads. */
  take(name?: string): void {
    const query = `seat=${this.seat}${name ? `&name=${encodeURIComponent(name)}` : ""}`;
    this.backoff.cancel();
    this.socket?.close();
    this.socket = openSocket(
      `${matchRoute(this.id)}/play?${query}`,
      {
        onMessage: (message) => this.receive(message as Message),
        onClose: (code) => this.closed(code),
      },
      () => this.opened(),
    );
  }

  /** Call when the first scene has been drawn. */
  readonly declareReady = (): void => {
    if (!this.ready) this.socket?.send({ type: "ready" });
    this.ready = true;
  };

  get canAct(): boolean {
    const { turn, acted } = this.state;
    return turn !== null && (this.flowing || !acted);
  }

  /** `seen` is the tick on show. Returns false if the action could not be sent now. */
  act(action: Action, seen?: number): boolean {
    const { turn } = this.state;
    if (!turn || !this.canAct) return false;
    const tick = this.flowing ? (seen ?? turn.tick) : turn.tick;
    if (!this.socket?.send({ type: "action", tick, action })) return false;
    this.update({ acted: true, trouble: null });
    return true;
  }

  /** A hidden tab draws nothing, and must not keep the others waiting for that. */
  private readonly readyIfHidden = (): void => {
    if (document.hidden) this.declareReady();
  };

  private opened(): void {
    this.backoff.succeeded();
    if (this.ready) this.socket?.send({ type: "ready" });
    this.update({ link: "open", acted: false });
  }

  private receive(message: Message): void {
    if (message.type === "turn") {
      const turn = turnOf(message);
      this.update({ turn, latestTurn: turn, acted: this.flowing && this.state.acted });
    } else if (message.type === "rest") {
      const trouble = message.miss ? ({ kind: "missed", reason: message.miss } as const) : null;
      this.update({ turn: this.flowing ? this.state.turn : null, trouble });
    } else if (message.type === "refused") {
      this.update({ acted: false, trouble: { kind: "refused", reason: message.reason } });
    } else {
      this.update({ link: "done", turn: null });
    }
  }

  private closed(code: number | undefined): void {
    if (this.state.link !== "done") {
      this.update({ link: code === TAKEN_OVER ? "taken" : "lost", turn: null });
      if (code !== TAKEN_OVER) this.backoff.schedule();
    }
    this.onSilence();
  }
}
