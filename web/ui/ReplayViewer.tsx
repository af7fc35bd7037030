// The whole viewer for one replay: the stage, and the controls and panels around it.

import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { formatAddress, parseAddress } from "../replay/address";
import { type Replay, SPECTATOR } from "../replay/format";
import { frameIndexAt, frameSeenBy, marksSeenBy } from "../replay/frames";
import { Playback } from "../replay/playback";
import { seatsOf } from "../replay/seats";
import { Header } from "./Header";
import { Notice } from "./Notice";
import { Players } from "./Players";
import { ReplayStage } from "./ReplayStage";
import { ResultCard } from "./ResultCard";
import { useShortcuts } from "./shortcuts";
import { TickPanel } from "./TickPanel";
import { Transport } from "./Transport";

/** Give it a new `key` to show another replay. */
export function ReplayViewer({ replay }: { replay: Replay }) {
  const { frames, game, damage } = replay;
  const [playback] = useState(() => new Playback(frames.length, game.tickRate));
  const state = useSyncExternalStore(playback.subscribe, () => playback.state);
  const [view, setView] = useState(SPECTATOR);
  const seats = useMemo(() => seatsOf(replay), [replay]);
  const marks = useMemo(() => marksSeenBy(frames, view), [frames, view]);

  const frame = frames[state.index];
  const result = state.index === playback.lastIndex ? replay.result : null;
  const earlierMark = marks.findLast((mark) => mark.index < state.index);
  const laterMark = marks.find((mark) => mark.index > state.index);
  const toEarlierMark = earlierMark && (() => playback.seek(earlierMark.index));
  const toLaterMark = laterMark && (() => playback.seek(laterMark.index));
  const nextView = () => setView((view + 1) % (seats.length + 1));

  useAddress(replay, playback, setView);
  useShortcuts({ playback, toEarlierMark, toLaterMark, nextView });

  return (
    <div className="viewer">
      <Header replay={replay} />
      {damage !== null && <Notice title="This replay is damaged.">{damage}</Notice>}
      <main className="theatre">
        {frame ? (
          <ReplayStage replay={replay} playback={playback} view={view} />
        ) : (
          <p className="vacancy">This replay has no ticks to show.</p>
        )}
        <Transport playback={playback} state={state} frames={frames} marks={marks} />
      </main>
      <aside className="sidebar">
        <Players
          seats={seats}
          scores={frame?.scores}
          result={result}
          view={view}
          onView={setView}
        />
        <div role="status" className="announcement">
          {result && <ResultCard result={result} seats={seats} />}
        </div>
        {frame && (
          <TickPanel
            frame={frameSeenBy(frame, view)}
            seats={seats}
            link={formatAddress(frame.tick, view)}
            onEarlierMark={toEarlierMark}
            onLaterMark={toLaterMark}
          />
        )}
      </aside>
    </div>
  );
}

/** Goes where the page's address says, now and whenever it changes. Without a tick, plays. */
function useAddress(replay: Replay, playback: Playback, setView: (view: number) => void): void {
  useEffect(() => {
    const follow = () => {
      const { tick, view } = parseAddress(location.hash, replay.players.length);
      setView(view);
      if (tick === null) playback.play();
      else playback.seek(frameIndexAt(replay.frames, tick));
    };
    follow();
    addEventListener("hashchange", follow);
    return () => {
      removeEventListener("hashchange", follow);
      playback.pause();
    };
  }, [replay, playback, setView]);
}
