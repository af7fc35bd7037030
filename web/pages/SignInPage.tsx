// Exchanges a token for the cookie, and gives the cookie up.

import { useState } from "react";
import { signIn, signOut, useSession } from "../api/session";
import type { Match } from "../api/types";
import { useResource } from "../api/useResource";
import { useTask } from "../api/useTask";
import { forgetSeatTokens } from "../app/memory";
import { navigate, useQuery, useTitle } from "../app/router";
import { Labelled } from "../parts/Labelled";
import { Problem } from "../parts/States";
import { Icon } from "../ui/Icon";

export function SignInPage() {
  const admin = useSession()?.admin;
  const matches = useResource<Match[]>("/api/matches");
  useTitle(admin ? "Signed in" : "Sign in");
  return (
    <div className="page doorway">
      <div className="card form">
        <span className="state-icon">
          <Icon name={admin ? "check" : "lock"} />
        </span>
        <div>
          <h1 className="title">{admin ? "You are the admin" : "Sign in with a token"}</h1>
          <p className="muted">
            {admin
              ? "You can create, watch and stop any match on this server."
              : "The server shows the admin’s token when it first starts. A seat’s token takes you to its match."}
          </p>
        </div>
        {!admin && <TokenForm />}
        {(admin || !!matches.value?.length) && <SignOut onDone={matches.reload} />}
      </div>
    </div>
  );
}

function TokenForm() {
  const [token, setToken] = useState("");
  const next = pathWithinApp(useQuery().get("next"));
  const { run, busy, error } = useTask();

  async function enter() {
    // An invitation's link has its token after the #.
    const { seat } = await signIn(token.replace(/^.*#/, "").trim());
    const match = seat && `/m/${seat.match}`;
    navigate(!match || next.startsWith(match) ? next : `${match}?seat=${seat.seat}`, {
      replace: true,
    });
  }

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        run(enter);
      }}
    >
      <Labelled label="Token">
        {(input) => (
          <input
            {...input}
            type="password"
            required
            placeholder="ADMIN-… or SEAT-…"
            autoComplete="current-password"
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        )}
      </Labelled>
      <Problem>{error}</Problem>
      <button type="submit" className="button primary" aria-disabled={busy}>
        Sign in
      </button>
    </form>
  );
}

function SignOut({ onDone }: { onDone: () => void }) {
  const { run, busy, error } = useTask();

  async function leave() {
    await signOut();
    forgetSeatTokens();
    onDone();
  }

  return (
    <div className="field sign-out">
      <button type="button" className="button" aria-disabled={busy} onClick={() => run(leave)}>
        Sign out
      </button>
      <p className="hint">
        This browser then no longer holds its seats, nor their private replays.
      </p>
      <Problem>{error}</Problem>
    </div>
  );
}

function pathWithinApp(wanted: string | null): string {
  return wanted && /^\/(\w|$)/.test(wanted) ? wanted : "/";
}
