import { Map as MapIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Advice } from "../../app/advice/live-advice";
import { useMapAdvice } from "../../app/advice/map-advice";
import { useScreen } from "../../app/shell/screen";
import type { PlanResult } from "../../planner";
import { Link } from "../widgets/links";
import { Term } from "../widgets/Tip";
import { ConditionLinks } from "./ConditionLinks";
import { Verdict } from "./Headline";
import { OutOfBudget, Unreachable } from "./NoPlan";
import { PlanSteps } from "./PlanSteps";
import { sizeOf } from "./plan-wording";

function describePlan(plan: PlanResult | undefined): string {
  if (!plan) return "no plan";
  if (plan.status === "solved") return plan.steps.length > 0 ? sizeOf(plan) : "the goal holds";
  return plan.status === "budget" ? "no plan found yet" : "no way to the goal";
}

function Given({ conditions }: { conditions: readonly string[] }): ReactNode {
  if (conditions.length === 0) return null;
  return (
    <p className="muted">
      The map takes <ConditionLinks conditions={conditions} /> as given, since no skill supplies{" "}
      {conditions.length === 1 ? "it" : "them"}.
    </p>
  );
}

function Answer({ skill, detail }: { skill: string | undefined; detail: string }): ReactNode {
  return (
    <>
      {skill === undefined ? <span className="muted">nothing to run</span> : <Link kind="skill" id={skill} />}
      <p className="muted small">{detail}</p>
    </>
  );
}

/** The two answers to "what next?". */
export function SideBySide({ advice }: { advice: Advice | undefined }): ReactNode {
  const { answer, failure } = useMapAdvice();
  const mode = useScreen((screen) => screen.mode);
  const live = advice?.decision;
  const planning = <span className="muted">{failure === undefined ? "planning…" : "no answer"}</span>;
  return (
    <section className="section" aria-label="Map and Live">
      <dl className="side-by-side">
        <div data-shown={mode === "map"}>
          <dt className="eyebrow">
            <Term of="map">Map says</Term>
          </dt>
          <dd>
            {answer ? <Answer skill={answer.plan?.steps[0]?.skill} detail={describePlan(answer.plan)} /> : planning}
          </dd>
        </div>
        <div data-shown={mode === "live"}>
          <dt className="eyebrow">
            <Term of="live">Live says</Term>
          </dt>
          <dd>{live ? <Answer skill={live.skill} detail={describePlan(live.plan)} /> : planning}</dd>
        </div>
      </dl>
      {mode === "live" && answer && <Given conditions={answer.given} />}
    </section>
  );
}

export function MapHeadline(): ReactNode {
  const { answer, failure } = useMapAdvice();
  if (!answer) return failure && <p role="alert">The planner stopped: {failure}</p>;
  const { plan, given } = answer;
  const first = plan?.steps[0]?.skill;
  return (
    <>
      <Verdict
        tone="info"
        icon={MapIcon}
        title={
          first === undefined ? (
            "No route on the map"
          ) : (
            <>
              Map starts with <Link kind="skill" id={first} />
            </>
          )
        }
      >
        <p>
          {plan ? "The map ignores this session. Step and Run follow Live." : "Pick a goal at the top to see a route."}
        </p>
        <Given conditions={given} />
      </Verdict>
      {plan?.status === "unreachable" && <Unreachable plan={plan} canRepair={false} />}
      {plan?.status === "budget" && <OutOfBudget plan={plan} />}
    </>
  );
}

export function MapRoute(): ReactNode {
  const answer = useMapAdvice((map) => map.answer);
  if (!answer?.plan?.steps.length) return null;
  return (
    <section className="section">
      <h3 className="eyebrow">The route from the start</h3>
      <PlanSteps
        route={answer.plan}
        originOf={(need) => (answer.given.includes(need) ? "taken as given" : "true at the start")}
      />
    </section>
  );
}
