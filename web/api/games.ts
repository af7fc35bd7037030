// The server's games, some of which may not load.

import { useState } from "react";
import type { BrokenGame, Game, GameDetails } from "./types";
import { useResource } from "./useResource";

export function loads<T extends Game>(game: T | BrokenGame): game is T {
  return !game.error;
}

export function gameRoute(name: string): string {
  return `/api/games/${encodeURIComponent(name)}`;
}

export function useGame(name: string | undefined, refreshMs?: number) {
  const path = name === undefined ? null : gameRoute(name);
  const { value, error, reload } = useResource<GameDetails | BrokenGame>(path, refreshMs);
  return {
    game: value && loads(value) ? value : undefined,
    broken: value && !loads(value) ? value : undefined,
    error,
    reload,
  };
}

/** A game as some mods make it. Until it is `ready`, that is the last choice which loaded. */
export function useModdedGame(game: GameDetails, mods: string[], refreshMs?: number) {
  const own = JSON.stringify(mods) === JSON.stringify(game.chosen_mods);
  const path = `${gameRoute(game.name)}?${new URLSearchParams({ mods: mods.join() })}`;
  const { value, error } = useResource<GameDetails | BrokenGame>(own ? null : path, refreshMs);
  const fresh = own ? game : value && loads(value) ? value : undefined;
  const [last, setLast] = useState(game);
  if (fresh && fresh !== last) setLast(fresh);
  return { modded: fresh ?? last, ready: Boolean(fresh), problem: value?.error ?? error?.message };
}

export function useGames(refreshMs?: number) {
  const resource = useResource<(Game | BrokenGame)[]>("/api/games", refreshMs);
  const find = (name: string) => resource.value?.filter(loads).find((game) => game.name === name);
  return { ...resource, find };
}
