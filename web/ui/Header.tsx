// The game's name, and the way to the match's details.

import { memo, useRef } from "react";
import type { Replay } from "../replay/format";
import { IconButton } from "./Button";
import { Details } from "./Details";
import { Icon } from "./Icon";

export const Header = memo(({ replay }: { replay: Replay }) => {
  const { name, author, version } = replay.game;
  const details = useRef<HTMLDialogElement>(null);
  const byline = [author && `by ${author}`, version && `version ${version}`].filter(Boolean);
  return (
    <header className="header">
      <span className="logo" title="Fray">
        <Icon name="logo" />
      </span>
      <div className="heading">
        <h1>{name}</h1>
        <p>{byline.join(" · ")}</p>
      </div>
      <IconButton
        icon="information"
        label="Details and shortcuts"
        onClick={() => details.current?.showModal()}
      />
      <Details ref={details} replay={replay} />
    </header>
  );
});
