import type { ReactNode } from "react";
import { useBench } from "../../app/session/workbench";
import { Link } from "../widgets/links";

/** What held from the start, or came of time passing after the last event, has no event to link to. */
export function EventLink({ seq, children }: { seq: number; children: ReactNode }): ReactNode {
  const isLogged = useBench(({ end }) => seq >= 1 && seq <= end.position);
  if (!isLogged) return <span>{children}</span>;
  return (
    <Link kind="event" id={String(seq)}>
      {children}
    </Link>
  );
}
