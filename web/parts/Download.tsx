// A button that saves what a route gives. Unlike a link, it can show a wait and a refusal.

import type { ReactNode } from "react";
import { send } from "../api/request";
import { useTask } from "../api/useTask";
import { Icon } from "../ui/Icon";
import { Problem } from "./States";

interface Props {
  route: string;
  fileName: string;
  className?: string;
  children: ReactNode;
}

/** Long enough for any browser to have begun saving. */
const KEEP_MS = 60_000;

export function Download({ route, fileName, className = "button", children }: Props) {
  const { run, busy, error } = useTask();
  return (
    <>
      <button type="button" className={className} onClick={() => run(() => save(route, fileName))}>
        {busy ? <span className="spinner" /> : <Icon name="download" />}
        {children}
      </button>
      <Problem>{error}</Problem>
    </>
  );
}

async function save(route: string, fileName: string): Promise<void> {
  saveFile(await (await send("GET", route)).blob(), fileName);
}

export function saveFile(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
