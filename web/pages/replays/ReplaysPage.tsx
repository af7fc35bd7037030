// Finished matches to watch again, and a place to open a replay file.

import { lazy, useRef } from "react";
import { loads, useGames } from "../../api/games";
import { useSession } from "../../api/session";
import { Link, navigate, useQuery, useTitle } from "../../app/router";
import { Segments } from "../../parts/Segments";
import { Failure, Loading } from "../../parts/States";
import { Icon } from "../../ui/Icon";
import { DropZone } from "./DropZone";
import { ReplayList, type Scope } from "./ReplayList";
import { useReplayFile } from "./useReplayFile";

const Cinema = lazy(async () => ({ default: (await import("./Cinema")).Cinema }));

export function ReplaysPage() {
  const { opened, open } = useReplayFile();
  useTitle(opened?.name ?? "Replays");
  return (
    <DropZone onFile={open}>
      {!opened ? (
        <Archive onFile={open} />
      ) : opened.replay ? (
        <Cinema replay={opened.replay} />
      ) : opened.error ? (
        <Failure title={`“${opened.name}” cannot be shown`} error={opened.error} level={1}>
          <FileButton onFile={open} />
          <Link to="/replays" className="button plain">
            Back to the replays
          </Link>
        </Failure>
      ) : (
        <Loading label={`Opening ${opened.name}`} />
      )}
    </DropZone>
  );
}

function Archive({ onFile }: { onFile: (file: File) => void }) {
  const query = useQuery();
  const games = useGames();
  const scope: Scope = query.get("show") === "public" ? "public" : "yours";
  const game = query.get("game") ?? "";
  const scopes: [Scope, string][] = [
    ["yours", useSession()?.admin ? "All" : "Yours"],
    ["public", "Public"],
  ];
  const filter = (name: string, value: string) => {
    if (value) query.set(name, value);
    else query.delete(name);
    navigate(`/replays?${query}`, { replace: true });
  };

  return (
    <div className="page archive">
      <div className="page-heading">
        <div>
          <h1 className="headline">Replays</h1>
          <p className="lead">
            Every tick of every match. You can also drop a replay file anywhere here.
          </p>
        </div>
        <FileButton onFile={onFile} />
      </div>
      <div className="filters">
        <Segments
          label="Whose"
          choices={scopes}
          value={scope}
          onChange={(show) => filter("show", show)}
        />
        <select
          className="input"
          aria-label="Game"
          value={game}
          onChange={(event) => filter("game", event.target.value)}
        >
          <option value="">Every game</option>
          {games.value?.map((each) => (
            <option key={each.name} value={each.name}>
              {loads(each) ? each.title : each.name}
            </option>
          ))}
        </select>
      </div>
      <ReplayList key={`${scope} ${game}`} scope={scope} game={game} findGame={games.find} />
    </div>
  );
}

function FileButton({ onFile }: { onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => input.current?.click()}>
        <Icon name="upload" />
        Open a file
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          target.value = ""; // Or choosing the same file again would be no change.
        }}
      />
    </>
  );
}
