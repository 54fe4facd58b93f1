import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { StaleStretch } from "../../analysis";
import { seek } from "../../app/session/actions";
import { goToStaleStretch, staleStretchesOf } from "../../app/session/expiry";
import { isQuickToReplay, useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure, formatAge, plural } from "../../model";
import { countLeading } from "../../world";
import { Button } from "../widgets/Button";
import { Section } from "../widgets/Section";
import { VirtualList } from "../widgets/VirtualList";
import { useDateDetail } from "../widgets/When";
import { formatMoment } from "../widgets/wording";

const NONE: readonly StaleStretch[] = [];

/** Those that begin within the log. The list stays on screen while a longer log is read, and waits for a session that is catching up. */
function useStaleStretches(key: string): readonly StaleStretch[] {
  const app = useApp();
  const project = useProject();
  const sessionId = useBench(({ session }) => session.id);
  const length = useBench(({ end }) => end.position);
  const endedAt = useBench(({ end }) => end.time);
  const isQuick = useBench(isQuickToReplay);
  const isCatchingUp = useBench(({ catchingUpTo }) => catchingUpTo !== undefined);
  const [answer, setAnswer] = useState<{
    key: string;
    sessionId: string;
    project: object;
    stretches: StaleStretch[];
  }>();
  useEffect(() => {
    if (isCatchingUp) return;
    let isWanted = true;
    const keep = (all: StaleStretch[]): unknown =>
      isWanted && setAnswer({ key, sessionId, project, stretches: all.filter(({ from }) => from <= endedAt) });
    reportFailure(app, staleStretchesOf(app, key).then(keep));
    return () => {
      isWanted = false;
    };
  }, [key, sessionId, length, endedAt, project, isCatchingUp]);
  const isOutdated = answer?.project !== project && !isQuick;
  return answer?.key === key && answer.sessionId === sessionId && !isOutdated ? answer.stretches : NONE;
}

/** Lists the times for which a fact was stale, and leads to each. */
export function StaleStretches({ factKey }: { factKey: string }): ReactNode {
  const app = useApp();
  const stretches = useStaleStretches(factKey);
  const detail = useDateDetail();
  const endedAt = useBench(({ end }) => end.time);
  const begun = useBench(({ world }) => countLeading(stretches, ({ from }) => from <= world.clock));
  const isInside = useBench(({ world }) => world.clock < (stretches[begun - 1]?.until ?? world.clock));
  const hasEarlier = useBench(({ world }) => (stretches[0]?.from ?? world.clock) < world.clock);
  const lengths = useMemo(
    () => stretches.map(({ from, until }) => Math.min(until, endedAt) - from),
    [stretches, endedAt],
  );
  if (stretches.length === 0) return null;
  const describeLength = (ms: number): string => (detail ? formatAge(ms) : plural(Math.round(ms / 1000), "step"));
  const [total, longest] = [lengths.reduce((a, b) => a + b), lengths.reduce((a, b) => Math.max(a, b))];
  return (
    <Section
      title="Stale stretches"
      aside={
        <>
          <Button
            icon={ChevronLeft}
            tip="Previous stale stretch"
            disabled={!hasEarlier}
            onClick={() => goToStaleStretch(app, -1, factKey)}
          />
          <Button
            icon={ChevronRight}
            tip="Next stale stretch"
            disabled={begun === stretches.length}
            onClick={() => goToStaleStretch(app, 1, factKey)}
          />
        </>
      }
    >
      {stretches.length > 1 && (
        <p className="muted small">
          {figure(stretches.length)} of them, {describeLength(total)} in all. The longest lasted{" "}
          {describeLength(longest)}.
        </p>
      )}
      <div className="stale-stretches">
        <VirtualList label="Stale stretches" count={stretches.length} rowHeight={26} revealed={begun - 1}>
          {(index) => {
            const { from, until } = stretches[index] as StaleStretch;
            return (
              <button
                type="button"
                className="list-row"
                aria-current={isInside && index === begun - 1}
                onClick={() => reportFailure(app, seek(app, { time: from }))}
              >
                <span className="grow figures">{detail ? formatMoment(from, detail) : `Number ${index + 1}`}</span>
                <span className="muted">{Number.isFinite(until) ? describeLength(until - from) : "to the end"}</span>
              </button>
            );
          }}
        </VirtualList>
      </div>
    </Section>
  );
}
