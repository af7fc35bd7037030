// The ways into a match: creating it, which takes its creator there, or taking an open seat.

import { request } from "../api/request";
import { signIn } from "../api/session";
import type { CreatedMatch, MatchRequest } from "../api/types";
import { keepSeatTokens, rememberedName, type SeatTokens } from "./memory";
import { navigate } from "./router";

/** Gives its id. */
export async function createMatch(wanted: MatchRequest): Promise<string> {
  const own = wanted.seats.indexOf("human") + 1;
  const names = wanted.seats.map((_, index) => (index + 1 === own && rememberedName()) || null);
  const created = await request<CreatedMatch>("POST", "/api/matches", { names, ...wanted });
  return enterMatch(created, own);
}

/** The seat `own` is the creator's. One who has none watches through a bot's token. */
export async function enterMatch({ id, seats }: CreatedMatch, own: number): Promise<string> {
  const tokens: SeatTokens = Object.fromEntries(
    seats.flatMap(({ token }, index) => (token ? [[index + 1, token]] : [])),
  );
  keepSeatTokens(id, tokens);
  const token = tokens[own] ?? Object.values(tokens)[0];
  if (token) await signIn(token);
  navigate(own ? `/m/${id}?seat=${own}` : `/m/${id}`);
  return id;
}

/** Takes an open seat, for a person or for their bot, and gives its number. */
export async function takeSeat(id: string, kind: "human" | "remote"): Promise<number> {
  const wanted = { kind, name: (kind === "human" && rememberedName()) || undefined };
  const route = `/api/matches/${id}/seats`;
  const { seat, token } = await request<{ seat: number; token: string }>("POST", route, wanted);
  keepSeatTokens(id, { [seat]: token });
  await signIn(token);
  return seat;
}
