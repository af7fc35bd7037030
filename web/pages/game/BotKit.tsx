// What it takes to write a bot for a game: the starters, and the messages that a bot exchanges.

import { useSession } from "../../api/session";
import type { Game } from "../../api/types";
import { Download } from "../../parts/Download";
import { LANGUAGES, sdkRoute } from "../../parts/languages";
import { SignInLink } from "../../parts/SignInLink";
import { Messages } from "./Messages";

const KITS = [...LANGUAGES, { id: "proto", name: "Plain gRPC" }];

export function BotKit({ game }: { game: Game }) {
  const session = useSession();
  return (
    <section className="bot-kit" aria-label="Write a bot">
      <h2 className="title">Write a bot</h2>
      <p className="lead">
        Each starter is a bot that already plays, with an SDK made for this game. To run it, create
        a match with “Test my bot”, which gives you the command.
      </p>
      {session && !session.can_create ? (
        <p className="muted">
          <SignInLink>Sign in</SignInLink> to download one, or get it from the page of a match that
          you are invited to.
        </p>
      ) : (
        <div className="actions">
          {KITS.map(({ id, name }) => (
            <Download key={id} route={sdkRoute(id, game.name)} fileName={`${game.name}-${id}.zip`}>
              {name}
            </Download>
          ))}
        </div>
      )}
      <Messages game={game} />
    </section>
  );
}
