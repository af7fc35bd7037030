// Follows something that a person set going, such as creating a match.

import { useState } from "react";
import { messageOf } from "./request";

export function useTask() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);

  /** Does nothing while an earlier run is under way, so a double click counts once. */
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (busy) return;
    setBusy(true);
    setError(null);
    try {
      await work();
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      setBusy(false);
    }
  }

  return { run, busy, error };
}
