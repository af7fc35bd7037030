// Starts a match against house bots, in one click.

import { useSession } from "../api/session";
import type { Game } from "../api/types";
import { useTask } from "../api/useTask";
import { SEATINGS } from "../app/seating";
import { startMatch } from "../client/start";
import { Icon } from "../ui/Icon";
import { SignInLink } from "./SignInLink";
import { Problem } from "./States";

export function PlayButton({ game, large }: { game: Game; large?: boolean }) {
  const session = useSession();
  const { run, busy, error } = useTask();
  const className = large ? "button primary large" : "button primary";

  if (session && !session.can_create) {
    return (
      <SignInLink className={large ? className : "button"}>
        <Icon name="lock" />
        Sign in to play
      </SignInLink>
    );
  }
  const play = () => startMatch(game, { game: game.name, seats: SEATINGS.house(game) }, true);
  return (
    <>
      <button type="button" className={className} aria-disabled={busy} onClick={() => run(play)}>
        {busy ? <span className="spinner" /> : <Icon name="play" />}
        <span className="name">
          Play<span className={large ? undefined : "unseen"}> {game.title}</span>
        </span>
      </button>
      <Problem>{error}</Problem>
    </>
  );
}
