// What the browser remembers between visits: the person's name, and their tokens.

/** By seat, from 1. */
export type SeatTokens = Record<number, string>;

export const LONGEST_NAME = 32;

const NAME = "fray.name";
const TOKENS = "fray.tokens";
const OWN_TOKEN = "fray.token";
const REMEMBERED_MATCHES = 50;

/** Stands in for storage that is turned off or full, until the page is closed. */
const unsaved = new Map<string, unknown>();

export function read(key: string): unknown {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function write(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Empty until one is given. */
export function rememberedName(): string {
  const name = read(NAME);
  return typeof name === "string" ? name : "";
}

export function rememberName(name: string): void {
  write(NAME, name.trim());
}

function tokensByMatch(): Map<string, SeatTokens> {
  const entries = read(TOKENS);
  return new Map(
    Array.isArray(entries) ? entries.filter(Array.isArray).map(([id, tokens]) => [id, tokens]) : [],
  );
}

export function seatTokens(match: string): SeatTokens {
  return tokensByMatch().get(match) ?? {};
}

/** Adds to those already kept. The oldest match's are forgotten when there are too many. */
export function keepSeatTokens(match: string, tokens: SeatTokens): void {
  const all = tokensByMatch().set(match, { ...seatTokens(match), ...tokens });
  write(TOKENS, [...all].slice(-REMEMBERED_MATCHES));
}

export function forgetSeatTokens(): void {
  write(TOKENS, []);
}

/** A participant's token is kept only for this tab, as a classroom's machines are shared. */
export function keepOwnToken(token: string | null): void {
  try {
    sessionStorage.setItem(OWN_TOKEN, token ?? "");
  } catch {
    // Its page then asks for it.
  }
}

export function keptOwnToken(participant: number): string | null {
  try {
    const token = sessionStorage.getItem(OWN_TOKEN);
    return token?.startsWith(`PARTICIPANT-${participant}-`) ? token : null;
  } catch {
    return null;
  }
}
