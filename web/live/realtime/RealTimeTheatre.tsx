// A real-time match from its loading to its end: the screen, and the panels around it.

import { useEffect, useRef } from "react";
import { Rules } from "../../parts/Rules";
import { Problem } from "../../parts/States";
import { seatStyle } from "../../ui/SeatBadge";
import { Drawer } from "../Drawer";
import { Ending } from "../Ending";
import { isArrow, KeyButtons } from "../KeyButtons";
import { MatchHeader } from "../MatchHeader";
import { MoveForm } from "../MoveForm";
import type { Means } from "../prompts";
import { Scoreboard } from "../Scoreboard";
import { useStore } from "../store";
import { hasMovement, withOutcomes } from "../table";
import { Chat } from "./Chat";
import { Console } from "./Console";
import { LoadingScreen, MapNotice, PausedBanner } from "./Curtains";
import { DropIn } from "./DropIn";
import { Menu, type MenuProps } from "./Menu";
import { Screen } from "./Screen";
import type { Session } from "./session";
import { Toolbar } from "./Toolbar";

interface Props extends MenuProps {
  view: number;
  onView: (view: number) => void;
}

export function RealTimeTheatre({ table, session, view, onView }: Props) {
  const { match, game, places, hold } = table;
  const { stage, tick, scores, fault, space } = useStore(session);
  const { layers } = useStore(session.focus);
  const theatre = useRef<HTMLDivElement>(null);
  const result = match.result && withOutcomes(match.result, places);
  const playing = hold.seat > 0 && !result;
  const means = meansOf(session);

  // The result is beside the picture, so a full screen would hide it.
  const over = result !== null;
  useEffect(() => {
    if (over && document.fullscreenElement) document.exitFullscreen();
  }, [over]);

  const props = { table, session };
  const Picture = space?.parts.Screen ?? Screen;
  // Neither buttons nor a form could keep up with commands that come for each tick.
  const byHand = playing && means !== "walking";
  const keys = byHand && Object.keys(game.keys).length > 0;
  const keyButtons = keys && <KeyButtons keys={game.keys} keypad={session.pilot} />;
  return (
    <div className="live real-time" style={seatStyle(places[hold.seat - 1])}>
      <MatchHeader table={table} tick={stage === "connecting" ? undefined : tick} over={over} />
      <div ref={theatre} className="live-theatre">
        <Toolbar {...props} view={view} means={means} theatre={theatre} />
        <Problem>{fault}</Problem>
        <Picture session={session} curtain={<LoadingScreen {...props} />}>
          <PausedBanner {...props} />
          <MapNotice {...props} />
          <Chat {...props} />
        </Picture>
        {keyButtons}
        {layers.includes("menu") && <Menu {...props} />}
        {layers.includes("console") && <Console {...props} />}
      </div>
      <aside className="live-sidebar">
        <div role="status" className="announcement">
          {result && <Ending table={table} result={result} />}
        </div>
        <Scoreboard
          table={table}
          scores={stage === "connecting" ? undefined : scores}
          result={result}
          view={view}
          onView={hold.seat || result ? null : onView}
        />
        {match.drop_in && !result && <DropIn table={table} />}
        {keyButtons}
        {byHand && (
          <Drawer title="Move by form" wanted={stage === "playing" && means === "form"}>
            <Form {...props} />
          </Drawer>
        )}
        {game.rules && (
          <Drawer title="Rules">
            <Rules game={game} />
          </Drawer>
        )}
      </aside>
    </div>
  );
}

function meansOf({ game, instance, state }: Session): Means {
  const keys = Object.keys(game.keys);
  if (hasMovement(game)) return "walking";
  if (game.pointer) return "pointer";
  if (keys.length > 0) return keys.every(isArrow) ? "arrows" : "keys";
  if (state.scene.items.some(({ action }) => action)) return "clicks";
  return instance?.alive ? "module" : "form";
}

/** The server sends the seat's PlayerState only while this is open. */
function Form({ table, session: { link, pilot } }: MenuProps) {
  const seat = useStore(link);
  useEffect(() => {
    link.wantTurns(true);
    return () => link.wantTurns(false);
  }, [link]);
  return <MoveForm table={table} controls={{ seat, play: pilot.play }} />;
}
