// Exchanges a token for the cookie, and gives the cookie up.

import { useEffect, useEffectEvent, useState } from "react";
import { signIn, signOut, useSession } from "../api/session";
import type { Match, Session } from "../api/types";
import { useResource } from "../api/useResource";
import { useTask } from "../api/useTask";
import { forgetSeatTokens, keepOwnToken } from "../app/memory";
import { navigate, useQuery, useTitle } from "../app/router";
import { Labelled } from "../parts/Labelled";
import { Problem } from "../parts/States";
import { Icon } from "../ui/Icon";

export function SignInPage() {
  const { admin, participant = 0, contest } = useSession() ?? {};
  const matches = useResource<Match[]>("/api/matches");
  const known = admin || participant > 0;
  useTitle(known ? "Signed in" : "Sign in");
  const who = admin ? "You are the admin" : `You are participant #${participant}`;
  const powers = admin
    ? "You can create, watch and stop any match on this server."
    : "Another token would take its place.";
  const source = contest
    ? "A participant’s token comes from the organiser."
    : "A seat’s token takes you to its match.";
  return (
    <div className="page doorway">
      <div className="card form">
        <span className="state-icon">
          <Icon name={known ? "check" : "lock"} />
        </span>
        <div>
          <h1 className="title">{known ? who : "Sign in with a token"}</h1>
          <p className="muted">{known ? powers : source}</p>
          {!known && (
            <p className="hint">
              The server prints the admin’s when it first starts, and another if it is started with{" "}
              <code>--new-admin-token</code>.
            </p>
          )}
        </div>
        {(!admin || contest) && <TokenForm />}
        {(known || !!matches.value?.length) && <SignOut onDone={matches.reload} />}
      </div>
    </div>
  );
}

function TokenForm() {
  const [token, setToken] = useState("");
  const contest = useSession()?.contest;
  const next = pathWithinApp(useQuery().get("next"));
  const { run, busy, error } = useTask();

  async function enter(given: string) {
    // A link has its token after the #.
    const own = given.replace(/^.*#/, "").trim();
    const session = await signIn(own);
    if (!session.seat) keepOwnToken(session.participant ? own : null);
    navigate(destinationOf(session, next), { replace: true });
  }

  const followLink = useEffectEvent(() => {
    const link = location.hash;
    if (!link) return;
    history.replaceState(null, "", location.pathname + location.search);
    run(() => enter(link));
  });
  useEffect(() => {
    const follow = () => followLink();
    follow();
    // A link that is opened from this very page loads nothing anew.
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => enter(token));
      }}
    >
      <Labelled label="Token">
        {(input) => (
          <input
            {...input}
            type="password"
            required
            placeholder={contest ? "PARTICIPANT-… or ADMIN-…" : "ADMIN-… or SEAT-…"}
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
    keepOwnToken(null);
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

function destinationOf({ seat, contest, admin }: Session, next: string): string {
  if (seat)
    return next.startsWith(`/m/${seat.match}`) ? next : `/m/${seat.match}?seat=${seat.seat}`;
  const astray = admin ? /^\/(contest)?$/ : /^\/($|admin|projector)/;
  if (!contest || !astray.test(next)) return next;
  return admin ? "/admin" : "/contest";
}
