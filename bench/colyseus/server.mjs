// The game of bench/swarm.lua on Colyseus. It prints its address once it listens.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const TICK_MS = 50;
const SIDE = 1000;
const SPEED = 120;
const DRONES = 12;

const Mover = schema({ x: t.float32(), y: t.float32() }, "Mover");
const World = schema({ movers: t.map(Mover) }, "World");

class Swarm extends Room {
  maxClients = 4;
  seatReservationTimeout = 120;
  state = new World();
  velocities = new Map();

  add(name) {
    const heading = Math.random() * 2 * Math.PI;
    this.state.movers.set(name, new Mover({ x: Math.random() * SIDE, y: Math.random() * SIDE }));
    this.velocities.set(name, { x: SPEED * Math.cos(heading), y: SPEED * Math.sin(heading) });
  }

  onCreate() {
    for (let drone = 0; drone < DRONES; drone++) this.add(`drone${drone}`);
    this.onMessage(0, (client, { x, y }) => {
      this.velocities.set(client.sessionId, { x: x * SPEED, y: y * SPEED });
    });
    this.setTimestep((milliseconds) => this.step(milliseconds / 1000), TICK_MS);
  }

  onJoin(client) {
    this.add(client.sessionId);
  }

  step(seconds) {
    this.state.movers.forEach((mover, name) => {
      const velocity = this.velocities.get(name);
      if (mover.x < 0 || mover.x > SIDE) velocity.x = mover.x < 0 ? SPEED : -SPEED;
      if (mover.y < 0 || mover.y > SIDE) velocity.y = mover.y < 0 ? SPEED : -SPEED;
      mover.x += velocity.x * seconds;
      mover.y += velocity.y * seconds;
    });
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("swarm", Swarm);
await server.listen(0, "127.0.0.1");
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
