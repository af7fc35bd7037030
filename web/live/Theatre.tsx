// A match from its first scene to its last: the picture, and the panels around it.

import { useEffect, useState } from "react";
import { Rules } from "../parts/Rules";
import { seatStyle } from "../ui/SeatBadge";
import { describe } from "./actions";
import { Board } from "./Board";
import type { Broadcast } from "./broadcast";
import { Drawer } from "./Drawer";
import { Ending, NeverBegan } from "./Ending";
import { JoinForm } from "./JoinForm";
import { KeyButtons } from "./KeyButtons";
import { MatchHeader } from "./MatchHeader";
import { MoveForm } from "./MoveForm";
import { PromptBar } from "./PromptBar";
import { linkPrompt, playingPrompt, watchingPrompt } from "./prompts";
import { Rematch } from "./Rematch";
import { Scoreboard } from "./Scoreboard";
import { useStore } from "./store";
import { type Table, withOutcomes } from "./table";
import { type Controls, useControls } from "./useControls";

interface Props {
  table: Table;
  broadcast: Broadcast;
  view: number;
  onView: (view: number) => void;
}

export function Theatre({ table, broadcast, view, onView }: Props) {
  const { match, game, places, hold } = table;
  const { moment, result: lastWord } = useStore(broadcast);
  const ending = lastWord ?? match.result;
  const result = ending && withOutcomes(ending, places);
  const playing = hold.seat > 0 && !result;
  const controls = useControls(table, broadcast, playing);
  const pictureless = usePictureless(broadcast);

  useEffect(() => {
    if (pictureless) hold.declareReady();
  }, [pictureless, hold]);

  if (result && lastWord && !moment) return <NeverBegan table={table} result={result} />;
  const joinable = match.drop_in && !hold.seat && places.some(({ kind }) => kind === "open");
  const form = playing && <MoveForm table={table} controls={controls} />;
  return (
    <div className="live" style={seatStyle(places[hold.seat - 1])}>
      <MatchHeader table={table} tick={moment?.tick} over={result !== null} />
      <div className="live-theatre">
        {!result && (
          <Guidance table={table} broadcast={broadcast} controls={controls} view={view} />
        )}
        {!pictureless && (
          <Board table={table} broadcast={broadcast} controls={playing ? controls : null} />
        )}
        {pictureless && !form && <p className="vacancy">This game has no picture.</p>}
        {pictureless && form && <div className="card form-stage">{form}</div>}
      </div>
      <aside className="live-sidebar">
        <div role="status" className="announcement">
          {result && <Ending table={table} result={result} />}
        </div>
        {joinable && !result && (
          <section className="card drop-in" aria-label="Join this match">
            <JoinForm table={table} />
          </section>
        )}
        <Scoreboard
          table={table}
          scores={moment?.scores}
          result={result}
          view={view}
          onView={playing ? null : onView}
        />
        {playing && Object.keys(game.keys).length > 0 && (
          <KeyButtons keys={game.keys} keypad={controls.keypad} />
        )}
        {form && !pictureless && (
          <Drawer title="Move by form" wanted={controls.needsForm}>
            {form}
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

/** True while there have been scenes, but nothing in any of them. */
function usePictureless(broadcast: Broadcast): boolean {
  const scene = useStore(broadcast).moment?.scene;
  const [drawn, setDrawn] = useState(false);
  if (!drawn && (scene?.grid || scene?.items.length)) setDrawn(true);
  return scene !== undefined && !drawn;
}

/** The first tick since there was none. */
function useFirstTick(tick: number | undefined): number | undefined {
  const [first, setFirst] = useState(tick);
  if ((first === undefined) !== (tick === undefined)) setFirst(tick);
  return first;
}

interface GuidanceProps extends Omit<Props, "onView"> {
  controls: Controls;
}

function Guidance({ table, broadcast, controls, view }: GuidanceProps) {
  const { moment, lost } = useStore(broadcast);
  const { seat, means, draft } = controls;
  const joinedAt = useFirstTick(seat.link === "open" ? moment?.tick : undefined);
  const broken = linkPrompt(seat.link, lost);
  if (broken) return <PromptBar prompt={broken} hold={table.hold} />;
  if (!table.hold.seat) return <PromptBar prompt={watchingPrompt(table, view)} hold={table.hold} />;

  const prompt = playingPrompt(table, seat, moment?.tick ?? 0, joinedAt ?? Infinity, means);
  const colored = table.places.length > 1 && Boolean(table.game.colors[table.hold.seat - 1]);
  const drafting = draft.picked.length > 0 && table.hold.canAct;
  if (drafting) prompt.detail = `Chosen: ${describe(draft.fields)}. Now finish the move.`;
  return (
    <PromptBar prompt={prompt} hold={table.hold} trouble={seat.trouble} colored={colored}>
      {drafting && (
        <button type="button" className="button small" onClick={draft.cancel}>
          Cancel
        </button>
      )}
      {prompt.tone === "out" && table.session.can_create && <Rematch table={table} />}
    </PromptBar>
  );
}
