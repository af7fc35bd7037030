// Leads to signing in, and from there back to this page.

import type { ComponentProps } from "react";
import { Link } from "../app/router";

export function SignInLink(props: ComponentProps<"a">) {
  const next = location.pathname + location.search + location.hash;
  return <Link to={`/sign-in?${new URLSearchParams({ next })}`} {...props} />;
}
