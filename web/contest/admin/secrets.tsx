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

/** A last sentence for what hands out this page's address, if that is loopback. */
export function LocalAddressHint({ purpose }: { purpose: string }) {
  if (!/^(localhost|127\.|\[::1\])/.test(location.host)) return null;
  return (
    <>
      {" "}
      This page’s address works only on this machine: {purpose}, start the server with{" "}
      <code>--listen 0.0.0.0:8420</code> and open this page by the address that it prints for other
      machines.
    </>
  );
}
