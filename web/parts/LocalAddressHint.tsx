// A last sentence for what hands out this page's address, if that is loopback.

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
