// The exported page: shows the replay that is embedded in it.

import { createRoot } from "react-dom/client";
import type { Replay } from "./replay/format";
import { Notice } from "./ui/Notice";
import { ReplayViewer } from "./ui/ReplayViewer";

function embeddedReplay(): Replay | null {
  try {
    return JSON.parse(document.getElementById("replay")?.textContent ?? "");
  } catch {
    return null;
  }
}

const root = createRoot(document.getElementById("root") ?? document.body);
const replay = embeddedReplay();

if (replay) {
  document.title = `${replay.game.name} · Fray replay`;
  root.render(
    <main>
      <ReplayViewer replay={replay} />
    </main>,
  );
} else {
  root.render(
    <Notice title="This page holds no replay.">Make one with “fray replay export”.</Notice>,
  );
}
