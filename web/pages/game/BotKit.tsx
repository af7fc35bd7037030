// What it takes to write a bot for a game: the starters, and the messages that a bot exchanges.

import { useSession } from "../../api/session";
import type { Field, FieldType, Game } from "../../api/types";
import { Download } from "../../parts/Download";
import { LANGUAGES, sdkRoute } from "../../parts/languages";
import { SignInLink } from "../../parts/SignInLink";
import { boundsOf } from "../../parts/values";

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
      <div className="card messages">
        <Message title="A bot is told" name="PlayerState" fields={game.player_state} />
        <Message title="It answers" name="PlayerAction" fields={game.player_action} />
        {Object.entries(game.types).map(([name, { fields, values }]) => (
          <Message
            key={name}
            title={fields ? "Record" : "One of"}
            name={name}
            fields={fields ?? values ?? []}
          />
        ))}
      </div>
    </section>
  );
}

interface MessageProps {
  title: string;
  name: string;
  /** An enum's values have no type. */
  fields: (Pick<Field, "name" | "comment"> & Partial<Field>)[];
}

function Message({ title, name, fields }: MessageProps) {
  return (
    <details open={name.startsWith("Player")}>
      <summary>
        <code>{name}</code> <span className="muted">{title}</span>
      </summary>
      <dl>
        {fields.map(({ name, comment, type, optional }) => (
          <div key={name}>
            <dt>
              <code>
                {name} {type && <i>{typeName(type) + (optional ? "?" : "")}</i>}
              </code>
            </dt>
            <dd className="sentence">
              {[comment, type && boundsOf(type)].filter(Boolean).join(" · ")}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

function typeName({ kind, name, element }: FieldType): string {
  return element ? `${typeName(element)}[]` : (name ?? kind);
}
