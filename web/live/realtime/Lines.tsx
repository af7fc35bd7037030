// A log's lines, kept scrolled to the newest.

import { useLayoutEffect, useRef } from "react";
import { playerName } from "../../parts/wording";
import { seatStyle } from "../../ui/SeatBadge";
import { useStore } from "../store";
import type { Place } from "../table";
import type { Log } from "./log";

export function Lines({ log, label, places }: { log: Log; label: string; places: Place[] }) {
  const { lines } = useStore(log);
  const box = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows each new line
  useLayoutEffect(() => {
    box.current?.scrollTo(0, box.current.scrollHeight);
  }, [lines]);
  return (
    <div ref={box} className="log-lines" role="log" aria-label={label}>
      {lines.map(({ id, kind, text, speaker }) => (
        <p key={id} data-kind={kind} style={seatStyle(speaker && places[speaker.seat - 1])}>
          {speaker && <bdi className="speaker">{playerName(speaker.name)}</bdi>} <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}
