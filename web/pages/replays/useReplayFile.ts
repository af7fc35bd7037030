// A replay from the person's own disk. The server reads it for the page, and keeps nothing.

import { useState } from "react";
import { request } from "../../api/request";
import { navigate, useQuery } from "../../app/router";
import type { Replay } from "../../replay/format";

const LARGEST_MIB = 32;

/** It has neither a replay nor an error while it is being read. */
interface Opened {
  file: File;
  name: string;
  replay?: Replay;
  error?: unknown;
}

/** An open file has its own entry in the history, so that Back leads to the list. */
export function useReplayFile() {
  const [opened, setOpened] = useState<Opened>();
  const onShow = useQuery().has("file");

  async function open(file: File): Promise<void> {
    setOpened({ file, name: file.name });
    navigate("/replays?file", { replace: onShow });
    const outcome = await read(file).then(
      (replay) => ({ replay }),
      (error) => ({ error }),
    );
    setOpened((latest) => (latest?.file === file ? { ...latest, ...outcome } : latest));
  }

  return { opened: onShow ? opened : undefined, open };
}

async function read(file: File): Promise<Replay> {
  if (file.size > LARGEST_MIB * 2 ** 20) {
    throw new Error(`It is over ${LARGEST_MIB} MiB. Use “fray replay export” to watch it.`);
  }
  // Sending a folder or a file that is gone would fail just as if the server were.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("It is not a file that can be read.");
  });
  return request("POST", "/api/viewer", new Blob([bytes]));
}
