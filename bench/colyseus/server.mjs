// The game of bench/swarm.lua on Colyseus. It prints its address once it listens.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const TICK_MS = 50;
const SIDE = 1000;
const SPEED = 120;
const HASTE = 0.3;
const DRONES = 12;

const Mover = schema({ x: t.float32(), y: t.float32() }, "Mover");
const World = schema({ movers: t.map(Mover) }, "World");

class Swarm extends Room {
  maxClients = 4;
  seatReservationTimeout = 120;
  state = new World();
  bodies = new Map();
  time = 0;

  add(name, turnsAt) {
    const mover = new Mover({ x: Math.random() * SIDE, y: Math.random() * SIDE });
    this.state.movers.set(name, mover);
    this.bodies.set(name, { mover, x: 0, y: 0, turnsAt });
  }

  onCreate() {
    for (let drone = 0; drone < DRONES; drone++) this.add(`drone${drone}`, 0);
    this.onMessage(0, (client, { x, y }) => {
      const body = this.bodies.get(client.sessionId);
      body.x = x * SPEED;
      body.y = y * SPEED;
    });
    this.setTimestep((milliseconds) => this.step(milliseconds / 1000), TICK_MS);
  }

  onJoin(client) {
    this.add(client.sessionId, Infinity);
  }

  step(seconds) {
    this.time += seconds;
    for (const body of this.bodies.values()) {
      const { mover } = body;
      if (this.time >= body.turnsAt) {
        body.x = (Math.random() * SIDE - mover.x) * HASTE;
        body.y = (Math.random() * SIDE - mover.y) * HASTE;
        body.turnsAt = this.time + 0.5 + Math.random();
      }
      mover.x += body.x * seconds;
      mover.y += body.y * seconds;
    }
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("swarm", Swarm);
await server.listen(0, "127.0.0.1");
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
