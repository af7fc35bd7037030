// A match's mods, in their order.

import type { GameDetails, Match } from "../api/types";

interface Props {
  match: Match;
  game: GameDetails | undefined;
}

export function ModTags({ match, game }: Props) {
  if (match.mods.length === 0) return null;
  return (
    <ul className="mod-tags" aria-label="Mods">
      {match.mods.map((name) => {
        const mod = game?.mods.find((each) => each.name === name);
        return (
          <li key={name} className="tag mod" title={mod?.summary}>
            {mod?.title ?? name}
          </li>
        );
      })}
    </ul>
  );
}
