import type { ReactNode } from "react";

export function ViewsTab(): ReactNode {
  return <div className="pane" />;
}
