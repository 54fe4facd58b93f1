import type { ReactNode } from "react";
import { askForAdvice, stopSearching, useLiveAdvice } from "../../app/advice/live-advice";
import { stopMapSearch, useMapAdvice } from "../../app/advice/map-advice";
import { useNavigatorSettings } from "../../app/advice/navigator-settings";
import type { App } from "../../app/app";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import type { PlanResult } from "../../planner";
import { Button } from "../widgets/Button";
import { sizeOf } from "./plan-wording";

function stopBoth(app: App): void {
  stopSearching(app);
  stopMapSearch(app);
}

function describeSearch(best: PlanResult | undefined): string {
  if (!best) return "Looking for a plan…";
  if (best.status === "unreachable") return "Looking for a repair…";
  const task =
    best.status === "solved" ? `Found a plan (${sizeOf(best)}). Looking for a better one` : "Looking for a plan";
  return `${task}: ${plural(best.expanded, "state")} so far.`;
}

function Progress({ best, spentMs }: { best: PlanResult | undefined; spentMs?: number }): ReactNode {
  const app = useApp();
  const budgetMs = useNavigatorSettings((settings) => settings.budgetMs);
  return (
    <div className="callout row pending" data-tone="neutral">
      <div className="grow">
        <p>{describeSearch(best)}</p>
        {spentMs !== undefined && <progress aria-label="Search budget used" max={budgetMs} value={spentMs} />}
      </div>
      <Button onClick={() => stopBoth(app)}>Stop searching</Button>
    </div>
  );
}

export function LiveProgress(): ReactNode {
  const app = useApp();
  const { advice, spentMs, failure } = useLiveAdvice();
  if (failure !== undefined) {
    return (
      <div className="callout row" data-tone="bad" role="alert">
        <p className="grow">The planner stopped: {failure}</p>
        <Button onClick={() => askForAdvice(app)}>Try again</Button>
      </div>
    );
  }
  if (spentMs === undefined || (spentMs === 0 && advice)) return null;
  return <Progress best={advice?.decision.plan} spentMs={spentMs} />;
}

export function MapProgress(): ReactNode {
  const { answer, isSearching } = useMapAdvice();
  return isSearching && <Progress best={answer?.plan} />;
}
