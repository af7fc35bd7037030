// One gRPC call of `Play`, on a connection of its own.

import { GAME_NAME, SCHEMA_FINGERPRINT } from "./codec.ts";
import { HEADER_SIZE } from "./encode.ts";
import { allocate, type Bytes, fail, load } from "./node.ts";
import { type Headers, type Order, type Report, relay } from "./relay.ts";
import { distrust, type Server } from "./server.ts";

interface Worker {
  unref(): void;
  terminate(): unknown;
}

interface Threads {
  Worker: new (source: string, options: object) => Worker;
  receiveMessageOnPort(port: MessagePort): { message: Report } | undefined;
}

const SILENCE_MS = 10_000;
const MAX_TURN_SIZE = 64 << 20;

// gRPC's statuses.
const HUNG_UP = ["0", "1", "14"]; // OK, before the last turn; CANCELLED; UNAVAILABLE.
const ABORTED = "10";
const UNIMPLEMENTED = "12";
const UNAUTHENTICATED = "16";

/** A failure that may pass, and so is worth another call in mid-match. Any other ends the bot. */
export class LinkError extends Error {}

function decodeWords(text: string): string {
  try {
    return decodeURIComponent(text).replace(/\.$/, "");
  } catch {
    return text;
  }
}

/** Opening it takes the seat. */
export class Call {
  private readonly threads = load<Threads>("node:worker_threads");
  private readonly bell = new Int32Array(new SharedArrayBuffer(4));
  private readonly server: Server;
  private readonly port: MessagePort;
  private readonly worker: Worker;
  private hasHead = false;
  private unread: Uint8Array = new Uint8Array();

  constructor(server: Server) {
    const { port1, port2 } = new MessageChannel();
    const headers = {
      ":method": "POST",
      ":path": `/fray.${GAME_NAME.replaceAll("-", "_")}.Game/Play`,
      "content-type": "application/grpc",
      te: "trailers",
      authorization: `Bearer ${server.token}`,
      "fray-schema": SCHEMA_FINGERPRINT,
      "fray-strict": "1",
      "fray-match": server.match ?? "",
    };
    const order: Order = { server, headers, silenceMs: SILENCE_MS, port: port2, bell: this.bell };
    const source = `(${relay})(require("node:http2"), require("node:worker_threads").workerData)`;
    const options = { eval: true, execArgv: [], workerData: order, transferList: [port2] };
    this.server = server;
    this.port = port1;
    this.worker = new this.threads.Worker(source, options);
    this.worker.unref();
  }

  /** The number of the seat that the server has given, and whether its match has ended. */
  awaitSeat(): [seat: string, hasEnded: boolean] {
    const report = this.awaitReport();
    const seat = report.kind === "head" && report.headers["fray-seat"];
    if (!seat) throw this.explain(report);
    this.hasHead = true;
    this.server.match = report.headers["fray-match"];
    return [seat, "fray-ended" in report.headers];
  }

  /** Fills in the header, for which the message has left room. */
  send(bytes: Bytes, size: number): void {
    bytes[0] = 0;
    bytes.writeUInt32BE(size - HEADER_SIZE, 1);
    this.port.postMessage(new Uint8Array(bytes.subarray(0, size)));
  }

  receive(): Bytes {
    const size = this.read(HEADER_SIZE).readUInt32BE(1);
    if (size > MAX_TURN_SIZE) throw this.foreign();
    return this.read(size);
  }

  close(): void {
    this.worker.terminate();
  }

  private read(size: number): Bytes {
    const bytes = allocate(size);
    for (let filled = 0; filled < size; ) {
      if (this.unread.length === 0) {
        const report = this.awaitReport();
        if (report.kind !== "data") throw this.explain(report);
        this.unread = report.bytes;
      }
      const part = this.unread.subarray(0, size - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.unread = this.unread.subarray(part.length);
    }
    return bytes;
  }

  private awaitReport(): Report {
    for (;;) {
      const rung = Atomics.load(this.bell, 0);
      const received = this.threads.receiveMessageOnPort(this.port);
      if (received) return received.message;
      Atomics.wait(this.bell, 0, rung);
    }
  }

  private explain(report: Report): LinkError {
    const { address } = this.server;
    if (report.kind === "untrusted") fail(distrust(this.server));
    if (report.kind === "unreachable") {
      return new LinkError(`Nothing answers at ${address}: check SERVER_NAME and the server.`);
    }
    return this.explainStatus("headers" in report ? report.headers : {});
  }

  private explainStatus(headers: Headers): LinkError {
    const { address } = this.server;
    const status = headers["grpc-status"] ?? (this.hasHead ? "0" : UNIMPLEMENTED);
    const words = decodeWords(headers["grpc-message"] ?? "");
    if (status === UNIMPLEMENTED) return this.foreign();
    if (HUNG_UP.includes(status)) {
      return new LinkError(`The server at ${address} hung up: try again.`);
    }
    if (status === ABORTED) fail(`This bot has lost its seat: ${words}.`);
    const refused = status === UNAUTHENTICATED ? "FRAY_TOKEN" : "this bot";
    return fail(`The server at ${address} refused ${refused}: ${words}.`);
  }

  private foreign(): LinkError {
    const { address } = this.server;
    return new LinkError(`What answers at ${address} is not a Fray server: check SERVER_NAME.`);
  }
}
