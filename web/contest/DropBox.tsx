// A place to drop a file or a folder, or to choose one.

import { type DragEvent, type ReactNode, useEffect, useState } from "react";
import { useTask } from "../api/useTask";
import { Problem } from "../parts/States";
import { Icon } from "../ui/Icon";
import { type Parcel, parcelOfDrop, parcelOfFiles } from "./parcel";

interface Props {
  label: string;
  /** What it says while `onFile` is at work. */
  busyLabel: string;
  onFile: (file: File) => Promise<unknown>;
  children: ReactNode;
}

export function DropBox({ label, busyLabel, onFile, children }: Props) {
  const { run, busy, error } = useTask();
  const [over, setOver] = useState(false);
  const take = (parcel: Parcel) => run(async () => onFile(await parcel()));
  useForgivingPage();

  function drop(event: DragEvent) {
    setOver(false);
    if (event.dataTransfer.files.length > 0) take(parcelOfDrop(event.dataTransfer));
  }

  return (
    <>
      <label
        className="drop-box"
        data-over={over}
        onDragOver={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={drop}
      >
        {busy ? <span className="spinner" /> : <Icon name="upload" />}
        <strong>{busy ? busyLabel : label}</strong>
        <span className="hint">{children}</span>
        <input
          type="file"
          multiple
          className="unseen"
          aria-label={label}
          onChange={({ target }) => {
            if (target.files?.length) take(parcelOfFiles([...target.files]));
            target.value = "";
          }}
        />
      </label>
      {error?.includes("\n") ? (
        <pre className="log" role="alert">
          {error}
        </pre>
      ) : (
        <Problem>{error}</Problem>
      )}
    </>
  );
}

/** A file that is dropped anywhere would otherwise be opened in place of the page. */
function useForgivingPage(): void {
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "drop"] as const) {
      addEventListener(
        type,
        (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
        { signal: listening.signal },
      );
    }
    return () => listening.abort();
  }, []);
}
