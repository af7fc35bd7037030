// Makes one file of whatever was dropped or chosen: a folder, or several files, become a zip.

/** The server would leave these out too, and they can be huge. */
const STRAY = new Set([
  "node_modules",
  ".venv",
  "venv",
  ".git",
  "__pycache__",
  "bin",
  "obj",
  ".vs",
]);
const MOST_FILES = 4096;

export type Parcel = () => Promise<File>;

/** It must be called during the drop, after which the browser withdraws the items. */
export function parcelOfDrop({ items, files }: DataTransfer): Parcel {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return parcelOfFiles([...files]);
  return async () => {
    const found = new Map<string, File>();
    for (const entry of entries) await gather(entry, found);
    return zipped(found, entries.length === 1 ? `${entries[0]?.name}.zip` : "bot.zip");
  };
}

export function parcelOfFiles(files: File[]): Parcel {
  const [only] = files;
  if (only && files.length === 1) return async () => only;
  return () => zipped(new Map(files.map((file) => [file.name, file])), "bot.zip");
}

async function gather(entry: FileSystemEntry, found: Map<string, File>): Promise<void> {
  if (found.size > MOST_FILES) throw new Error(`That folder has more than ${MOST_FILES} files.`);
  if (entry.isFile) {
    const file = new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    found.set(entry.fullPath.slice(1), await file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return;
    for (const inner of batch) {
      if (!(inner.isDirectory && STRAY.has(inner.name))) await gather(inner, found);
    }
  }
}

async function zipped(files: Map<string, File>, name: string): Promise<File> {
  const { zipSync } = await import("fflate");
  const contents: Record<string, Uint8Array> = Object.create(null);
  for (const [path, file] of files) contents[path] = new Uint8Array(await file.arrayBuffer());
  return new File([zipSync(contents) as Uint8Array<ArrayBuffer>], name);
}
