// The picture, with whatever a finger or a pointer can do to it.

import { useState } from "react";
import { Loading } from "../parts/States";
import { hudOf, spatialLevelOf } from "../scene/spatial";
import type { Broadcast } from "./broadcast";
import { beatOf } from "./glide";
import { isArrow } from "./KeyButtons";
import { LiveStage } from "./LiveStage";
import { useStore } from "./store";
import { Targets } from "./Targets";
import type { Table } from "./table";
import type { Controls } from "./useControls";

interface Props {
  table: Table;
  broadcast: Broadcast;
  /** Null for someone who only watches. */
  controls: Controls | null;
}

/** On a phone, the cells of a grid with more columns than this are too small for a finger. */
const MOST_COLUMNS_TO_TAP = 14;

export function Board({ table: { match, game, hold, places }, broadcast, controls }: Props) {
  const scene = useStore(broadcast).moment?.scene;
  const [enlarged, setEnlarged] = useState(false);
  const swiped = controls !== null && Object.keys(game.keys).some(isArrow);
  const cramped = controls !== null && !swiped && (scene?.grid?.[0] ?? 0) > MOST_COLUMNS_TO_TAP;
  return (
    <>
      <div
        className="board"
        data-enlarged={cramped && enlarged}
        data-swiped={swiped}
        {...(swiped && controls.swipes)}
      >
        <LiveStage
          broadcast={broadcast}
          beat={beatOf(match, game)}
          tickRate={game.tick_rate}
          seat={broadcast.view}
          players={places.map(({ number, distinctName }) => ({ seat: number, name: distinctName }))}
          playing={controls !== null}
          onReady={hold.declareReady}
        >
          {controls && scene && (
            <Targets
              scene={spatialLevelOf(scene) === undefined ? scene : hudOf(scene)}
              open={hold.canAct}
              legal={controls.seat.turn?.legal}
              picked={controls.draft.picked}
              onPick={controls.draft.pick}
            />
          )}
        </LiveStage>
        {!scene && <Loading label="Loading the picture" />}
      </div>
      {cramped && (
        <button type="button" className="button enlarge" onClick={() => setEnlarged(!enlarged)}>
          {enlarged ? "Show the whole board" : "Enlarge the board"}
        </button>
      )}
    </>
  );
}
