import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { showSheet, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Button } from "./Button";

interface SheetFrameProps {
  /** Names the region. */
  label: string;
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function SheetFrame({ label, title, actions, children }: SheetFrameProps): ReactNode {
  const app = useApp();
  const isInDebug = useScreen(({ workspace }) => workspace === "debug");
  const frame = useRef<HTMLElement>(null);
  // With the focus nowhere, keys would go to the hidden graph.
  useEffect(() => {
    const active = document.activeElement;
    if (active?.matches("[inert] *") || active?.contains(frame.current)) frame.current?.focus();
  }, []);
  return (
    <section ref={frame} className="pane" aria-label={label} tabIndex={-1}>
      <div className="bar">
        <Button
          icon={ArrowLeft}
          aria-label={`Back to the ${isInDebug ? "session" : "graph"}`}
          onClick={() => showSheet(app, undefined)}
        >
          {isInDebug ? "Session" : "Graph"}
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
