// The first thing that a visitor sees: a match being played, and the button to play one.

import { lazy, Suspense, useState } from "react";
import type { Game, Match } from "../../api/types";
import { Link } from "../../app/router";
import { SafetyNet } from "../../app/SafetyNet";
import { Lineup } from "../../parts/Lineup";
import { NameField } from "../../parts/NameField";
import { PlayButton } from "../../parts/PlayButton";
import { Preview } from "../../parts/Preview";
import { Loading } from "../../parts/States";
import { gamePage } from "../../parts/wording";
import { Icon } from "../../ui/Icon";

const LiveView = lazy(async () => ({ default: (await import("../../live/LiveView")).LiveView }));

interface Props {
  /** Missing if no game loads. */
  game: Game | undefined;
  match: Match | undefined;
  onEnded: () => void;
}

export function Hero({ game, match, onEnded }: Props) {
  return (
    <section className="hero" aria-labelledby="welcome">
      <h1 id="welcome">
        Play it yourself. <em>Then write the bot that beats you.</em>
      </h1>
      {game && match && <Broadcast key={match.id} game={game} match={match} onEnded={onEnded} />}
      {game && !match && <Interval game={game} />}
      <p className="lead">
        Take on the house bots, send a friend a link, or put your own code in a seat: Python,
        TypeScript, C# or C.
      </p>
      {game && (
        <div className="hero-start">
          <div className="actions">
            <PlayButton game={game} large />
            <Link to={`${gamePage(game.name)}?seats=bot`} className="button large">
              <Icon name="bot" />
              Bring a bot
            </Link>
          </div>
          <NameField label="Play as" />
        </div>
      )}
    </section>
  );
}

function Broadcast({ game, match, onEnded }: { game: Game; match: Match; onEnded: () => void }) {
  const [scores, setScores] = useState<readonly number[]>();
  return (
    <div className="screen" data-match={match.id}>
      <div className="screen-bar">
        <span className="on-air">Live</span>
        <h2 className="title name">{game.title}</h2>
        <Link to={`/m/${match.id}`} className="button small plain">
          Watch
          <Icon name="arrow" />
        </Link>
      </div>
      <div className="screen-picture">
        <SafetyNet>
          <Suspense fallback={<Loading label="Tuning in" />}>
            <LiveView match={match} game={game} onEnded={onEnded} onScores={setScores} />
          </Suspense>
        </SafetyNet>
      </div>
      <Lineup match={match} game={game} scores={scores} />
    </div>
  );
}

function Interval({ game }: { game: Game }) {
  return (
    <div className="screen">
      <div className="screen-bar">
        <h2 className="title name">{game.title}</h2>
        <Link to="/replays" className="button small plain">
          Replays
          <Icon name="arrow" />
        </Link>
      </div>
      <div className="screen-picture">
        <Preview game={game} />
      </div>
      <p className="lineup muted">No public match is being played just now.</p>
    </div>
  );
}
