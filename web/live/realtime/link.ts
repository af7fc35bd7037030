// The live socket, for a player or a viewer: it stays connected, and acknowledges what comes.

import type { Match } from "../../api/types";
import type { Action } from "../../scene/format";
import { type Commands, commandsMessage } from "../../space/prediction/commands";
import { Backoff, matchRoute, socketAddress } from "../connection";
import { type Hold, type SeatState, TAKEN_OVER, type TurnMessage, turnOf } from "../seat";
import { Store } from "../store";
import {
  acknowledgement,
  actionMessage,
  PROTOCOL,
  type Snapshot,
  SnapshotDecoder,
} from "../wire/snapshot";

export interface Hello {
  type: "hello";
  protocol: number;
  game: string;
  author: string;
  game_version: string;
  /** The game whose code runs, and whose client module is served: another, if it extends one. */
  base: { name: string; author: string; version: string };
  asset_root: string;
  tick_rate: number;
  snapshot_rate: number;
}

export interface Remark {
  type: "chat";
  seat: number;
  name: string;
  text: string;
}

type Message =
  | Hello
  | Remark
  | TurnMessage
  | { type: "room"; room: Match }
  | { type: "console"; text: string }
  | { type: "asked"; asked: boolean }
  | { type: "rest"; miss: string | null }
  | { type: "refused"; reason: string }
  | { type: "done" };

export interface Listener {
  onHello(hello: Hello): void;
  onRoom(match: Match): void;
  onSnapshot(snapshot: Snapshot): void;
  onRemark(remark: Remark): void;
  /** Lines for the host: what scripts print, and warnings. */
  onConsole(text: string): void;
  /** The socket has closed. Only the match itself can say why. */
  onSilence(): void;
  /** This page and the server do not understand each other, so it will not try again. */
  onMismatch(reason: string): void;
}

interface State extends SeatState {
  /** The game wants this seat's actions. */
  asked: boolean;
}

const OTHER_PROTOCOL = 4001;
const ACKNOWLEDGE_MS = 200;
/** No turn comes to replace a refusal, so it goes by itself. */
const TROUBLE_MS = 3000;

export class Link extends Store<State> implements Hold {
  /** In bytes so far: of snapshots, and of all that was sent. */
  readonly traffic = { received: 0, sent: 0 };
  private readonly backoff = new Backoff(() => this.take());
  private socket: WebSocket | null = null;
  private decoder: SnapshotDecoder | null = null;
  private received = 0;
  private acknowledged = { count: 0, at: 0 };
  private timers = { acknowledgement: 0, trouble: 0 };
  private ready = false;
  /** The tick of the change to the level that has loaded last. */
  private level: number | null = null;
  private turnsWanted = false;

  /** With seat 0 it only watches `view`. A flowing match takes actions at any time. */
  constructor(
    private readonly id: string,
    readonly seat: number,
    readonly view: number,
    readonly flowing: boolean,
    private readonly listener: Listener,
  ) {
    const seatState = { turn: null, latestTurn: null, acted: false, trouble: null };
    super({ link: "connecting", asked: false, ...seatState });
  }

