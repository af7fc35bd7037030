// For a room's big screen: the standings, beside one match of the latest round after another.

import { useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import { type Round, STEADY_MS } from "../api/contest";
import type { Game, Match } from "../api/types";
import { useResource } from "../api/useResource";
import { useTitle } from "../app/router";
import { Lineup } from "../parts/Lineup";
import { Preview } from "../parts/Preview";
import { Footage } from "../replay/film";
import { type Replay, SPECTATOR } from "../replay/format";
import { Playback } from "../replay/playback";
import { ReplayStage } from "../ui/ReplayStage";
import { type ContestView, Gate } from "./Gate";
import { Hidden, Standings } from "./Leaderboard";
import { NextUp } from "./parts";
import { contestTitle } from "./wording";

const MOST_ROWS = 10;
const LONGEST_SECONDS = 40;
const LAST_LOOK_MS = 2500;

export function ProjectorPage() {
  useTitle("Projector");
  return <Gate door="admin">{(view) => <Projector {...view} />}</Gate>;
}

/** Everybody in the room can see it, so it hides what is hidden from them. */
function Projector({ contest, game }: ContestView) {
  const hidden = contest.leaderboard_hidden;
  return (
    <div className="projector">
      <header>
        <h1 className="headline">{contestTitle(contest, game)}</h1>
        <p className="lead">{location.host}</p>
      </header>
      <div className="projector-show">
        {hidden ? <Preview game={game} /> : <Showreel game={game} />}
      </div>
      <div className="projector-table stack">
        <NextUp contest={contest} />
        {hidden ? (
          <Hidden />
        ) : (
          <Standings query={`scope=${contest.leaderboard_scope}`} most={MOST_ROWS} />
        )}
      </div>
    </div>
  );
}

function Showreel({ game }: { game: Game }) {
  const rounds = useResource<Round[]>("/api/rounds", STEADY_MS).value;
  const round = rounds?.find(({ recorded, status }) => recorded > 0 && status !== "cancelled");
  const route = round ? `/api/matches?round=${round.id}&status=finished&recorded=true` : null;
  const matches = useResource<Match[]>(route, 3 * STEADY_MS).value ?? [];
  const [{ match, turn }, setShowing] = useState<{ match?: Match; turn: number }>({ turn: 0 });
  const next = () =>
    setShowing({ match: matches[Math.floor(Math.random() * matches.length)], turn: turn + 1 });
  if (!match && matches.length > 0) next();
  return match ? (
    <Showing key={turn} match={match} game={game} onEnded={next} />
  ) : (
    <Preview game={game} />
  );
}

interface ShowingProps {
  match: Match;
  game: Game;
  onEnded: () => void;
}

function Showing(props: ShowingProps) {
  const { value: replay, error } = useResource<Replay>(
    `/api/matches/${props.match.id}/viewer?seat=0`,
  );
  useAfterLastLook(error !== undefined, props.onEnded);
  return replay ? <Playing {...props} replay={replay} /> : null;
}

function Playing({ match, game, replay, onEnded }: ShowingProps & { replay: Replay }) {
  const [footage] = useState(() => new Footage(replay));
  const [playback] = useState(() => playbackFor(replay));
  const { index } = useSyncExternalStore(playback.subscribe, () => playback.state);
  useAfterLastLook(index === playback.lastIndex, onEnded);
  useEffect(() => {
    playback.play();
    return () => playback.pause();
  }, [playback]);
  return (
    <>
      <ReplayStage footage={footage} playback={playback} view={SPECTATOR} />
      <Lineup match={match} game={game} scores={replay.frames[index]?.scores} />
    </>
  );
}

/** A long match is hurried. One in 3D would then be a blur, so only its end is shown. */
function playbackFor({ frames: { length }, game, packed }: Replay): Playback {
  const rate = game.tickRate || 5;
  const playback = new Playback(length, packed ? rate : Math.max(rate, length / LONGEST_SECONDS));
  if (packed) playback.seek(length - rate * LONGEST_SECONDS);
  return playback;
}

function useAfterLastLook(over: boolean, then: () => void): void {
  const act = useEffectEvent(then);
  useEffect(() => {
    const timer = over ? setTimeout(() => act(), LAST_LOOK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [over]);
}
