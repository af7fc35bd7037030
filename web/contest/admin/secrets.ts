// What new tokens of any kind need. The server keeps only their digests, so there is one chance.

import { useEffect, useState } from "react";

/** Its secrets outlast a visit to another of the app's pages, and closing the tab asks first. */
export class Purse<T> {
  secrets: T[] = [];
  private readonly askBeforeLeaving = (event: BeforeUnloadEvent) => event.preventDefault();

  hold(secrets: T[]): void {
    this.secrets = secrets;
    if (secrets.length > 0) addEventListener("beforeunload", this.askBeforeLeaving);
    else removeEventListener("beforeunload", this.askBeforeLeaving);
  }
}

export function useSecrets<T>(purse: Purse<T>): [T[], (secrets: T[]) => void] {
  const [secrets, setSecrets] = useState(purse.secrets);
  useEffect(() => purse.hold(secrets), [purse, secrets]);
  return [secrets, setSecrets];
}
