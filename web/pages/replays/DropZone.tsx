// Takes a file that is dropped anywhere in the window.

import { type ReactNode, useEffect, useState } from "react";
import { Empty } from "../../parts/States";

interface Props {
  onFile: (file: File) => void;
  children: ReactNode;
}

export function DropZone({ onFile, children }: Props) {
  // A drag enters each element before it leaves the last, so this is 0 only outside the window.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: `drag${"enter" | "over" | "leave"}` | "drop",
      react: (files: FileList) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        react(event.dataTransfer.files);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragenter", () => setDepth((entered) => entered + 1));
    on("dragover", () => {});
    on("dragleave", () => setDepth((entered) => Math.max(entered - 1, 0)));
    on("drop", ([file]) => {
      setDepth(0);
      if (file) onFile(file);
    });
    return () => listening.abort();
  }, [onFile]);

  return (
    <>
      {children}
      {depth > 0 && (
        <div className="drop-zone">
          <Empty icon="upload" title="Drop it to watch it">
            <p>The file is not kept on the server.</p>
          </Empty>
        </div>
      )}
    </>
  );
}
