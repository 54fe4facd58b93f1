import type { ReactNode } from "react";
import { useOverviewProgress } from "../../app/overview/overview";
import { figure } from "../../model";

/** Shown while the figures beside it are from before the last change. */
export function CatchingUp({ hasFigures }: { hasFigures: boolean }): ReactNode {
  const { progress } = useOverviewProgress();
  const verb = hasFigures ? "Catching up" : "Checking";
  return (
    <span className="catching-up row muted small figures" role="status">
      <progress aria-label={verb} max={progress?.total} value={progress?.done} />
      {progress ? `${verb}: ${figure(progress.done)} of ${figure(progress.total)}` : `${verb}…`}
    </span>
  );
}
