// What covers the picture: the loading screen, and the banners of a pause and of a broken map.

import { useTask } from "../../api/useTask";
import { Problem } from "../../parts/States";
import { Icon } from "../../ui/Icon";
import { useStore } from "../store";
import { isHost, type MenuProps } from "./Menu";

export function LoadingScreen({ table, session }: MenuProps) {
  const { stage, progress } = useStore(session);
  if (stage === "playing") return null;
  return (
    <div className={session.instance?.drawsLoading ? "unseen" : "loading-screen"}>
      <p className="title">{table.game.title}</p>
      <progress aria-label="Loading" value={stage === "loading" ? progress : undefined} />
      <p className="hint">
        {stage === "loading" ? `Loading… ${Math.floor(100 * progress)}%` : "Connecting…"}
      </p>
    </div>
  );
}

export function PausedBanner({ table, session }: MenuProps) {
  const { run, error } = useTask();
  if (!table.match.paused || table.match.result) return null;
  const resume = () => run(() => session.terminal.run("resume"));
  return (
    <div className="paused-banner" role="status">
      <p className="title">
        <Icon name="pause" />
        Paused
      </p>
      {isHost(table) ? (
        <button type="button" className="button primary small" onClick={resume}>
          Resume
        </button>
      ) : (
        <p className="hint">The host will resume it.</p>
      )}
      <Problem>{error}</Problem>
    </div>
  );
}

/** For the mapper or the host, who is looking here and not at the server's terminal. */
export function MapNotice({ table }: MenuProps) {
  const { notice, script_notice, result } = table.match;
  if (!(notice || script_notice) || result) return null;
  return (
    <div className="paused-banner map-notice" role="alert">
      <p className="title">
        {notice ? "The map stays as it was" : "The scripts stay as they were"}
      </p>
      <p className="hint">{notice || script_notice}</p>
    </div>
  );
}
