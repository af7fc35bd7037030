// A card for each of the server's games.

import { loads } from "../../api/games";
import type { BrokenGame, Game } from "../../api/types";
import { Link } from "../../app/router";
import { GameError } from "../../parts/GameError";
import { PlayButton } from "../../parts/PlayButton";
import { Preview } from "../../parts/Preview";
import { gamePage, playerRange, rhythmOf } from "../../parts/wording";

export function Gallery({ games }: { games: (Game | BrokenGame)[] }) {
  return (
    <section aria-label="Games">
      <div className="section-heading">
        <h2 className="title">Games</h2>
        <p>Play at once, or open one to read its rules and choose who plays.</p>
      </div>
      <ul className="gallery">
        {games.map((game) => (
          <li key={game.name} className="card game-card">
            {loads(game) ? <GameCard game={game} /> : <BrokenCard game={game} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

function GameCard({ game }: { game: Game }) {
  return (
    <>
      <div className="cover">
        <Preview game={game} />
      </div>
      <h3 className="title">
        <Link to={gamePage(game.name)}>{game.title}</Link>
      </h3>
      <p className="summary">{game.summary}</p>
      <div className="card-foot">
        <p className="hint">
          {playerRange(game)} · {rhythmOf(game)}
        </p>
        <PlayButton game={game} />
      </div>
    </>
  );
}

function BrokenCard({ game }: { game: BrokenGame }) {
  return (
    <>
      <div className="cover">
        <GameError message={game.error} />
      </div>
      <h3 className="title">
        <Link to={gamePage(game.name)}>{game.name}</Link>
      </h3>
      <p className="summary">This game does not load. It will be back once a fix is saved.</p>
    </>
  );
}
