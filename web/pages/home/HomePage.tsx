// A match being played, the matches to join or watch, and the games.

import { loads, useGames } from "../../api/games";
import { useSession } from "../../api/session";
import type { Game, Lobby, Match, StandingRoom } from "../../api/types";
import { useResource } from "../../api/useResource";
import { useTitle } from "../../app/router";
import { MatchRow } from "../../parts/MatchRow";
import { Offline } from "../../parts/Offline";
import { Empty, Failure, Loading } from "../../parts/States";
import { ContestBanner } from "./ContestBanner";
import { Gallery } from "./Gallery";
import { Hero } from "./Hero";
import { StandingRooms } from "./StandingRooms";
import { useFeatured } from "./useFeatured";

const REFRESH_MS = 4000;
const LONGEST_LIST = 12;

export function HomePage() {
  useTitle("Games for people and their bots");
  const session = useSession();
  const games = useGames(REFRESH_MS);
  const lobby = useResource<Lobby>("/api/lobby", REFRESH_MS);
  const unfinished = useResource<Match[]>("/api/matches?status=waiting,running", REFRESH_MS);
  const rooms = useResource<StandingRoom[]>("/api/rooms", REFRESH_MS);
  const featured = useFeatured(lobby.value);

  if (!games.value && games.error) {
    return <Failure error={games.error} level={1} onRetry={games.reload} />;
  }
  if (!games.value || (!lobby.value && !lobby.error)) return <Loading />;
  if (games.value.length === 0) return <NoGames />;

  const yours = unfinished.value?.filter((match) => !match.standing && holdsASeat(match)) ?? [];
  const others = (matches: Match[] = []) =>
    matches.filter(({ id }) => id !== featured?.id && !yours.some((own) => own.id === id));
  const featuredGame = featured && games.find(featured.game);
  const heroGame = featuredGame ?? games.value.find(loads);
  const list = { findGame: games.find };
  return (
    <div className="page home">
      {session?.contest && <ContestBanner session={session} />}
      <Hero game={heroGame} match={featuredGame && featured} onEnded={lobby.reload} />
      <StandingRooms {...list} rooms={rooms.value ?? []} />
      <Matches {...list} title="Your matches" verb="Return" matches={yours} />
      <Matches
        {...list}
        title="Open to join"
        verb="Join"
        matches={others(lobby.value?.open)}
        query="?join"
      />
      <Matches {...list} title="Live now" verb="Watch" matches={others(lobby.value?.live)} />
      <Gallery games={games.value} />
      <Offline error={lobby.error} />
    </div>
  );
}

function holdsASeat({ yours = [], seats }: Match): boolean {
  return yours.some((seat) => !seats[seat - 1]?.left);
}

interface MatchesProps {
  title: string;
  verb: string;
  matches: Match[];
  findGame: (name: string) => Game | undefined;
  query?: string;
}

function Matches({ title, verb, matches, findGame, query = "" }: MatchesProps) {
  if (matches.length === 0) return null;
  return (
    <section aria-label={title}>
      <div className="section-heading">
        <h2 className="title">{title}</h2>
        {matches.length > LONGEST_LIST && (
          <p>
            {LONGEST_LIST} of {matches.length}
          </p>
        )}
      </div>
      <ul className="card match-list">
        {matches.slice(0, LONGEST_LIST).map((match) => (
          <MatchRow
            key={match.id}
            match={match}
            game={findGame(match.game)}
            to={`/m/${match.id}${query}`}
            verb={verb}
          />
        ))}
      </ul>
    </section>
  );
}

function NoGames() {
  return (
    <Empty title="This server has no games" level={1}>
      <p>
        Make one with <code>fray new game DIR</code>, and serve it with{" "}
        <code>fray serve --games DIR</code>.
      </p>
    </Empty>
  );
}
