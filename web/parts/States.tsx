// What stands in a page's place while it loads, has nothing to show, or has failed.

import type { ReactNode } from "react";
import { ApiError, messageOf, UNREACHABLE } from "../api/request";
import { Icon, type IconName } from "../ui/Icon";

export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <div className="state loading" role="status">
      <span className="spinner" />
      <p>{label}…</p>
    </div>
  );
}

interface EmptyProps {
  icon?: IconName;
  title: string;
  /** 1 where this is all that the page holds. */
  level?: 1 | 2 | 3;
  children?: ReactNode;
}

export function Empty({ icon = "flag", title, level = 2, children }: EmptyProps) {
  const Heading = `h${level}` as const;
  return (
    <div className="state">
      <span className="state-icon">
        <Icon name={icon} />
      </span>
      <Heading className="title">{title}</Heading>
      {children}
    </div>
  );
}

interface FailureProps extends Partial<Pick<EmptyProps, "title" | "level" | "children">> {
  error: unknown;
  onRetry?: () => void;
}

export function Failure({ error, title, level, onRetry, children }: FailureProps) {
  const unreachable = error instanceof ApiError && error.status === UNREACHABLE;
  const heading = unreachable ? "The server is not answering" : (title ?? "That did not work");
  return (
    <div className="failure" role="alert">
      <Empty icon="warning" title={heading} level={level}>
        <p>
          {unreachable
            ? "It may have been stopped, or your connection may be down."
            : sentence(messageOf(error))}
        </p>
        <div className="actions">
          {onRetry && (
            <button type="button" className="button" onClick={onRetry}>
              <Icon name="again" />
              Try again
            </button>
          )}
          {children}
        </div>
      </Empty>
    </div>
  );
}

/** An error beside the control that caused it. Shows nothing if there is none. */
export function Problem({ children }: { children: ReactNode }) {
  if (!children) return null;
  return (
    <p className="problem" role="alert">
      <Icon name="warning" />
      <span className="sentence">{children}</span>
    </p>
  );
}

function sentence(message: string): ReactNode {
  return <span className="sentence">{message}</span>;
}
