// A match, live.

import { Loading } from "../parts/States";

export function MatchPage({ id }: { id: string }) {
  return <Loading label={`Opening match ${id}`} />;
}
