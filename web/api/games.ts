// The server's games, some of which may not load.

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

export function useGames(refreshMs?: number) {
  const resource = useResource<(Game | BrokenGame)[]>("/api/games", refreshMs);
  const find = (name: string) => resource.value?.filter(loads).find((game) => game.name === name);
  return { ...resource, find };
}
