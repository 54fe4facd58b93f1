import type { ReactNode } from "react";
import { type Advice, askForAdvice, stopSearching, useLiveAdvice } from "../../app/live-advice";
import { useNavigatorSettings } from "../../app/navigator-settings";
import { useScreen } from "../../app/screen";
import { Button } from "../widgets/Button";
import { plural } from "../widgets/wording";
import { Headline } from "./Headline";
import { Alternatives, Critique, LivePlan } from "./LivePlan";
import { LoopBar } from "./LoopBar";
import { PhaseStrip, StopNotice } from "./LoopStatus";
import { MapHeadline, MapRoute, SideBySide } from "./MapAnswer";
import { InvalidFiles, OutOfBudget, Unreachable } from "./NoPlan";
import { Policies } from "./Policies";
import { sizeOf } from "./plan-wording";
import { Replan } from "./Replan";
import { Settings } from "./Settings";
import { Waiting } from "./Waiting";
import "./navigator.css";

function SearchProgress(): ReactNode {
  const { advice, spentMs, failure } = useLiveAdvice();
  const budgetMs = useNavigatorSettings((settings) => settings.budgetMs);
  if (failure !== undefined) {
    return (
      <div className="callout row" data-tone="bad" role="alert">
        <p className="grow">The planner stopped: {failure}</p>
        <Button onClick={askForAdvice}>Try again</Button>
      </div>
    );
  }
  if (spentMs === undefined || (spentMs === 0 && advice)) return null;
  const plan = advice?.decision.plan;
  const task = {
    solved: `Found a plan (${plan && sizeOf(plan)}). Looking for a better one`,
    unreachable: "Looking for a repair",
    budget: "Looking for a plan",
  }[plan?.status ?? "budget"];
  return (
    <div className="callout row pending" data-tone="neutral">
      <div className="grow">
        <p>
          {task}
          {plan ? `: ${plural(plan.expanded, "state")} so far` : "…"}
        </p>
        <progress aria-label="Search budget used" max={budgetMs} value={spentMs} />
      </div>
      <Button onClick={stopSearching}>Stop searching</Button>
    </div>
  );
}

function LiveHeadline({ advice }: { advice: Advice }): ReactNode {
  const { bench, decision } = advice;
  const { plan } = decision;
  const isStuck = plan?.status === "unreachable";
  return (
    <>
      {(isStuck || decision.goal.length === 0) && <InvalidFiles />}
      {isStuck && <Unreachable plan={plan} canRepair />}
      {plan?.status === "budget" && <OutOfBudget plan={plan} />}
      {!(isStuck && decision.skill === undefined && bench.world.running.size === 0) && <Headline advice={advice} />}
      <Replan advice={advice} />
      <Critique advice={advice} />
    </>
  );
}

/** What to do next, and why. */
export function Navigator(): ReactNode {
  const isMap = useScreen(({ mode }) => mode === "map");
  const { advice: latest, isOutdated, spentMs } = useLiveAdvice();
  // A search that has found nothing yet has no advice to give.
  const advice = spentMs && latest?.decision.plan?.status === "budget" ? undefined : latest;
  const plan = advice?.decision.plan;
  return (
    <section className="pane navigator" aria-label="Navigator">
      <LoopBar />
      <div className="scroll advice" aria-busy={isOutdated}>
        <div className="section advice-top">
          <PhaseStrip />
          <StopNotice />
          {isMap ? <MapHeadline /> : advice && <LiveHeadline advice={advice} />}
          <SearchProgress />
        </div>
        {!isMap && advice && <Waiting advice={advice} />}
        <SideBySide advice={advice} />
        {isMap && <MapRoute />}
        {!isMap && advice && plan && plan.steps.length > 0 && (
          <>
            <LivePlan advice={advice} plan={plan} />
            <Alternatives advice={advice} plan={plan} />
          </>
        )}
        <Policies advice={advice} />
        <Settings />
      </div>
    </section>
  );
}