  /** Connects, and takes the seat from wherever else it is being played. */
  take(name?: string): void {
    this.close();
    const query = new URLSearchParams({ seat: String(this.view), protocol: String(PROTOCOL) });
    if (name) query.set("name", name);
    const route = `${matchRoute(this.id)}/${this.seat ? "play" : "watch"}?${query}`;
    this.socket = new WebSocket(socketAddress(route));
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }) =>
      typeof data === "string" ? this.receive(JSON.parse(data)) : this.receiveSnapshot(data);
    this.socket.onclose = (event) => this.closed(event);
  }

  close(): void {
    this.backoff.cancel();
    clearTimeout(this.timers.acknowledgement);
    if (this.socket) this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close();
    this.socket = null;
  }

  readonly declareReady = (): void => {
    this.ready = true;
    if (this.seat) this.send(JSON.stringify({ type: "ready", level: this.level }));
  };

  /** The game may be waiting for it. Of a page's first level, only its screen says so. */
  finishLevel(level: number | null): void {
    this.level = level;
    if (this.ready) this.declareReady();
  }

  /** A flowing match sends the seat's PlayerState only on request. */
  wantTurns(wanted: boolean): void {
    this.turnsWanted = wanted;
    this.send(JSON.stringify({ type: "turns", wanted }));
  }

  say(text: string): boolean {
    return this.send(JSON.stringify({ type: "chat", text }));
  }

  get canAct(): boolean {
    const { link, asked, turn, acted } = this.state;
    return link === "open" && this.ready && (this.flowing ? asked : turn !== null && !acted);
  }

  /**
   * `seen` is the tick that was on show, and `held` says that repeats will follow. Returns false if
   * the action could not be sent now.
   */
  act(action: Action, seen = 0, held = false): boolean {
    const tick = this.flowing ? seen : (this.state.turn?.tick ?? 0);
    return this.play(actionMessage(this.received, tick, action, held));
  }

  /** A predictor's numbered commands. Returns false if they could not be sent now. */
  command(commands: Commands): boolean {
    return this.play(commandsMessage(this.received, commands));
  }

  private play(message: Uint8Array<ArrayBuffer>): boolean {
    if (!this.canAct || !this.send(message)) return false;
    this.acknowledged = { count: this.received, at: performance.now() };
    if (!this.state.acted) this.update({ acted: true });
    return true;
  }

  private send(message: string | Uint8Array<ArrayBuffer>): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(message);
    this.traffic.sent += message.length;
    return true;
  }

  private receive(message: Message): void {
    if (message.type === "hello") this.greeted(message);
    else if (message.type === "room") this.listener.onRoom(message.room);
    else if (message.type === "chat") this.listener.onRemark(message);
    else if (message.type === "console") this.listener.onConsole(message.text);
    else if (message.type === "asked") this.update({ asked: message.asked });
    else if (message.type === "refused") this.refused(message.reason);
    else if (message.type === "done") this.update({ link: "done", turn: null, asked: false });
    else if (message.type === "rest" && !this.flowing) this.update({ turn: null });
    else if (message.type === "turn") {
      const turn = turnOf(message);
      this.update({ turn, latestTurn: turn, acted: this.flowing && this.state.acted });
    }
  }

  private greeted(hello: Hello): void {
    if (hello.protocol !== PROTOCOL) {
      this.giveUp(`The server speaks protocol ${hello.protocol}, and this page ${PROTOCOL}.`);
      return;
    }
    this.backoff.succeeded();
    this.decoder = new SnapshotDecoder(hello.asset_root);
    this.received = 0;
    this.acknowledged = { count: 0, at: 0 };
    if (this.ready) this.declareReady();
    if (this.turnsWanted) this.wantTurns(true);
    this.update({ link: "open", acted: false });
    this.listener.onHello(hello);
  }

  private refused(reason: string): void {
    clearTimeout(this.timers.trouble);
    this.timers.trouble = setTimeout(() => this.update({ trouble: null }), TROUBLE_MS);
    this.update({ acted: false, trouble: { kind: "refused", reason } });
  }

  private receiveSnapshot(bytes: ArrayBuffer): void {
    let snapshot: Snapshot | undefined;
    this.traffic.received += bytes.byteLength;
    try {
      snapshot = this.decoder?.decode(new Uint8Array(bytes));
    } catch (error) {
      this.giveUp(`This page cannot read what the server sends: ${(error as Error).message}.`);
    }
    if (!snapshot) return;
    this.received += 1;
    this.acknowledge();
    this.listener.onSnapshot(snapshot);
  }

  /** Arrivals drive it, as a hidden tab's timers are slowed. The timer is for the last of them. */
  private readonly acknowledge = (): void => {
    clearTimeout(this.timers.acknowledgement);
    if (this.acknowledged.count === this.received) return;
    const wait = this.acknowledged.at + ACKNOWLEDGE_MS - performance.now();
    if (wait > 0) {
      this.timers.acknowledgement = setTimeout(this.acknowledge, wait + 1);
    } else if (this.send(acknowledgement(this.received))) {
      this.acknowledged = { count: this.received, at: performance.now() };
    }
  };

  private closed({ code, reason }: CloseEvent): void {
    if (code === OTHER_PROTOCOL) {
      this.giveUp(`The server turned it away: ${reason}.`);
      return;
    }
    if (this.state.link !== "done") {
      this.update({ link: code === TAKEN_OVER ? "taken" : "lost", turn: null, asked: false });
      if (code !== TAKEN_OVER) this.backoff.schedule();
    }
    this.listener.onSilence();
  }

  private giveUp(reason: string): void {
    this.close();
    this.listener.onMismatch(reason);
  }
}
