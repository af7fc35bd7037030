// What this browser's cookie allows. Every component sees the same answer.

import { useSyncExternalStore } from "react";
import { request } from "./request";
import type { Session } from "./types";

let current: Session | undefined;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function publishSession(session: Session): Session {
  current = session;
  for (const listener of listeners) listener();
  return session;
}

/** The answer that was asked for as the page opened may come after that to a sign-in. */
export function beginSession(session: Session): void {
  if (!current) publishSession(session);
}

/** Undefined until the server has answered. */
export function useSession(): Session | undefined {
  return useSyncExternalStore(subscribe, () => current);
}

/** Adds what a token grants to the cookie. */
export async function signIn(token: string): Promise<Session> {
  return publishSession(await request("POST", "/api/session", { token }));
}

export async function signOut(): Promise<void> {
  await request("DELETE", "/api/session");
  publishSession(await request("GET", "/api/session"));
}
