// A standing room's address, /r/NAME: takes a seat in its present match, and goes there.

import { useEffect, useEffectEvent, useState } from "react";
import { useGame } from "../api/games";
import type { Match, StandingRoom } from "../api/types";
import { useResource } from "../api/useResource";
import { useTask } from "../api/useTask";
import { takeSeat } from "../app/create";
import { rememberedName } from "../app/memory";
import { Link, navigate, useTitle } from "../app/router";
import { Lineup } from "../parts/Lineup";
import { ModTags } from "../parts/ModTags";
import { NameField } from "../parts/NameField";
import { Empty, Failure, Loading, Problem } from "../parts/States";
import { openSeatCount } from "../parts/wording";
import { Icon } from "../ui/Icon";
import { NotFoundPage } from "./NotFoundPage";

const REFRESH_MS = 1000;

export function StandingRoomPage({ name }: { name: string }) {
  const { value, error, reload } = useResource<StandingRoom[]>("/api/rooms", REFRESH_MS);
  const [named, setNamed] = useState(() => rememberedName() !== "");
  const room = value?.find((each) => each.name === name);
  useTitle(value && !room ? "Not found" : name);

  if (error) return <Failure level={1} error={error} onRetry={reload} />;
  if (!value) return <Loading label="Finding the room" />;
  if (!room) return <NotFoundPage what="room" />;
  const { match } = room;
  if (!match) return room.error ? <Closed error={room.error} /> : <Loading label="Starting" />;
  if (location.search === "?watch") return <Watching match={match} />;
  if (!ownSeat(match) && openSeatCount(match) === 0) return <Full match={match} />;
  if (!ownSeat(match) && !named) return <Doorway match={match} onNamed={() => setNamed(true)} />;
  return <Entering key={match.id} match={match} />;
}

function ownSeat({ yours = [], seats }: Match): number | undefined {
  return yours.find((seat) => seats[seat - 1]?.kind === "human");
}

/** The address is replaced, so that going back does not take another seat. */
function Entering({ match }: { match: Match }) {
  const { run, error } = useTask();
  const enter = () =>
    run(async () => {
      const here = location.pathname;
      const seat = ownSeat(match) ?? (await takeSeat(match.id, "human"));
      if (location.pathname === here) navigate(`/m/${match.id}?seat=${seat}`, { replace: true });
    });
  const arrive = useEffectEvent(enter);
  useEffect(() => void arrive(), []);

  if (!error) return <Loading label="Taking a seat" />;
  return (
    <Failure level={1} title="You have no seat" error={error} onRetry={enter}>
      <WatchLink match={match} />
    </Failure>
  );
}

/** Someone who only watched the last match is given no seat in the next. */
function Watching({ match: { id } }: { match: Match }) {
  useEffect(() => navigate(`/m/${id}?seat=0`, { replace: true }), [id]);
  return <Loading label="Finding the match" />;
}

function Doorway({ match, onNamed }: { match: Match; onNamed: () => void }) {
  const { game } = useGame(match.game);
  return (
    <div className="page doorway">
      <form
        className="card form"
        onSubmit={(event) => {
          event.preventDefault();
          onNamed();
        }}
      >
        <span className="state-icon">
          <Icon name="users" />
        </span>
        <div>
          <h1 className="title">Join {game?.title ?? match.game}</h1>
          <p className="muted">Anyone can drop in, and leave at any time.</p>
        </div>
        <ModTags match={match} game={game} />
        <Lineup match={match} game={game} />
        <NameField />
        <button type="submit" className="button primary">
          Join
        </button>
        <WatchLink match={match} />
      </form>
    </div>
  );
}

function Full({ match }: { match: Match }) {
  return (
    <Empty level={1} icon="users" title="This room is full">
      <p>Stay on this page, and the next seat that comes free is yours.</p>
      <div className="actions">
        <WatchLink match={match} primary />
      </div>
    </Empty>
  );
}

function Closed({ error }: { error: string }) {
  return (
    <Empty level={1} icon="warning" title="This room has no match just now">
      <Problem>{error}</Problem>
      <p>The server will try again soon, and this page will go on by itself.</p>
    </Empty>
  );
}

function WatchLink({ match, primary }: { match: Match; primary?: boolean }) {
  return (
    <Link to={`/m/${match.id}?seat=0`} className={primary ? "button primary" : "button"}>
      Watch
    </Link>
  );
}
