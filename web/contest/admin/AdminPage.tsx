// The admin's page: its tabs, and the settings that they share.

import type { ComponentType } from "react";
import { type Settings, STEADY_MS } from "../../api/contest";
import { request } from "../../api/request";
import { useResource } from "../../api/useResource";
import { Link, useTitle } from "../../app/router";
import { NotFoundPage } from "../../pages/NotFoundPage";
import { Icon } from "../../ui/Icon";
import { type ContestView, Gate } from "../Gate";
import { Loaded } from "../parts";
import { contestTitle } from "../wording";
import { GameTab } from "./GameTab";
import { Overview } from "./Overview";
import { Participants } from "./Participants";
import { Rounds } from "./Rounds";
import { Scripts } from "./Scripts";
import { SettingsTab } from "./SettingsTab";
import { Workers } from "./Workers";

export interface Office extends ContestView {
  settings: Settings;
  change: (changes: Partial<Settings>) => Promise<void>;
}

const TABS: [path: string, name: string, Tab: ComponentType<Office>][] = [
  ["", "Overview", Overview],
  ["participants", "Participants", Participants],
  ["rounds", "Rounds", Rounds],
  ["game", "Game and opponent", GameTab],
  ["scripts", "Scripts", Scripts],
  ["workers", "Workers", Workers],
  ["settings", "Settings", SettingsTab],
];

export function AdminPage({ tab }: { tab: string }) {
  const [, name, Tab] = TABS.find(([path]) => path === tab) ?? [];
  useTitle(name);
  if (!Tab) return <NotFoundPage />;
  return <Gate door="admin">{(view) => <Tabs view={view} tab={tab} Tab={Tab} />}</Gate>;
}

function Tabs({ view, tab, Tab }: { view: ContestView; tab: string; Tab: ComponentType<Office> }) {
  const settings = useResource<Settings>("/api/settings", STEADY_MS);

  async function change(changes: Partial<Settings>) {
    await request("PATCH", "/api/settings", changes);
    settings.reload();
    view.reload();
  }

  return (
    <div className="page stack admin">
      <header className="page-heading">
        <h1 className="headline">{contestTitle(view.contest, view.game)}</h1>
        <a href="/projector" target="_blank" rel="noreferrer" className="button">
          <Icon name="eye" />
          Projector view
        </a>
      </header>
      <nav className="tabs" aria-label="The admin’s pages">
        {TABS.map(([path, name]) => (
          <Link
            key={path}
            to={path ? `/admin/${path}` : "/admin"}
            aria-current={path === tab ? "page" : undefined}
          >
            {name}
          </Link>
        ))}
      </nav>
      <Loaded from={settings}>
        {(value) => <Tab {...view} settings={value} change={change} />}
      </Loaded>
    </div>
  );
}
