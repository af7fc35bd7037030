// State that lives outside React, and the hook that follows it.

import { useSyncExternalStore } from "react";

export class Store<State extends object> {
  private readonly listeners = new Set<() => void>();

  constructor(public state: Readonly<State>) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  protected update(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}

export function useStore<State extends object>(store: Store<State>): Readonly<State> {
  return useSyncExternalStore(store.subscribe, () => store.state);
}
