// The fragment of the page's address: #tick=N&view=SEAT, both optional.

import { SPECTATOR } from "./format";

export interface Address {
  tick: number | null;
  view: number;
}

/** A view that is not among `views` gives way to the first that is. */
export function parseAddress(fragment: string, views: readonly number[]): Address {
  const parameters = new URLSearchParams(fragment.replace(/^#/, ""));
  const wholeNumber = (name: string) => {
    const text = parameters.get(name) ?? "";
    return /^\d+$/.test(text) ? Number(text) : null;
  };
  const view = wholeNumber("view") ?? SPECTATOR;
  return { tick: wholeNumber("tick"), view: views.includes(view) ? view : (views[0] ?? SPECTATOR) };
}

export function formatAddress(tick: number, view: number): string {
  return view === SPECTATOR ? `#tick=${tick}` : `#tick=${tick}&view=${view}`;
}
