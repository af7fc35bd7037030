// A warning that stays in sight.

import type { ReactNode } from "react";
import { Icon } from "./Icon";

export function Notice({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="notice" role="alert">
      <Icon name="warning" />
      <p>
        <strong>{title}</strong> {children}
      </p>
    </div>
  );
}
