// A game's rules, as its author wrote them.

import { lazy, Suspense } from "react";
import type { GameDetails } from "../api/types";
import { Loading } from "./States";

const Markdown = lazy(async () => ({ default: (await import("./Markdown")).Markdown }));

/** The heading that opens the file is the game's title, which the page already shows. */
const TITLE = /^\s*# .*/;

export function Rules({ game }: { game: GameDetails }) {
  if (!game.rules) {
    return (
      <p className="muted">
        This game has no written rules. Its author can add them as <code>rules.md</code>.
      </p>
    );
  }
  return (
    <Suspense fallback={<Loading label="Loading the rules" />}>
      <Markdown text={game.rules.replace(TITLE, "")} version={game.version} />
    </Suspense>
  );
}
