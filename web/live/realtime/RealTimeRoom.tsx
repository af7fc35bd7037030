// Holds a real-time match's session for as long as the page is open, from the lobby to the end.

import { useEffect, useRef, useState } from "react";
import { gameRoute, loads } from "../../api/games";
import type { BrokenGame, GameDetails, Match } from "../../api/types";
import { useResource } from "../../api/useResource";
import { Link, navigate, useTitle } from "../../app/router";
import { Empty, Loading } from "../../parts/States";
import { gamePage } from "../../parts/wording";
import { SPECTATOR } from "../../replay/format";
import { Lobby } from "../Lobby";
import { Room, type RoomProps } from "../Room";
import { useStore } from "../store";
import { isGathering, placesOf, type Table, viewsOf } from "../table";
import { useChosenSeat } from "../useChosenSeat";
import { RealTimeTheatre } from "./RealTimeTheatre";
import { Session } from "./session";

/** How long the result of a standing room's match is shown before the next is joined. */
const INTERMISSION_MS = 6000;

export function RealTimeRoom(props: RoomProps) {
  const { match, session } = props;
  const game = useEdition(props);
  const seat = useChosenSeat(match);
  const [chosenView, onView] = useState<number>();
  const view = seat || (chosenView ?? viewsOf(match, session)[0] ?? SPECTATOR);
  useNextMatch(match, seat);
  if (!game) return <Loading label="Finding the match" />;
  return <Sitting key={`${seat} ${view}`} {...props} {...{ game, seat, view, onView }} />;
}

interface SittingProps extends RoomProps {
  seat: number;
  view: number;
  onView: (view: number) => void;
}

function Sitting({ seat, view, onView, onRoom, ...rest }: SittingProps) {
  const { match, game, reload } = rest;
  const [session] = useState(() => new Session(match, game, seat, view));
  useEffect(() => session.start({ onRoom, onSilence: reload }), [session, onRoom, reload]);
  const { mismatch, stage } = useStore(session);

  const gathering = isGathering(match) && !match.result;
  const news = match.result ? "Ended" : gathering ? "Lobby" : match.paused ? "Paused" : "Live";
  useTitle(`${news} · ${game.title}`);

  const table: Table = { ...rest, places: placesOf(match, game), hold: session.link };
  if (mismatch) return <Mismatch reason={mismatch} game={game} />;
  // The live socket has no picture of a match that is over, but its events have the last.
  if (match.result && stage === "connecting") return <Room {...rest} onRoom={onRoom} />;
  if (gathering) return <Lobby table={table} lost={false} />;
  return <RealTimeTheatre table={table} session={session} view={view} onView={onView} />;
}

function Mismatch({ reason, game }: { reason: string; game: GameDetails }) {
  return (
    <div className="never-began" role="alert">
      <Empty level={1} icon="warning" title="This client does not fit this match">
        <p>{reason}</p>
        <div className="actions">
          <button type="button" className="button primary" onClick={() => location.reload()}>
            Reload
          </button>
          <Link to={gamePage(game.name)} className="button">
            About this game
          </Link>
        </div>
      </Empty>
    </div>
  );
}

/** The game as the match plays it: its files may have changed since, and its module with them. */
function useEdition({ match, game }: RoomProps): GameDetails | undefined {
  const older = game.version !== match.version;
  const route = `${gameRoute(game.name)}?version=${encodeURIComponent(match.version)}`;
  const { value, error } = useResource<GameDetails | BrokenGame>(older ? route : null);
  if (value && loads(value)) return value;
  return older && !value && !error ? undefined : game;
}

/** All go on when a standing room's match ends, as does a player who has lost their seat. */
function useNextMatch({ standing, result }: Match, seat: number): void {
  const played = useRef(false);
  const [cameLate] = useState(result !== null);
  const over = result !== null && !cameLate;
  useEffect(() => {
    const unseated = played.current && seat === SPECTATOR;
    played.current ||= seat !== SPECTATOR;
    if (!standing || !(over || unseated)) return;
    const address = `/r/${encodeURIComponent(standing)}${played.current ? "" : "?watch"}`;
    const goOn = () => navigate(address, { replace: true });
    const timer = setTimeout(goOn, over ? INTERMISSION_MS : 0);
    return () => clearTimeout(timer);
  }, [standing, over, seat]);
}
