// Catches a part of the page that fails to load or to render, so that the rest stays usable.

import { Component, type ReactNode } from "react";
import { Failure } from "../parts/States";

export class SafetyNet extends Component<{ children: ReactNode }, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <Failure
        title="This could not be shown"
        error="The server may have been stopped or updated since the page was opened."
        onRetry={() => location.reload()}
      />
    );
  }
}
