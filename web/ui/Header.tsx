// The game's name, and the way to the match's details.

import { memo, type ReactNode, useRef } from "react";
import type { Replay } from "../replay/format";
import { IconButton } from "./Button";
import { Details } from "./Details";
import { Icon } from "./Icon";

/** What a page around the viewer may put in its header. */
export interface Trimmings {
  /** In place of the logo. */
  emblem?: ReactNode;
  /** In place of the game's name. */
  title?: string;
  actions?: ReactNode;
}

export const Header = memo(({ replay, emblem, title, actions }: { replay: Replay } & Trimmings) => {
  const { name, author, version } = replay.game;
  const details = useRef<HTMLDialogElement>(null);
  const byline = [author && `by ${author}`, version && `version ${version}`].filter(Boolean);
  return (
    <header className="header">
      {emblem ?? (
        <span className="logo" title="Fray">
          <Icon name="logo" />
        </span>
      )}
      <div className="heading">
        <h1>{title ?? name}</h1>
        <p>{byline.join(" · ")}</p>
      </div>
      {actions}
      <IconButton
        icon="information"
        label="Details and shortcuts"
        onClick={() => details.current?.showModal()}
      />
      <Details ref={details} replay={replay} />
    </header>
  );
});
