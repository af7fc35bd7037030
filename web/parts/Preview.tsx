// A still picture from the middle of one of a game's matches. It fills the box that it is given.

import { useEffect, useRef, useState } from "react";
import { gameRoute } from "../api/games";
import { request } from "../api/request";
import type { Game } from "../api/types";
import type { Photograph, Subject } from "../stage/darkroom";
import { Icon } from "../ui/Icon";

/** The latest of each game, by its name. */
const taken = new Map<string, { version: string; photograph: Promise<Photograph> }>();

function photographOf(name: string, version: string, tickRate: number): Promise<Photograph> {
  const kept = taken.get(name);
  if (kept?.version === version) return kept.photograph;
  const photograph = Promise.all([
    import("../stage/darkroom"),
    request<Subject>("GET", `${gameRoute(name)}/preview`),
  ]).then(([darkroom, update]) => darkroom.photograph(update, tickRate));
  taken.set(name, { version, photograph });
  photograph.catch(() => taken.delete(name));
  return photograph;
}

export function Preview({ game }: { game: Pick<Game, "name" | "version" | "tick_rate"> }) {
  const { name, version, tick_rate } = game;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [state, setState] = useState<"loading" | "shown" | "missing">("loading");

  useEffect(() => {
    let wanted = true;
    photographOf(name, version, tick_rate).then(
      (photograph) => {
        if (!wanted || !canvas.current) return;
        print(photograph, canvas.current);
        setState("shown");
      },
      () => wanted && setState("missing"),
    );
    return () => {
      wanted = false;
    };
  }, [name, version, tick_rate]);

  return (
    <div className="preview" data-state={state} aria-hidden="true">
      <canvas ref={canvas} />
      {state === "missing" && <Icon name="logo" />}
    </div>
  );
}

function print({ canvas: picture, background }: Photograph, canvas: HTMLCanvasElement): void {
  canvas.width = picture.width;
  canvas.height = picture.height;
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  canvas.style.backgroundColor = background ?? "";
}
