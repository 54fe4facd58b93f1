import type { ReactNode } from "react";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { askWhatIf } from "./what-if";

export function WhatIfButtons({ seq }: { seq: number }): ReactNode {
  const app = useApp();
  return (
    <fieldset className="row wrap" aria-label="What if">
      <span className="muted">What if we</span>
      <Button onClick={() => askWhatIf(app, seq, "drop")}>Drop it</Button>
      <Button onClick={() => askWhatIf(app, seq, "change")}>Change it</Button>
      <Button onClick={() => askWhatIf(app, seq, "add")}>Add one before</Button>
    </fieldset>
  );
}
