import type { ReactNode } from "react";
import { Button } from "../widgets/Button";
import { askWhatIf } from "./what-if";

export function WhatIfButtons({ seq }: { seq: number }): ReactNode {
  return (
    <fieldset className="row wrap" aria-label="What if">
      <span className="muted">What if we</span>
      <Button onClick={() => askWhatIf(seq, "drop")}>Drop it</Button>
      <Button onClick={() => askWhatIf(seq, "change")}>Change it</Button>
      <Button onClick={() => askWhatIf(seq, "add")}>Add one before</Button>
    </fieldset>
  );
}
