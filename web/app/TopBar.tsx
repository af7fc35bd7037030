// The way to every part of the app.

import { useSession } from "../api/session";
import { Icon } from "../ui/Icon";
import { Link } from "./router";

export function TopBar({ path }: { path: string }) {
  const session = useSession();
  const current = (here: boolean) => (here ? "page" : undefined);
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
        <Link to="/sign-in" className="account" aria-current={current(path === "/sign-in")}>
          <Icon name="person" />
          {session?.admin ? "Admin" : "Sign in"}
        </Link>
      </nav>
    </header>
  );
}
