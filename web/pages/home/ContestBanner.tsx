// The way from the home page to the server's contest.

import { useContest } from "../../api/contest";
import { useGames } from "../../api/games";
import type { Session } from "../../api/types";
import { Link } from "../../app/router";
import { contestTitle } from "../../contest/wording";
import { Icon } from "../../ui/Icon";

export function ContestBanner({ session }: { session: Session }) {
  const contest = useContest().value;
  const game = useGames().find(contest?.game ?? "");
  const [to, verb] = session.admin
    ? ["/admin", "Run the contest"]
    : ["/contest", session.participant ? "Your bot" : "Enter with your token"];
  return (
    <section className="card contest-banner" aria-label="Contest">
      <Icon name="trophy" />
      <strong className="name">
        {contest ? contestTitle(contest, game ?? { title: contest.game }) : "A contest"}
      </strong>
      <Link to={to} className="button small">
        {verb}
      </Link>
    </section>
  );
}
