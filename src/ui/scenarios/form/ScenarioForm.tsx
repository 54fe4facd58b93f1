import type { ReactNode } from "react";

export function ScenarioForm({ file }: { file: string }): ReactNode {
  return <p>{file}</p>;
}
