// The replay viewer, inside the app.

import { type ReactNode, useMemo } from "react";
import { useGames } from "../../api/games";
import { useSession } from "../../api/session";
import { Link } from "../../app/router";
import { liveName, playerName } from "../../parts/wording";
import type { Replay } from "../../replay/format";
import { Icon } from "../../ui/Icon";
import { ReplayViewer } from "../../ui/ReplayViewer";

interface Props {
  replay: Replay;
  actions?: ReactNode;
  /** Whether it is a contest's, and so leads back there. */
  contested?: boolean;
}

export function Cinema({ replay, actions, contested }: Props) {
  const title = useGames().find(replay.game.name)?.title;
  const named = useMemo(() => {
    const players = replay.players.map((player, index) => ({
      ...player,
      name: replay.game.tickRate ? liveName(player.name, index + 1) : playerName(player.name),
    }));
    return { ...replay, players };
  }, [replay]);
  const home = useSession()?.admin ? "/admin/rounds" : "/contest";
  const [to, label] = contested ? [home, "Back to the contest"] : ["/replays", "All replays"];
  const back = (
    <Link to={to} className="icon-button" aria-label={label} title={label}>
      <Icon name="earlier" />
    </Link>
  );
  return <ReplayViewer replay={named} trimmings={{ emblem: back, title, actions }} />;
}
