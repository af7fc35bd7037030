// Somebody's code: a place for the next upload, and the versions so far with their logs.

import { useState } from "react";
import { BRISK_MS, type Contest, STEADY_MS, type Upload } from "../api/contest";
import { request } from "../api/request";
import { useResource } from "../api/useResource";
import { useTask } from "../api/useTask";
import { Link } from "../app/router";
import { Download } from "../parts/Download";
import { Problem } from "../parts/States";
import { DropBox } from "./DropBox";
import { Ago, Loaded, UploadStatus } from "./parts";
import { languageName, sizeOf } from "./wording";

const SHOWN_AT_FIRST = 4;

/** `participant` is for the admin, whose own code is the test opponent. */
export function useCode(participant?: number) {
  const query = participant ? `?participant=${participant}` : "";
  const [pace, setPace] = useState(STEADY_MS);
  const versions = useResource<Upload[]>(`/api/code/versions${query}`, pace);
  const wanted = versions.value?.some(({ status }) => status === "building")
    ? BRISK_MS / 2
    : STEADY_MS;
  if (wanted !== pace) setPace(wanted);

  async function choose(version: number) {
    await request("PUT", `/api/code/current${query}`, { version });
    versions.reload();
  }
  return { versions, query, choose };
}

export type Code = ReturnType<typeof useCode>;

export function CodeDrop({
  code,
  contest,
  label,
}: {
  code: Code;
  contest: Contest;
  label: string;
}) {
  const entries = contest.languages.filter(({ problem }) => !problem).map(({ entry }) => entry);

  async function upload(file: File) {
    if (file.size > contest.upload_mib * 2 ** 20) {
      const excess = `That is ${sizeOf(file.size)}, and the limit is ${contest.upload_mib} MiB.`;
      throw new Error(`${excess} A folder that you drop leaves .venv and node_modules behind.`);
    }
    await request("POST", `/api/code?${new URLSearchParams({ name: file.name })}`, file);
    code.versions.reload();
  }

  return (
    <DropBox label={label} busyLabel="Uploading…" onFile={upload}>
      Drop its folder, a zip or a single file here, or click to choose.
      {entries.length > 0 &&
        ` It starts at ${new Intl.ListFormat("en", { type: "disjunction" }).format(entries)}.`}
    </DropBox>
  );
}

/** With `fixed`, no other version can be chosen. */
export function Versions({ code, fixed }: { code: Code; fixed?: boolean }) {
  const [all, setAll] = useState(false);
  return (
    <Loaded from={code.versions}>
      {(versions) =>
        versions.length > 0 && (
          <>
            <ul className="lines" aria-label="Versions">
              {versions
                .filter(({ current }, place) => all || current || place < SHOWN_AT_FIRST)
                .map((upload, place) => (
                  <Version key={upload.version} {...{ code, upload, fixed }} latest={place === 0} />
                ))}
            </ul>
            {!all && versions.length > SHOWN_AT_FIRST && (
              <button type="button" className="button more" onClick={() => setAll(true)}>
                Show all versions
              </button>
            )}
          </>
        )
      }
    </Loaded>
  );
}

interface VersionProps {
  code: Code;
  upload: Upload;
  fixed: boolean | undefined;
  latest: boolean;
}

function Version({ code, upload, fixed, latest }: VersionProps) {
  const { version, status, language, file, bytes, created, current } = upload;
  const [toggled, setToggled] = useState<boolean>();
  const { run, busy, error } = useTask();
  const open = status !== "building" && (toggled ?? (latest && status === "failed"));
  return (
    <li className="line" aria-label={`Version ${version}`}>
      <div className="line-text">
        <p aria-live={latest ? "polite" : undefined}>
          <strong>Version {version}</strong>
          <UploadStatus upload={upload} />
          <Ago time={created} />
        </p>
        <p className="hint">
          {[language && languageName(language), file, sizeOf(bytes)].filter(Boolean).join(" · ")}
        </p>
      </div>
      <div className="actions">
        {status === "ready" && !current && !fixed && (
          <button
            type="button"
            className="button small"
            aria-disabled={busy}
            onClick={() => run(() => code.choose(version))}
          >
            Use this one
          </button>
        )}
        {status !== "building" && (
          <button
            type="button"
            className="button plain small"
            aria-expanded={open}
            onClick={() => setToggled(!open)}
          >
            Log
          </button>
        )}
      </div>
      <Problem>{error}</Problem>
      {open && <Log code={code} upload={upload} />}
    </li>
  );
}

function Log({ code, upload }: Pick<VersionProps, "code" | "upload">) {
  const route = `/api/code/versions/${upload.version}`;
  const whole = useResource<Upload>(route + code.query);
  return (
    <div className="line-more">
      <Loaded from={whole}>{({ log }) => <pre className="log">{log}</pre>}</Loaded>
      <div className="actions">
        {upload.trial && (
          <Link to={`/m/${upload.trial}/replay`} className="button small">
            Its trial match
          </Link>
        )}
        <Download
          route={`${route}/file${code.query}`}
          fileName={upload.file}
          className="button small"
        >
          {upload.file}
        </Download>
      </div>
    </div>
  );
}
