// What the stream and the seat have in common: ways to reach the server, and patience with it.

export interface Receiver {
  onMessage(message: unknown): void;
  /** The code is a WebSocket's. It is not called for a connection that was closed from here. */
  onClose(code?: number): void;
}

export interface Connection {
  close(): void;
}

export interface Socket extends Connection {
  /** Returns false if the socket is not open. */
  send(message: object): boolean;
}

export function matchRoute(id: string): string {
  return `/api/matches/${encodeURIComponent(id)}`;
}

export function socketAddress(path: string): string {
  return location.origin.replace(/^http/, "ws") + path;
}

/** A scene may name only what the server's route for assets gives. */
export function locateAsset(assetPath: string): string | undefined {
  return assetPath.startsWith("/assets/") ? assetPath : undefined;
}

export function openSocket(path: string, receiver: Receiver, onOpen?: () => void): Socket {
  const socket = new WebSocket(socketAddress(path));
  socket.onopen = onOpen ?? null;
  socket.onmessage = (event) => receiver.onMessage(JSON.parse(event.data));
  socket.onclose = (event) => receiver.onClose(event.code);
  return {
    send(message) {
      const open = socket.readyState === WebSocket.OPEN;
      if (open) socket.send(JSON.stringify(message));
      return open;
    },
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** A browser gives a host six HTTP/1.1 connections for all its tabs, but WebSockets are extra. */
export function openEvents(path: string, receiver: Receiver): Connection {
  if (!cameMultiplexed()) return openSocket(path, receiver);
  const source = new EventSource(path);
  source.onmessage = (event) => receiver.onMessage(JSON.parse(event.data));
  source.addEventListener("room", (event) => receiver.onMessage({ room: JSON.parse(event.data) }));
  source.onerror = () => {
    source.close();
    receiver.onClose();
  };
  return source;
}

/** The page itself cannot tell: whatever comes out of the cache has no protocol. */
function cameMultiplexed(): boolean {
  const fetched = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  return fetched.some(({ nextHopProtocol }) => /^h[23]/.test(nextHopProtocol));
}

const FIRST_DELAY_MS = 400;
const LONGEST_DELAY_MS = 8000;

/** Tries again later and later, or at once when the network comes back. */
export class Backoff {
  private delay = FIRST_DELAY_MS;
  private timer = 0;

  constructor(private readonly attempt: () => void) {}

  schedule(): void {
    // At random, so that a server's viewers do not all come back at the same moment.
    this.timer = setTimeout(this.retry, this.delay * (0.5 + Math.random() / 2));
    this.delay = Math.min(this.delay * 2, LONGEST_DELAY_MS);
    addEventListener("online", this.retry);
  }

  succeeded(): void {
    this.delay = FIRST_DELAY_MS;
  }

  cancel(): void {
    clearTimeout(this.timer);
    removeEventListener("online", this.retry);
  }

  private readonly retry = (): void => {
    this.cancel();
    this.attempt();
  };
}
