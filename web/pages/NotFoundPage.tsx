// For an address that names nothing.

import { Link, useTitle } from "../app/router";
import { Empty } from "../parts/States";

export function NotFoundPage({ what = "page" }: { what?: string }) {
  useTitle("Not found");
  return (
    <Empty icon="compass" title={`There is no such ${what}`} level={1}>
      <p>The link may be mistyped, or what it led to may be gone.</p>
      <div className="actions">
        <Link to="/" className="button primary">
          See the games
        </Link>
      </div>
    </Empty>
  );
}
