import type { ReactNode } from "react";

export function TokensTab(): ReactNode {
  return <div className="pane" />;
}
