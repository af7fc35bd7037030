// The menu of a real-time match: the engine's own pages, and those of the game's module.

import { type ReactNode, useEffect, useRef } from "react";
import { request } from "../../api/request";
import { useTask } from "../../api/useTask";
import { navigate } from "../../app/router";
import { Problem } from "../../parts/States";
import { Switch } from "../../parts/Switch";
import { gamePage } from "../../parts/wording";
import { SoundControl } from "../../sound/SoundControl";
import { IconButton } from "../../ui/Button";
import { Icon, type IconName } from "../../ui/Icon";
import { leaveWarning } from "../prompts";
import { useStore } from "../store";
import type { Table } from "../table";
import { Modal } from "./Modal";
import { ModulePage } from "./ModulePage";
import { LoadPage, SavePage } from "./SavePages";
import type { Session } from "./session";
import { settings } from "./settings";

export interface MenuProps {
  table: Table;
  session: Session;
}

interface Page {
  title: string;
  icon: IconName;
  content: ReactNode;
}

export function Menu({ table, session }: MenuProps) {
  const { focus } = session;
  const { menuPage } = useStore(focus);
  const pages = pagesOf(table, session);
  const page = pages.find(({ title }) => title === menuPage);
  const close = () => focus.close("menu");

  const body = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each page begins with the focus on it
  useEffect(() => {
    body.current?.querySelector<HTMLElement>("button, input, select")?.focus();
  }, [menuPage]);

  return (
    <Modal className="details game-menu" label="Menu" onClose={close}>
      <header>
        {page && (
          <IconButton icon="earlier" label="Back to the menu" onClick={() => focus.open("menu")} />
        )}
        <p className="title">{page?.title ?? table.game.title}</p>
        <IconButton icon="close" label="Close the menu" onClick={close} />
      </header>
      <div ref={body} className="menu-body">
        {page?.content ?? <Top table={table} session={session} pages={pages} />}
      </div>
    </Modal>
  );
}

export function isHost({ match, session, hold }: Table): boolean {
  return !match.result && (session.admin || (hold.seat > 0 && match.host_seat === hold.seat));
}

function pagesOf(table: Table, session: Session): Page[] {
  const props = { table, session };
  const { instance } = session;
  const { space } = session.state;
  const modules = instance?.alive ? instance.registration.menuPages : [];
  const controls = space && <space.parts.ControlsPage bindings={space.bindings} />;
  const pages: (Page | false)[] = [
    ...modules.map((page): Page => {
      const content = <ModulePage key={page.title} session={session} page={page} />;
      return { title: page.title, icon: "compass", content };
    }),
    isHost(table) && { title: "Save", icon: "download", content: <SavePage {...props} /> },
    table.session.can_create && { title: "Load", icon: "upload", content: <LoadPage {...props} /> },
    controls !== null && { title: "Controls", icon: "keyboard", content: controls },
    { title: "Settings", icon: "sliders", content: <SettingsPage {...props} /> },
    { title: "Leave", icon: "flag", content: <LeavePage {...props} /> },
  ];
  return pages.filter((page) => page !== false);
}

function Top({ table, session, pages }: MenuProps & { pages: Page[] }) {
  const { focus, terminal } = session;
  const { paused, phase, result } = table.match;
  const { run, error } = useTask();
  const host = isHost(table);
  const resume = () =>
    run(async () => {
      if (paused && host) await terminal.run("resume");
      focus.close("menu");
    });
  return (
    <>
      <button type="button" className="button primary" onClick={resume}>
        <Icon name="play" />
        {result || (paused && !host) ? "Back to the match" : "Resume"}
      </button>
      {host && !paused && phase === "running" && (
        <button type="button" className="button" onClick={() => run(() => terminal.run("pause"))}>
          <Icon name="pause" />
          Pause
        </button>
      )}
      <Problem>{error}</Problem>
      <div className="menu-list">
        {pages.map(({ title, icon }) => (
          <button key={title} type="button" onClick={() => focus.open("menu", title)}>
            <Icon name={icon} />
            <span className="name">{title}</span>
            <Icon name="later" />
          </button>
        ))}
        <button type="button" onClick={() => focus.open("console")}>
          <Icon name="terminal" />
          <span className="name">Console</span>
          <Icon name="later" />
        </button>
      </div>
      {!result && <p className="hint">{paused ? "The match is paused." : "The match goes on."}</p>}
    </>
  );
}

function SettingsPage({ session }: MenuProps) {
  const { focus } = session;
  const { space } = useStore(session);
  const { hud } = useStore(settings);
  const { controller } = useStore(focus);
  return (
    <>
      <div className="field">
        <span className="label">Sound</span>
        <SoundControl />
      </div>
      <Switch label="Show the HUD" checked={hud} onChange={settings.setHud} />
      {space ? (
        <space.parts.Settings space={space} />
      ) : (
        <Switch
          label="Free camera"
          hint="Drag, or use the arrow keys, + and −. The game gets no input meanwhile."
          checked={controller === "camera"}
          onChange={(free) => focus.setFreeCamera(free)}
        />
      )}
    </>
  );
}

function LeavePage({ table: { match, game, hold }, session }: MenuProps) {
  const { run, busy, error } = useTask();
  const seated = hold.seat > 0 && !match.result;
  const leave = () =>
    run(async () => {
      if (seated) await request("DELETE", session.route("seat"));
      navigate(gamePage(game.name));
    });
  return (
    <>
      <p className="muted">{seated ? leaveWarning(match) : "Go back to the game’s page."}</p>
      <button type="button" className="button primary" aria-disabled={busy} onClick={leave}>
        Leave the match
      </button>
      <Problem>{error}</Problem>
    </>
  );
}
