// Lets a page of the contest through, once it is known what the contest is and who is asking.

import { type ReactNode, useState } from "react";
import { BRISK_MS, type Contest, useContest } from "../api/contest";
import { gameRoute } from "../api/games";
import { useSession } from "../api/session";
import type { GameDetails, Session } from "../api/types";
import { useResource } from "../api/useResource";
import { Offline } from "../parts/Offline";
import { SignInLink } from "../parts/SignInLink";
import { Empty, Failure, Loading } from "../parts/States";
import { contestTitle } from "./wording";
import "./styles/contest.css";

export interface ContestView {
  contest: Contest;
  game: GameDetails;
  session: Session;
  reload: () => void;
}

const DOORS = {
  admin: { passes: (who: Session) => who.admin, needs: "the admin’s token" },
  participant: { passes: (who: Session) => who.participant > 0, needs: "a participant’s token" },
  member: { passes: (who: Session) => who.admin || who.participant > 0, needs: "your token" },
};

interface Props {
  door: keyof typeof DOORS;
  children: (view: ContestView) => ReactNode;
}

export function Gate({ door, children }: Props) {
  const session = useSession();
  const { value: contest, error, reload } = useContest(BRISK_MS);
  const game = useLastGame(contest);

  if (error?.status === 404) return <NoContest />;
  if (!contest && error) return <Failure error={error} level={1} onRetry={reload} />;
  if (!contest || !session || !game) return <Loading />;
  if (!DOORS[door].passes(session)) {
    return (
      <Empty icon="lock" title={contestTitle(contest, game)} level={1}>
        <p>This page needs {DOORS[door].needs}.</p>
        <div className="actions">
          <SignInLink className="button primary">Sign in</SignInLink>
        </div>
      </Empty>
    );
  }
  return (
    <>
      {children({ contest, game, session, reload })}
      <Offline error={error} />
    </>
  );
}

/** The page stays as it is while a new version of the game is being fetched. */
function useLastGame(contest: Contest | undefined) {
  const route = contest ? `${gameRoute(contest.game)}?version=${contest.version}` : null;
  const { value } = useResource<GameDetails>(route);
  const [last, setLast] = useState(value);
  if (value && value !== last) setLast(value);
  return value ?? last;
}

function NoContest() {
  return (
    <Empty icon="trophy" title="This server has no contest" level={1}>
      <p>
        Its host can run one with <code>fray serve --contest GAME</code>.
      </p>
    </Empty>
  );
}
