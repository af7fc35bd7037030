// The way to every part of the app.

import { useSession } from "../api/session";
import { Icon } from "../ui/Icon";
import { Link } from "./router";

export function TopBar({ path }: { path: string }) {
  const session = useSession();
  const current = (here: boolean) => (here ? "page" : undefined);
  const home = session?.admin ? "/admin" : "/contest";
  const who = session?.participant ? `#${session.participant}` : "Sign in";
  return (
    <header className="top-bar">
      <Link to="/" className="brand" aria-label="Fray">
        <span className="logo">
          <Icon name="logo" />
        </span>
        <span>Fray</span>
      </Link>
      <nav aria-label="Site">
        <Link to="/" aria-current={current(path === "/")}>
          Play
        </Link>
        <Link to="/replays" aria-current={current(path === "/replays")}>
          Replays
        </Link>
        {session?.contest && (
          <Link to={home} aria-current={current(path.startsWith(home))}>
            Contest
          </Link>
        )}
        {session?.contest && (session.admin || session.participant > 0) && (
          <Link
            to="/leaderboard"
            className="optional"
            aria-current={current(path === "/leaderboard")}
          >
            Leaderboard
          </Link>
        )}
        <Link to="/sign-in" className="account" aria-current={current(path === "/sign-in")}>
          <Icon name="person" />
          {session?.admin ? "Admin" : who}
        </Link>
      </nav>
    </header>
  );
}
