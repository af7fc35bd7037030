// Chooses the page for the address.

import { lazy, type ReactNode } from "react";
import { GamePage } from "../pages/game/GamePage";
import { HomePage } from "../pages/home/HomePage";
import { NotFoundPage } from "../pages/NotFoundPage";
import { ReplaysPage } from "../pages/replays/ReplaysPage";
import { SignInPage } from "../pages/SignInPage";
import { StandingRoomPage } from "../pages/StandingRoomPage";
import { usePath } from "./router";
import { Shell } from "./Shell";

// These are loaded on demand, so that the first paint waits neither for them nor for PixiJS.
const MatchPage = lazy(async () => ({ default: (await import("../live/MatchPage")).MatchPage }));
const ReplayPage = lazy(async () => ({
  default: (await import("../pages/replays/ReplayPage")).ReplayPage,
}));

const ParticipantPage = lazy(async () => ({
  default: (await import("../contest/participant/ParticipantPage")).ParticipantPage,
}));
const LeaderboardPage = lazy(async () => ({
  default: (await import("../contest/Leaderboard")).LeaderboardPage,
}));
const AdminPage = lazy(async () => ({
  default: (await import("../contest/admin/AdminPage")).AdminPage,
}));
const ProjectorPage = lazy(async () => ({
  default: (await import("../contest/Projector")).ProjectorPage,
}));

/** A page gets what its pattern captures. */
const PAGES: [pattern: RegExp, page: (part: string) => ReactNode][] = [
  [/^\/$/, () => <HomePage />],
  [/^\/games\/([^/]+)$/, (name) => <GamePage name={name} />],
  [/^\/m\/([\w-]+)$/, (id) => <MatchPage id={id} />],
  [/^\/m\/([\w-]+)\/replay$/, (id) => <ReplayPage id={id} />],
  [/^\/r\/([^/]+)$/, (name) => <StandingRoomPage name={name} />],
  [/^\/replays$/, () => <ReplaysPage />],
  [/^\/sign-in$/, () => <SignInPage />],
  [/^\/contest$/, () => <ParticipantPage />],
  [/^\/leaderboard$/, () => <LeaderboardPage />],
  [/^\/admin(?:\/(\w+))?$/, (tab) => <AdminPage tab={tab} />],
  [/^\/projector$/, () => <ProjectorPage />],
];

function pageAt(path: string): ReactNode {
  for (const [pattern, page] of PAGES) {
    const found = path.replace(/(.)\/$/, "$1").match(pattern);
    if (found) return page(decoded(found[1] ?? ""));
  }
  return <NotFoundPage />;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function App() {
  const path = usePath();
  return <Shell path={path}>{pageAt(path)}</Shell>;
}
