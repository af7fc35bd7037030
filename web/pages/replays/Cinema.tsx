// The replay viewer, inside the app.

import type { ReactNode } from "react";
import { Link } from "../../app/router";
import type { Replay } from "../../replay/format";
import { Icon } from "../../ui/Icon";
import { ReplayViewer } from "../../ui/ReplayViewer";

interface Props {
  replay: Replay;
  title?: string;
  actions?: ReactNode;
}

export function Cinema({ replay, title, actions }: Props) {
  const back = (
    <Link to="/replays" className="icon-button" aria-label="All replays" title="All replays">
      <Icon name="earlier" />
    </Link>
  );
  return <ReplayViewer replay={replay} trimmings={{ emblem: back, title, actions }} />;
}
