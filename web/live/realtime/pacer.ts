// Decides when the state of a player's controls goes to the server.

/** Keeps held keys well under the server's limit on messages, however fast the game ticks. */
const SHORTEST_REPEAT_MS = 8;
const SHORTEST_MOTION_MS = 33;
/** The server may keep only a seat's latest actions, so nothing follows a press until it has run. */
const PRESS_TICKS = 2;

export class Pacer {
  private sentAt = -Infinity;
  private pressedAt = -Infinity;
  private owed: "nothing" | "motion" | "release" = "nothing";

  /** `send` sends the controls as they are. */
  constructor(
    private readonly tickMs: number,
    private readonly send: () => void,
  ) {}

  /** Call before a press changes the controls, so that two clicks never merge into one. */
  settle(): void {
    if (this.owed === "release") this.send();
    this.owed = "nothing";
  }

  /** A press has been sent, as each is, at once. */
  pressed(now: number): void {
    this.sentAt = this.pressedAt = now;
  }

  released(): void {
    this.owed = "release";
  }

  moved(): void {
    if (this.owed === "nothing") this.owed = "motion";
  }

  /** A person's action does not last, so what is `held` is sent again for each tick. */
  pulse(now: number, held: boolean): void {
    const pressIsFresh = now - this.pressedAt < PRESS_TICKS * this.tickMs;
    const repeatMs = Math.max(this.tickMs, SHORTEST_REPEAT_MS);
    const waited = now - this.sentAt;
    if (this.owed === "release") {
      if (!pressIsFresh) this.flush(now);
    } else if (held) {
      // On a steady beat, or the lateness of each pulse would add up to ticks without input.
      if (waited >= repeatMs) this.flush(now - (waited % repeatMs));
    } else if (this.owed === "motion" && !pressIsFresh) {
      if (waited >= Math.max(this.tickMs, SHORTEST_MOTION_MS)) this.flush(now);
    }
  }

  private flush(at: number): void {
    this.owed = "nothing";
    this.sentAt = at;
    this.send();
  }
}
