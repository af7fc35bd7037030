// Compares actions, and puts them into words.

import { formatValue } from "../replay/wording";
import type { Action } from "../scene/format";

/** Whether `whole` says all that `part` does. */
export function includes(whole: unknown, part: unknown): boolean {
  if (!isComposite(whole) || !isComposite(part)) return whole === part;
  if (Array.isArray(part) && part.length !== whole.length) return false;
  return Object.entries(part).every(([name, value]) => includes(whole[name], value));
}

function isComposite(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Whether these fields are, or could be completed to, a legal action. */
export function mayBeLegal(action: Action, legal: readonly Action[] | null | undefined): boolean {
  return !legal || legal.some((whole) => includes(whole, action));
}

export function merge(actions: Iterable<Action | undefined>): Action {
  return Object.assign({}, ...actions);
}

/** Such as "x 3, y 4". */
export function describe(action: Action): string {
  const fields = Object.entries(action).map(([name, value]) => {
    const words = name.replaceAll("_", " ");
    return value === true ? words : `${words} ${formatValue(value)}`;
  });
  return fields.join(", ") || "pass";
}
