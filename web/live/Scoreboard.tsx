// Names, scores and who is connected, with the choice of view for whoever holds several.

import { Link } from "../app/router";
import { ModTags } from "../parts/ModTags";
import { isEmpty, openSeatCount } from "../parts/wording";
import { type Result, SPECTATOR } from "../replay/format";
import { counted, formatScore, ordinal } from "../replay/wording";
import { Icon } from "../ui/Icon";
import { SeatBadge, seatStyle } from "../ui/SeatBadge";
import { isAbsent } from "./prompts";
import { type Place, playableSeats, type Table, viewsOf } from "./table";

interface Props {
  table: Table;
  scores: readonly number[] | undefined;
  result: Result | null;
  view: number;
  /** Null while playing, when the view is the seat's own. */
  onView: ((view: number) => void) | null;
}

export function Scoreboard(props: Props) {
  const { table, view, onView } = props;
  const views = viewsOf(table.match, table.session);
  const taken = table.places.filter((place) => !isEmpty(place));
  const open = openSeatCount(table.match);
  return (
    <section className="panel players" aria-label="Players">
      <div className="panel-heading">
        <h2>Players</h2>
        {onView && views.length > 1 && (
          <label className="view-choice">
            <Icon name="eye" />
            <select
              className="input"
              aria-label="View"
              value={view}
              onChange={(event) => onView(Number(event.target.value))}
            >
              {views.map((each) => (
                <option key={each} value={each}>
                  {each === SPECTATOR ? "Spectator" : table.places[each - 1]?.distinctName}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      <ModTags match={table.match} game={table.game} />
      <ol className="panel-body">
        {taken.map((place) => (
          <Row key={place.number} place={place} {...props} />
        ))}
        {open > 0 && !props.result && <li className="open-seats">{counted(open, "open seat")}</li>}
      </ol>
    </section>
  );
}

function Row({ place, table, scores, result }: Props & { place: Place }) {
  const { match, game, places, hold } = table;
  const standing = result?.players[place.number - 1];
  const aborted = result?.end === "aborted";
  // The result of a match that was stopped from outside has no scores.
  const score = standing && !aborted ? standing.score : scores?.[place.number - 1];
  const own = place.number === hold.seat;
  const spare = !own && !result && playableSeats(match).includes(place.number);
  // In real time, a person who touches nothing sends nothing, and that is no fault.
  const missed = game.tick_rate && place.kind === "human" ? 0 : (standing?.missed ?? 0);
  const ranked = !aborted && match.seats.length > 1;
  return (
    <li className="contender" style={seatStyle(place)} aria-current={own}>
      <SeatBadge seat={place} />
      <bdi className="name">{place.name}</bdi>
      {own && <span className="tag">You</span>}
      {game.tick_rate > 0 && (place.kind === "house" || place.substitute) && (
        <span className="tag">Bot</span>
      )}
      {places.some(({ team }) => team !== place.team) && (
        <span className="tag">Team {place.team}</span>
      )}
      {!result && isAbsent(place) && (
        <span className="tag bad">{place.left ? "Left" : "Away"}</span>
      )}
      {spare && (
        <Link
          to={`/m/${match.id}?seat=${place.number}`}
          className="tag"
          aria-label={`Play seat ${place.number}`}
        >
          Play
        </Link>
      )}
      <span className="contender-gap" />
      {missed > 0 && <span className="tag bad">{missed} missed</span>}
      {standing && ranked && (
        <span className={standing.rank === 1 ? "tag first" : "tag"}>{ordinal(standing.rank)}</span>
      )}
      <span className="score">{score === undefined ? "–" : formatScore(score)}</span>
    </li>
  );
}
