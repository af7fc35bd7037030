// The replay viewer, inside the app.

import { type ReactNode, useMemo } from "react";
import { useGames } from "../../api/games";
import { Link } from "../../app/router";
import { playerName } from "../../parts/wording";
import type { Replay } from "../../replay/format";
import { Icon } from "../../ui/Icon";
import { ReplayViewer } from "../../ui/ReplayViewer";

interface Props {
  replay: Replay;
  actions?: ReactNode;
}

export function Cinema({ replay, actions }: Props) {
  const title = useGames().find(replay.game.name)?.title;
  const named = useMemo(() => {
    const players = replay.players.map((player) => ({ ...player, name: playerName(player.name) }));
    return { ...replay, players };
  }, [replay]);
  const back = (
    <Link to="/replays" className="icon-button" aria-label="All replays" title="All replays">
      <Icon name="earlier" />
    </Link>
  );
  return <ReplayViewer replay={named} trimmings={{ emblem: back, title, actions }} />;
}
