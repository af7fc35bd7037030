// The one place that says what is going on. Its height is fixed, so the picture never jumps.

import { type ReactNode, useEffect, useState } from "react";
import { Icon } from "../ui/Icon";
import type { Prompt } from "./prompts";
import type { Hold, SeatState } from "./seat";

interface Props {
  prompt: Prompt;
  hold: Hold;
  trouble?: SeatState["trouble"];
  /** The picture shows this person in their seat's colour. */
  colored?: boolean;
  children?: ReactNode;
}

const TROUBLES = { refused: "Not allowed", missed: "You missed a turn" };
const HURRY_SECONDS = 10;

export function PromptBar({ prompt, hold, trouble, colored, children }: Props) {
  const { tone, headline, detail, deadline } = prompt;
  return (
    <div className="prompt" data-tone={tone}>
      <span className="prompt-sign">
        {tone === "busy" || tone === "lost" ? (
          <span className="spinner" />
        ) : colored && tone !== "out" ? (
          <span className="own-color" title="Your colour">
            You
          </span>
        ) : (
          <Icon name={tone === "go" ? "play" : tone === "taken" ? "warning" : "eye"} />
        )}
      </span>
      <div className="prompt-text">
        <div role="status">
          <p className="prompt-headline">{headline}</p>
          {!trouble && <p className="prompt-detail">{detail}</p>}
        </div>
        <p className="prompt-detail trouble" role="alert">
          {trouble && `${TROUBLES[trouble.kind]}: ${trouble.reason}`}
        </p>
      </div>
      {children}
      {tone === "taken" && (
        <button type="button" className="button primary small" onClick={() => hold.take()}>
          Play here
        </button>
      )}
      {deadline && <Countdown key={deadline} deadline={deadline} />}
    </div>
  );
}

function Countdown({ deadline }: { deadline: number }) {
  const [now, setNow] = useState(() => performance.now());
  const seconds = Math.max(0, Math.ceil((deadline - now) / 1000));
  useEffect(() => {
    if (now >= deadline) return;
    const timer = setTimeout(() => setNow(performance.now()), ((deadline - now) % 1000) + 1);
    return () => clearTimeout(timer);
  }, [now, deadline]);

  const hurry = seconds <= HURRY_SECONDS;
  return (
    <>
      <span className={hurry ? "countdown hurry" : "countdown"} role="timer" aria-label="Time left">
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
      </span>
      <span className="unseen" aria-live="assertive">
        {hurry && "Your time is nearly up."}
      </span>
    </>
  );
}
