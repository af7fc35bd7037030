// A match as this browser knows it: its route says what is the caller's, and its room the news.

import { useEffect, useState } from "react";
import type { Match } from "../api/types";
import { useResource } from "../api/useResource";
import { matchRoute } from "./connection";

/** A room does not announce viewers as they come and go. */
const RECOUNT_MS = 15_000;

export function useMatch(id: string) {
  const { value: fetched, error, reload } = useResource<Match>(matchRoute(id));
  const [room, onRoom] = useState<Match | null>(null);
  const live = fetched !== undefined && !fetched.result;
  const viewers = fetched?.viewers;

  useEffect(() => onRoom((old) => old && { ...old, viewers }), [viewers]);
  useEffect(() => {
    if (!live) return;
    const timer = setInterval(() => document.hidden || reload(), RECOUNT_MS);
    return () => clearInterval(timer);
  }, [live, reload]);

  const match = fetched && (live ? { ...fetched, ...room } : { ...room, ...fetched });
  return { match, error, reload, onRoom };
}
