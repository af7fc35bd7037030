// The whole viewer for one replay: the stage, and the controls and panels around it.

import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { formatAddress, parseAddress, type Shot } from "../replay/address";
import { Footage } from "../replay/film";
import { type Replay, SPECTATOR } from "../replay/format";
import { frameIndexAt, frameSeenBy, marksSeenBy } from "../replay/frames";
import { Playback } from "../replay/playback";
import { seatsOf } from "../replay/seats";
import type { Eye } from "../space/eye";
import { Header, type Trimmings } from "./Header";
import { Notice } from "./Notice";
import { Players } from "./Players";
import { ReplayStage } from "./ReplayStage";
import { ResultCard } from "./ResultCard";
import { useShortcuts } from "./shortcuts";
import { TickPanel } from "./TickPanel";
import { Transport } from "./Transport";
import { useReplaySound } from "./useReplaySound";

/** Give it a new `key` to show another replay. */
export function ReplayViewer({ replay, trimmings }: { replay: Replay; trimmings?: Trimmings }) {
  const { frames, game, damage } = replay;
  const [playback] = useState(() => new Playback(frames.length, game.tickRate));
  const footage = useMemo(() => new Footage(replay), [replay]);
  const state = useSyncExternalStore(playback.subscribe, () => playback.state);
  const views = useMemo(() => replay.views ?? [...replay.streamOf.keys()], [replay]);
  const [view, setView] = useState(views[0] ?? SPECTATOR);
  const seats = useMemo(() => seatsOf(replay), [replay]);
  const players = useMemo(
    () => seats.map(({ number, distinctName }) => ({ seat: number, name: distinctName })),
    [seats],
  );
  const eye = useRef<Eye | null>(null);
  const marks = useMemo(() => marksSeenBy(frames, view), [frames, view]);

  const frame = footage.frameAt(state.index);
  const result = state.index === playback.lastIndex ? replay.result : null;
  const earlierMark = marks.findLast((mark) => mark.index < state.index);
  const laterMark = marks.find((mark) => mark.index > state.index);
  const toEarlierMark = earlierMark && (() => playback.seek(earlierMark.index));
  const toLaterMark = laterMark && (() => playback.seek(laterMark.index));
  const nextView = () => setView(views[(views.indexOf(view) + 1) % views.length] ?? view);

  const hasSounds = useReplaySound(footage, playback, view, eye);
  const shot = useAddress(replay, views, playback, setView);
  useShortcuts({ playback, toEarlierMark, toLaterMark, nextView });

  return (
    <div className="viewer">
      <Header replay={replay} {...trimmings} />
      {damage !== null && <Notice title="This replay is damaged.">{damage}</Notice>}
      <div className="theatre">
        {frame ? (
          <ReplayStage
            footage={footage}
            playback={playback}
            view={view}
            players={players}
            shot={shot}
            onEye={(latest) => {
              eye.current = latest;
            }}
          />
        ) : (
          <p className="vacancy">This replay has no ticks to show.</p>
        )}
        <Transport
          playback={playback}
          state={state}
          frames={frames}
          marks={marks}
          hasSounds={hasSounds}
        />
      </div>
      <div className="sidebar">
        <Players
          seats={seats}
          scores={frame?.scores}
          result={result}
          views={views}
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
      </div>
    </div>
  );
}

/** Goes where the page's address says, now and whenever it changes. Without a tick, plays. */
function useAddress(
  replay: Replay,
  views: number[],
  playback: Playback,
  setView: (view: number) => void,
): Shot | undefined {
  const [shot, setShot] = useState<Shot>();
  useEffect(() => {
    const follow = () => {
      const { tick, view, shot } = parseAddress(location.hash, views);
      setView(view);
      setShot(shot);
      if (tick === null) playback.play();
      else playback.seek(frameIndexAt(replay.frames, tick));
    };
    follow();
    addEventListener("hashchange", follow);
    return () => {
      removeEventListener("hashchange", follow);
      playback.pause();
    };
  }, [replay, views, playback, setView]);
  return shot;
}
