// Says that what a page still shows may be out of date.

import type { ApiError } from "../api/request";

export function Offline({ error }: { error: ApiError | undefined }) {
  if (!error?.passing) return null;
  return (
    <p className="toast" role="alert">
      <span className="spinner" />
      The server is not answering. Trying again…
    </p>
  );
}
