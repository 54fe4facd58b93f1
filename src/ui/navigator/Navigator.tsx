import type { ReactNode } from "react";
import { type Advice, useLiveAdvice } from "../../app/advice/live-advice";
import { useBreakpoints, useNavigatorSettings } from "../../app/advice/navigator-settings";
import { useScreen } from "../../app/shell/screen";
import { onDemand } from "../widgets/on-demand";
import { Disclosure } from "./Disclosure";
import { Headline } from "./Headline";
import { Alternatives, Critique, LivePlan } from "./LivePlan";
import { LoopBar } from "./LoopBar";
import { PhaseStrip, StopNotice } from "./LoopStatus";
import { MapHeadline, MapRoute, SideBySide } from "./MapAnswer";
import { InvalidFiles, OutOfBudget, Unreachable } from "./no-plan-parts";
import { POLICY_NAMES } from "./plan-wording";
import { LiveProgress, MapProgress } from "./SearchProgress";
import { Waiting } from "./Waiting";
import "./navigator.css";

const Policies = onDemand(async () => (await import("./Policies")).Policies);
const Replan = onDemand(async () => (await import("./Replan")).Replan);
const Settings = onDemand(async () => (await import("./Settings")).Settings);
const Hopes = onDemand(async () => (await import("./Hopes")).Hopes);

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
      {bench.world.plan && <Replan advice={advice} />}
      <Critique advice={advice} />
    </>
  );
}

/** What to do next, and why. */
export function Navigator(): ReactNode {
  const isMap = useScreen(({ mode }) => mode === "map");
  const policy = useNavigatorSettings((settings) => settings.policy);
  const breakpoints = useBreakpoints(({ skills, facts, replan }) => skills.length + facts.length + Number(replan));
  const canRun = useScreen(({ workspace }) => workspace === "simulate");
  const { advice: latest, isOutdated, spentMs } = useLiveAdvice();
  // A search that has found nothing yet has no advice to give.
  const advice = spentMs && latest?.decision.plan?.status === "budget" ? undefined : latest;
  const plan = advice?.decision.plan;
  // Where the agent cannot be run, the plan matters more than these.
  const others = (
    <>
      {!isMap && advice && <Waiting advice={advice} />}
      <SideBySide advice={advice} />
    </>
  );
  return (
    <section className="pane navigator" aria-label="Navigator">
      <div className="scroll advice" aria-busy={isOutdated}>
        <div className="section advice-top">
          <PhaseStrip />
          <StopNotice />
          {isMap ? <MapHeadline /> : advice && <LiveHeadline advice={advice} />}
          {isMap ? <MapProgress /> : <LiveProgress />}
        </div>
        {!isMap && advice && plan?.steps.some(({ assumes }) => assumes.length > 0) && (
          <Hopes advice={advice} plan={plan} />
        )}
        {canRun && others}
        {isMap && <MapRoute />}
        {!isMap && advice && plan && plan.steps.length > 0 && (
          <>
            <LivePlan advice={advice} plan={plan} />
            <Alternatives advice={advice} plan={plan} />
          </>
        )}
        {!canRun && others}
        <Disclosure title="Strategy" aside={POLICY_NAMES[policy]}>
          <Policies advice={advice} />
        </Disclosure>
        {canRun && (
          <Disclosure title="Breakpoints and limits" aside={breakpoints > 0 && `${breakpoints} set`}>
            <Settings />
          </Disclosure>
        )}
      </div>
      {canRun && <LoopBar />}
    </section>
  );
}
