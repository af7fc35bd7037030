// A picture of a match, which fills its box.

import { useEffect, useEffectEvent, useMemo } from "react";
import { type ApiError, request } from "../api/request";
import type { Game, Match } from "../api/types";
import { SPECTATOR } from "../replay/format";
import { Broadcast } from "./broadcast";
import { matchRoute } from "./connection";
import { beatOf } from "./glide";
import { LiveStage } from "./LiveStage";
import { useStore } from "./store";
import "./styles/stage.css";

interface Props {
  match: Match;
  game: Game;
  /** A seat's. The default is the spectator's. */
  view?: number;
  /** The match has ended, or the server has forgotten it. */
  onEnded?: () => void;
  onScores?: (scores: number[], tick: number) => void;
}

export function LiveView({ match, game, view = SPECTATOR, onEnded, onScores }: Props) {
  const { id } = match;
  const broadcast = useMemo(() => new Broadcast(id, view), [id, view]);
  const { moment, lost } = useStore(broadcast);
  const end = useEffectEvent(() => onEnded?.());
  const score = useEffectEvent((scores: number[], tick: number) => onScores?.(scores, tick));

  useEffect(() => {
    let wanted = true;
    const onSilence = async () => {
      if ((broadcast.state.result || (await isGone(id))) && wanted) end();
    };
    const stop = broadcast.start({ onSilence });
    return () => {
      wanted = false;
      stop();
    };
  }, [broadcast, id]);

  useEffect(() => {
    if (moment) score(moment.scores, moment.tick);
  }, [moment]);

  return (
    <div className="live-view">
      <LiveStage
        broadcast={broadcast}
        beat={beatOf(match, game)}
        tickRate={game.tick_rate}
        seat={view}
      />
      {lost && (
        <p className="live-chip" role="status">
          <span className="spinner" />
          Reconnecting…
        </p>
      )}
    </div>
  );
}

function isGone(id: string): Promise<boolean> {
  return request("GET", matchRoute(id)).then(
    () => false,
    (error: ApiError) => !error.passing,
  );
}
