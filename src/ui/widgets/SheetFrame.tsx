import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { showSheet } from "../../app/screen";
import { Button } from "./Button";

interface SheetFrameProps {
  /** Names the region. */
  label: string;
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function SheetFrame({ label, title, actions, children }: SheetFrameProps): ReactNode {
  return (
    <section className="pane" aria-label={label}>
      <div className="bar">
        <Button icon={ArrowLeft} aria-label="Back to the graph" onClick={() => showSheet(undefined)}>
          Graph
        </Button>
        <h2 className="grow truncate" title={title}>
          {title}
        </h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
