// The fragment of the page's address: #tick=N&view=SEAT, both optional.

import { SPECTATOR } from "./format";

export interface Address {
  tick: number | null;
  view: number;
}

export function parseAddress(fragment: string, seatCount: number): Address {
  const parameters = new URLSearchParams(fragment.replace(/^#/, ""));
  const wholeNumber = (name: string) => {
    const text = parameters.get(name) ?? "";
    return /^\d+$/.test(text) ? Number(text) : null;
  };
  const view = wholeNumber("view") ?? SPECTATOR;
  return { tick: wholeNumber("tick"), view: view <= seatCount ? view : SPECTATOR };
}

export function formatAddress(tick: number, view: number): string {
  return view === SPECTATOR ? `#tick=${tick}` : `#tick=${tick}&view=${view}`;
}
