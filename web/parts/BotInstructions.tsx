// How to put a bot in a seat: what to download, and the commands to paste.

import { type ReactNode, useState } from "react";
import { useSession } from "../api/session";
import type { Game } from "../api/types";
import { Snippet } from "./Copy";
import { Download } from "./Download";
import { LANGUAGES, type Language, type Shell, sdkRoute, withVariables } from "./languages";
import { Segments } from "./Segments";

/** Bots use TLS, and so need a certificate, for any other address. */
const IN_CLEAR = /^http:\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/.test(location.origin);
const CONNECT = "connect";
const CHOICES: [string, string][] = [
  ...LANGUAGES.map(({ id, name }): [string, string] => [id, name]),
  [CONNECT, "Any bot"],
];
const SHELLS: [Shell, string][] = [
  ["posix", "macOS, Linux"],
  ["powershell", "PowerShell"],
];

type Edition = Pick<Game, "name" | "version">;

interface Props {
  game: Edition;
  token: string;
  /** A last word. */
  children: ReactNode;
}

export function BotInstructions({ game, token, children }: Props) {
  const [choice, setChoice] = useState(LANGUAGES[0].id);
  const language = LANGUAGES.find(({ id }) => id === choice);
  const variables = { SERVER_NAME: location.origin, FRAY_TOKEN: token };
  return (
    <div className="bot-instructions">
      <Segments label="The bot’s language" choices={CHOICES} value={choice} onChange={setChoice} />
      {language ? (
        <SdkSteps game={game} language={language} variables={variables} />
      ) : (
        <ConnectSteps variables={variables} />
      )}
      <p className="hint">{children}</p>
    </div>
  );
}

type Variables = Record<string, string>;

function SdkSteps(props: { game: Edition; language: Language; variables: Variables }) {
  const { game, language, variables } = props;
  const { id, name, main, needs, commands, powershell = commands } = language;
  const [shell, setShell] = useState<Shell>(() =>
    navigator.userAgent.includes("Windows") ? "powershell" : "posix",
  );
  const { setup, run } = shell === "powershell" ? powershell : commands;
  return (
    <ol className="steps">
      <li>
        <p>
          Unzip the starter into a folder of its own. Its <code>{main}</code> is a bot that already
          plays, and running it here takes {needs}.
        </p>
        <Download
          key={id}
          route={sdkRoute(id, game.name, game.version)}
          fileName={`${game.name}-${id}.zip`}
        >
          {name} starter
        </Download>
      </li>
      {setup && (
        <li>
          <p>In that folder, install what it needs, once.</p>
          <Snippet text={setup} label="the install command" />
        </li>
      )}
      <li>
        <div className="step-heading">
          <p>Run it, in its folder.</p>
          <Segments label="Your shell" choices={SHELLS} value={shell} onChange={setShell} />
        </div>
        <Snippet text={withVariables(shell, variables, run)} label="the command" />
      </li>
    </ol>
  );
}

function ConnectSteps({ variables }: { variables: Variables }) {
  const pinned = useSession()?.pinned && !IN_CLEAR;
  const all = pinned ? { ...variables, FRAY_CERT: "server.pem" } : variables;
  return (
    <ol className="steps">
      {pinned && (
        <li>
          <p>Save this server’s certificate in the bot’s folder.</p>
          <Download route="/api/certificate" fileName="server.pem">
            server.pem
          </Download>
        </li>
      )}
      <li>
        <p>
          With Fray installed, run this in the bot’s folder. In place of the dot you may name any
          player that <code>fray match</code> takes, such as a file or a Battlesnake’s URL.
        </p>
        <Snippet text={withVariables("posix", all, "fray connect .")} label="the command" />
      </li>
    </ol>
  );
}
