// The messages that a game and a bot exchange.

import type { Field, FieldType, Game } from "../../api/types";
import { boundsOf } from "../../parts/values";

export function Messages({ game }: { game: Game }) {
  return (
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
