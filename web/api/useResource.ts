// Keeps a component supplied with what a route gives.

import { useCallback, useEffect, useRef, useState } from "react";
import { type ApiError, request } from "./request";

export interface Resource<T> {
  /** The latest answer. It outlives a failure to get a newer one. */
  value?: T;
  error?: ApiError;
  reload: () => void;
}

const RETRY_MS = 2000;

/** Asks again every `refreshMs` while the tab is in sight, and after a failure that may pass. */
export function useResource<T>(path: string | null, refreshMs?: number): Resource<T> {
  const [state, setState] = useState<{ path?: string; value?: T; error?: ApiError }>({});
  const poll = useRef<Poll | null>(null);

  useEffect(() => {
    if (path === null) return;
    const started = new Poll(path, refreshMs, (value, error) =>
      setState((old) => {
        const kept = old.path === path ? old.value : undefined;
        const unchanged = JSON.stringify(kept) === JSON.stringify(value);
        return { path, value: error?.passing || unchanged ? kept : (value as T), error };
      }),
    );
    poll.current = started;
    return () => started.stop();
  }, [path, refreshMs]);

  const reload = useCallback(() => void poll.current?.ask(), []);
  return state.path === path ? { value: state.value, error: state.error, reload } : { reload };
}

class Poll {
  private timer?: number;
  /** Only the latest question's answer counts. */
  private question = 0;
  private stopped = false;

  constructor(
    private readonly path: string,
    private readonly refreshMs: number | undefined,
    private readonly report: (value: unknown, error?: ApiError) => void,
  ) {
    this.ask();
  }

  async ask(): Promise<void> {
    if (this.stopped) return;
    clearTimeout(this.timer);
    const question = ++this.question;
    const [value, error] = await request("GET", this.path).then(
      (answer) => [answer, undefined] as const,
      (failure: ApiError) => [undefined, failure] as const,
    );
    if (this.stopped || question !== this.question) return;
    this.report(value, error);
    const delay = error?.passing ? RETRY_MS : this.refreshMs;
    if (delay) this.timer = setTimeout(this.askWhenInSight, delay);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private readonly askWhenInSight = (): void => {
    if (!document.hidden) this.ask();
    else document.addEventListener("visibilitychange", this.askWhenInSight, { once: true });
  };
}
