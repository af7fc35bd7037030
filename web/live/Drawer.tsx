// A panel of the sidebar that folds away. What it holds is not rendered while it is shut.

import { type ReactNode, useState } from "react";
import { Icon } from "../ui/Icon";

interface Props {
  title: string;
  /** Whether it is open until the person says otherwise. */
  wanted?: boolean;
  children: ReactNode;
}

export function Drawer({ title, wanted = false, children }: Props) {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? wanted;
  return (
    <section className="card drawer" data-wanted={wanted}>
      <h2>
        <button type="button" aria-expanded={open} onClick={() => setChosen(!open)}>
          {title}
          <Icon name="later" />
        </button>
      </h2>
      {open && <div className="drawer-body">{children}</div>}
    </section>
  );
}
