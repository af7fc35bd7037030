// The worker thread that holds a call's HTTP/2 stream, as the bot's own thread blocks.

import type { Server } from "./server.ts";

export interface Order {
  server: Server;
  headers: Record<string, string>;
  /** The wait for a connection, before a ping, and for the ping's answer. */
  silenceMs: number;
  /** Takes bytes to write, and gives reports. */
  port: MessagePort;
  /** Counts the reports. */
  bell: Int32Array;
}

export type Headers = Record<string, string | undefined>;

export type Report =
  | { kind: "head" | "trailers"; headers: Headers }
  | { kind: "data"; bytes: Uint8Array }
  | { kind: "untrusted" | "unreachable" | "closed" };

interface Stream {
  on(event: "response" | "trailers", listener: (headers: Headers) => void): void;
  on(event: "data", listener: (bytes: Uint8Array) => void): void;
  on(event: "error" | "end" | "close", listener: () => void): void;
  write(bytes: Uint8Array): void;
}

interface Fault {
  code?: string;
  syscall?: string;
  /** One for each address that was tried. */
  errors?: Fault[];
}

interface Session {
  on(event: "remoteSettings" | "close", listener: () => void): void;
  on(event: "error", listener: (error: Fault) => void): void;
  request(headers: Headers): Stream;
  ping(answered: () => void): void;
}

interface Http2 {
  connect(origin: string, options: object): Session;
}

declare const process: { on(event: "uncaughtException", listener: () => void): void };

/**
 * The worker runs this function's text, as a bundled bot has no file of the SDK to give it. So it
 * uses only Node's globals, and names no function, which a bundler might wrap in a helper.
 */
export function relay(http2: Http2, { server, headers, silenceMs, port, bell }: Order): void {
  const bot = {
    tell(report: Report) {
      port.postMessage(report);
      Atomics.add(bell, 0, 1);
      Atomics.notify(bell, 0);
    },
  };
  process.on("uncaughtException", () => bot.tell({ kind: "closed" })); // Else it waits for ever.
  const session = http2.connect(`${server.isSecure ? "https" : "http"}://${server.address}`, {
    ca: server.pin?.pem,
    autoSelectFamily: true, // Node 18 would try only ::1 for localhost.
    rejectUnauthorized: true, // Whatever the environment says.
    ...(server.pin?.name ? { servername: server.pin.name } : {}),
  });
  session.on("error", ({ code = "", syscall = "", errors }) => {
    if (/CERT|UNABLE_TO|INVALID_(CA|PURPOSE)/.test(code)) bot.tell({ kind: "untrusted" });
    else if (errors || /connect|getaddrinfo/.test(syscall)) bot.tell({ kind: "unreachable" });
    else bot.tell({ kind: "closed" });
  });
  session.on("close", () => bot.tell({ kind: "closed" }));

  // By now the certificate has been checked, and the other end speaks HTTP/2.
  let stream: Stream | undefined;
  session.on("remoteSettings", () => {
    if (stream) return;
    stream = session.request(headers);
    stream.on("response", (head) => bot.tell({ kind: "head", headers: head }));
    stream.on("data", (bytes) => bot.tell({ kind: "data", bytes: new Uint8Array(bytes) }));
    const trailers: Headers = {};
    stream.on("trailers", (last) => Object.assign(trailers, last));
    stream.on("end", () => bot.tell({ kind: "trailers", headers: trailers }));
    stream.on("error", () => bot.tell({ kind: "closed" }));
    stream.on("close", () => bot.tell({ kind: "closed" }));
    port.addEventListener("message", ({ data }) => stream?.write(data));
  });

  let isAnswered = true;
  setInterval(() => {
    if (!stream || !isAnswered) return bot.tell({ kind: stream ? "closed" : "unreachable" });
    isAnswered = false;
    session.ping(() => {
      isAnswered = true;
    });
  }, silenceMs);
}
