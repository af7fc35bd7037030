// Takes all input in 3D, and gives it to the player, or else to the camera. It waits for no frame.

import type { Input } from "../../client/contract";
import type { Action } from "../../scene/format";
import type { Triple } from "../../scene/spatial";
import { turned } from "../../space/cameras/angles";
import { CAMERA_MODES, type CameraMode } from "../../space/cameras/cameras";
import type { Control } from "../../space/controls/bindings";
import { Hands } from "../../space/controls/hands";
import { Mouse } from "../../space/controls/mouse";
import type { Thumbs } from "../../space/controls/TouchControls";
import { clamp } from "../../stage/geometry";
import { fold } from "../keypad";
import type { Key, KeyUser } from "../realtime/controller";
import type { Pilot } from "../realtime/pilot";
import { hasMovement } from "../table";
import type { Space } from "./space";

/** By the keys that turn. */
const DEGREES_A_SECOND = 140;
/** A pulse that is later than this was held up, and must not throw the camera. */
const LONGEST_PULSE_MS = 500;

export class Helm implements KeyUser, Thumbs {
  /** Where the player looks. */
  aim: Triple = [0, 0, 0];
  /** How much the game's module magnifies the picture. The mouse turns so much less. */
  zoom = 1;
  /** The screen shows its stick and buttons. */
  touched = false;
  readonly hands = new Hands();
  readonly mouse = new Mouse({
    turn: (down, left) => this.uncovered && this.turn(down / this.zoom, left / this.zoom),
    press: (code) => this.uncovered && this.keyDown({ key: code, code, repeat: false }),
    release: (code) => this.keyUp({ key: code, code, repeat: false }),
    onEscape: () => this.escape(),
  });
  /** Every key that is down, by its place. */
  private readonly keys = new Map<string, Key>();
  private pulsedAt = 0;

  constructor(private readonly space: Space) {}

  /** The controls move the player, and not the camera. */
  get walking(): boolean {
    return this.space.walks && this.space.cameras.state.mode !== "free";
  }

  isDown(name: string): boolean {
    const named = ({ key, code }: Key) => fold(key) === fold(name) || fold(code) === fold(name);
    return [...this.keys.values()].some(named) || Boolean(this.pilot?.isDown(name));
  }

  keyDown({ key, code, repeat }: Key): boolean {
    const { session, bindings } = this.space;
    const control = bindings.at(code);
    if (this.pilot?.keyDown({ key, code, repeat }, session.sights.latest)) return true;
    if (repeat) return control !== undefined;
    this.keys.set(code, { key, code, repeat });
    if (this.offer({ kind: "keyDown", key, code, control: control?.name })) return true;
    if (control) this.press(code, control);
    return control !== undefined;
  }

  keyUp({ key, code, repeat }: Key): void {
    this.pilot?.keyUp({ key, code, repeat });
    if (!this.keys.delete(code)) return;
    this.release(code);
    this.offer({ kind: "keyUp", key, code, control: this.space.bindings.at(code)?.name });
  }

  releaseAll(): void {
    for (const key of [...this.keys.values()]) this.keyUp(key);
    this.pilot?.releaseAll();
    this.hands.held.clear();
    this.lean(0, 0);
  }

  lean(forward: number, side: number): void {
    this.pulse(performance.now());
    this.hands.stick = { forward, side };
    this.tell();
  }

  hold(control: Control): void {
    const input = { kind: "keyDown", key: "", code: "", control: control.name } as const;
    if (!this.offer(input)) this.press(`pad ${control.name}`, control);
  }

  letGo({ name }: Control): void {
    this.release(`pad ${name}`);
    this.offer({ kind: "keyUp", key: "", code: "", control: name });
  }

  /** As a tap of a key with these fields. */
  send(fields: Action): boolean {
    const { session, driver } = this.space;
    if (this.pilot) return this.pilot.play(fields);
    if (!driver || !session.link.canAct || session.match.paused) return false;
    driver.control({ ...this.action, ...fields }, performance.now());
    this.tell();
    return true;
  }

  face(angles: Triple): void {
    this.aim = angles;
    this.space.driver?.look(angles[0], angles[1]);
  }

  /** Tells the driver all that is held. */
  tell(): void {
    this.space.driver?.control(this.action, performance.now());
  }

  pulse(now: number): void {
    const seconds = clamp(now - this.pulsedAt, 0, LONGEST_PULSE_MS) / 1000;
    const { turn, wish } = this.hands;
    this.pulsedAt = now;
    if (turn) this.turn(0, turn * DEGREES_A_SECOND * seconds);
    if (!this.walking) this.space.cameras.fly(wish, seconds);
  }

  /** A game without movement is played as in 2D, and leaves its other keys to the camera. */
  private get pilot(): Pilot | null {
    const { game, pilot } = this.space.session;
    return hasMovement(game) ? null : pilot;
  }

  /** Returns true if the game's module keeps it. A pilot has asked that already. */
  private offer(input: Input): boolean {
    return !this.pilot && Boolean(this.space.session.instance?.input(input));
  }

  private get action(): Action {
    return this.walking ? this.hands.action : {};
  }

  private get uncovered(): boolean {
    return this.space.session.focus.state.layers.length === 0;
  }

  private turn(down: number, left: number): void {
    if (!this.walking) this.space.cameras.turn(down, left);
    else if (!this.space.session.match.paused) this.face(turned(this.aim, down, left));
  }

  private press(place: string, control: Control): void {
    const { cameras, world, walks } = this.space;
    this.pulse(performance.now());
    if (control.name === "camera") cameras.setMode(this.nextMode());
    else if (control.name === "follow" && !walks) cameras.followNext(world.scene(), 1);
    else this.hands.held.set(place, control);
    this.tell();
  }

  private release(place: string): void {
    this.pulse(performance.now());
    if (this.hands.held.delete(place)) this.tell();
  }

  /** A slip of the finger must not leave a player standing, so their key skips the free camera. */
  private nextMode(): CameraMode {
    const modes = CAMERA_MODES.filter((mode) => mode !== "free" || !this.space.walks);
    return modes[modes.indexOf(this.space.cameras.state.mode) + 1] ?? "first";
  }

  /** A browser keeps the Escape that frees the mouse to itself, so this does that key's work. */
  private escape(): void {
    const { focus } = this.space.session;
    if (!this.uncovered) focus.close("chat");
    else if (document.hasFocus()) focus.open("menu");
  }
}
