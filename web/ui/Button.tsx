// Buttons that a click does not focus, so that the space bar goes on meaning play or pause.

import type { ComponentProps } from "react";
import { Icon, type IconName } from "./Icon";

export function Button(props: ComponentProps<"button">) {
  return <button type="button" onMouseDown={(event) => event.preventDefault()} {...props} />;
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** Without this, the button is disabled. */
  onClick: (() => void) | undefined;
  primary?: boolean;
}

export function IconButton({ icon, label, onClick, primary }: IconButtonProps) {
  return (
    <Button
      className={primary ? "icon-button primary" : "icon-button"}
      aria-label={label}
      title={label}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </Button>
  );
}
