import type { ReactNode } from "react";

export function RegistersTab(): ReactNode {
  return <div className="pane" />;
}
