// One game: its rules, a form for a new match, and what a bot needs.

import { useGame } from "../../api/games";
import type { BrokenGame, Game } from "../../api/types";
import { useTitle } from "../../app/router";
import { GameError } from "../../parts/GameError";
import { Offline } from "../../parts/Offline";
import { Preview } from "../../parts/Preview";
import { Rules } from "../../parts/Rules";
import { Empty, Failure, Loading } from "../../parts/States";
import { playerRange, rhythmOf } from "../../parts/wording";
import { NotFoundPage } from "../NotFoundPage";
import { BotKit } from "./BotKit";
import { NewMatch } from "./NewMatch";
import { Saves } from "./Saves";
import { REFRESH_MS } from "./usePlan";

export function GamePage({ name }: { name: string }) {
  const { game, broken, error, reload } = useGame(name, REFRESH_MS);
  useTitle(error?.status === 404 ? "Not found" : (game?.title ?? name));

  if (error?.status === 404) return <NotFoundPage what="game" />;
  if (broken) return <Broken game={broken} />;
  if (!game) return error ? <Failure error={error} level={1} onRetry={reload} /> : <Loading />;
  return (
    <div className="page game-page">
      <Introduction game={game} />
      <NewMatch
        key={JSON.stringify([game.players, game.drop_in, game.options, game.types])}
        game={game}
      />
      <div className="game-text">
        {game.client_error && (
          <section aria-label="Client module" role="status">
            <h2 className="title">It is played with the stock client</h2>
            <GameError message={game.client_error} />
          </section>
        )}
        <Saves key={game.name} game={game} />
        <section aria-label="Rules">
          <h2 className="title">Rules</h2>
          <Rules game={game} />
        </section>
        <BotKit game={game} />
      </div>
      <Offline error={error} />
    </div>
  );
}

function Introduction({ game }: { game: Game }) {
  const byline = [
    game.author && `by ${game.author}`,
    game.game_version && `version ${game.game_version}`,
  ];
  const sides = game.teams === 1 ? "Co-operative" : `${game.teams} teams`;
  const facts = [playerRange(game), game.teams > 0 && sides, rhythmOf(game)];
  return (
    <div className="introduction">
      <div className="cover">
        <Preview game={game} />
      </div>
      <div>
        <h1 className="headline">{game.title}</h1>
        <p className="muted">{byline.filter(Boolean).join(" · ")}</p>
        <ul className="facts">{facts.map((fact) => fact && <li key={fact}>{fact}</li>)}</ul>
      </div>
    </div>
  );
}

function Broken({ game }: { game: BrokenGame }) {
  return (
    <div className="failure" role="alert">
      <Empty icon="warning" title={`“${game.name}” does not load`} level={1}>
        <GameError message={game.error} />
        <p>Save a fix, and this page will show the game by itself.</p>
      </Empty>
    </div>
  );
}
