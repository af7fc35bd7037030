// What every page has around it.

import { type ReactNode, Suspense, useEffect, useRef } from "react";
import { beginSession } from "../api/session";
import type { Session } from "../api/types";
import { useResource } from "../api/useResource";
import { Loading } from "../parts/States";
import { SafetyNet } from "./SafetyNet";
import { TopBar } from "./TopBar";

export function Shell({ path, children }: { path: string; children: ReactNode }) {
  const main = useFocusOnArrival(path);
  const { value: session } = useResource<Session>("/api/session");

  useEffect(() => {
    if (session) beginSession(session);
  }, [session]);

  return (
    <div className="shell">
      <button type="button" className="button primary skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <TopBar path={path} />
      <main ref={main} tabIndex={-1}>
        <SafetyNet key={path}>
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </SafetyNet>
      </main>
    </div>
  );
}

/** As after a real page load, the keyboard and a screen reader start again from the top. */
function useFocusOnArrival(path: string) {
  const element = useRef<HTMLElement>(null);
  const previous = useRef(path);
  useEffect(() => {
    if (previous.current !== path) element.current?.focus({ preventScroll: true });
    previous.current = path;
  }, [path]);
  return element;
}
