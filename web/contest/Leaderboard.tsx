// The standings, with each rating's interval drawn on one scale.

import { useState } from "react";
import { BRISK_MS, type Participant, type Scope, type Standing } from "../api/contest";
import { useResource } from "../api/useResource";
import { useTitle } from "../app/router";
import { Segments } from "../parts/Segments";
import { Empty } from "../parts/States";
import { formatScore } from "../replay/wording";
import { type ContestView, Gate } from "./Gate";
import { Loaded, NextUp, Panel } from "./parts";
import { contestTitle } from "./wording";

const SCOPES: [Scope, string][] = [
  ["latest", "Latest round"],
  ["all", "All rounds"],
];

export function LeaderboardPage() {
  useTitle("Leaderboard");
  return (
    <Gate door="member">
      {(view) => (
        <div className="page archive stack">
          <h1 className="headline">{contestTitle(view.contest, view.game)}</h1>
          <LeaderboardPanel view={view} />
        </div>
      )}
    </Gate>
  );
}

interface PanelProps extends Pick<StandingsProps, "most" | "people"> {
  view: ContestView;
}

export function LeaderboardPanel({ view, ...shown }: PanelProps) {
  const { contest, session } = view;
  const [chosen, setScope] = useState<Scope>();
  const scope = chosen ?? contest.leaderboard_scope;
  const hidden = contest.leaderboard_hidden && !session.admin;
  const choice = <Segments label="Rounds" choices={SCOPES} value={scope} onChange={setScope} />;
  return (
    <Panel title="Leaderboard" aside={!hidden && choice}>
      <NextUp contest={contest} />
      {contest.leaderboard_hidden && session.admin && (
        <p className="muted">It is hidden from the participants.</p>
      )}
      {hidden ? (
        <Hidden />
      ) : (
        <Standings query={`scope=${scope}`} own={session.participant} {...shown} />
      )}
    </Panel>
  );
}

export function Hidden() {
  return (
    <Empty icon="lock" title="The leaderboard is hidden" level={3}>
      <p>So are the rounds’ matches, until the organiser shows it again.</p>
    </Empty>
  );
}

interface StandingsProps {
  query: string;
  /** This row is marked, and always shown. */
  own?: number;
  most?: number;
  /** For their names, which only the admin's own pages show. */
  people?: Participant[];
}

export function Standings({ query, most, ...marks }: StandingsProps) {
  const route = `/api/leaderboard?${query}${most ? `&most=${most}` : ""}`;
  const standings = useResource<Standing[]>(route, 2 * BRISK_MS);
  return (
    <Loaded from={standings}>
      {(rows) =>
        rows.length === 0 ? (
          <Empty icon="trophy" title="No results yet" level={3}>
            <p>They appear as soon as a round has begun.</p>
          </Empty>
        ) : (
          <Table rows={rows} {...marks} />
        )
      }
    </Loaded>
  );
}

/** Where nobody has an opponent, nobody wins, and the rating is the mean score. */
function Table({
  rows,
  own,
  people,
}: { rows: Standing[] } & Pick<StandingsProps, "own" | "people">) {
  const names = new Map(people?.map(({ id, name }) => [id, name]));
  const byScore = rows.every(({ wins, draws, losses }) => wins + draws + losses === 0);
  const least = Math.min(...rows.map(({ low }) => low));
  const span = Math.max(...rows.map(({ high }) => high)) - least || 1;
  const place = (value: number) => `${(100 * (value - least)) / span}%`;
  const text = (value: number) => (byScore ? formatScore(value) : Math.round(value));
  return (
    <table className="table standings">
      <thead>
        <tr>
          <th>Rank</th>
          <th>Bot</th>
          {!byScore &&
            ["Wins", "Draws", "Losses"].map((name) => (
              <th key={name} className="number">
                {name}
              </th>
            ))}
          <th className="number">{byScore ? "Mean score" : "Rating"}</th>
          <th className="interval">95% interval</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, rank, wins, draws, losses, rating, low, high }) => (
          <tr key={id} aria-current={id === own || undefined}>
            <td data-rank={rank}>{rank}</td>
            <th scope="row">
              #{id} <bdi className="participant">{names.get(id)}</bdi>
              {id === own && <span className="tag">You</span>}
            </th>
            {!byScore && (
              <>
                <td className="number strong">{wins}</td>
                <td className="number">{draws}</td>
                <td className="number">{losses}</td>
              </>
            )}
            <td className="number strong">{text(rating)}</td>
            <td className="interval">
              <span>
                {text(low)} to {text(high)}
              </span>
              <div aria-hidden="true">
                <i style={{ left: place(low), right: `calc(100% - ${place(high)})` }} />
                <b style={{ left: place(rating) }} />
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
