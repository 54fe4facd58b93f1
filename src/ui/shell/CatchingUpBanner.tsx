import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { useBench } from "../../app/session/workbench";
import { figure } from "../../model";

/** Says that the panels show only the start of the log, for as long as they do. */
export function CatchingUpBanner(): ReactNode {
  const isImporting = useBench(({ session }) => session.isUnfinished);
  const shown = useBench(({ end }) => end.position);
  const length = useBench(({ session }) => session.length);
  const extent = isImporting
    ? `Still importing: these are the first ${figure(shown)} events.`
    : `Catching up: ${figure(shown)} of ${figure(length)} events have been replayed.`;
  return (
    <div className="banner" data-tone="warn" role="status" aria-live="off">
      <Hourglass />
      <p className="grow figures">
        {extent} You can look around. Findings, plots, new events and forks wait for the rest.
      </p>
    </div>
  );
}
