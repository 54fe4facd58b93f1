import { Map as MapIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Advice } from "../../app/advice/live-advice";
import { useMapAdvice } from "../../app/advice/map-advice";
import { useScreen } from "../../app/shell/screen";
import { formatAge } from "../../model";
import type { PlanResult } from "../../planner";
import type { Decision } from "../../simulation";
import { Term } from "../widgets/Tip";
import { ActionLink } from "./ActionLink";
import { ConditionLinks } from "./ConditionLinks";
import { Verdict } from "./Headline";
import { OutOfBudget, Unreachable } from "./no-plan-parts";
import { PlanSteps } from "./PlanSteps";
import { describeOutcome } from "./plan-wording";

function Given({ conditions }: { conditions: readonly string[] }): ReactNode {
  if (conditions.length === 0) return null;
  return (
    <p className="muted">
      The map takes <ConditionLinks conditions={conditions} /> as given, since no skill supplies{" "}
      {conditions.length === 1 ? "it" : "them"}.
    </p>
  );
}

type Next = Pick<Decision, "skill" | "args" | "waitMs">;

function Answer({ next: { skill, args, waitMs }, plan }: { next: Next; plan: PlanResult | undefined }): ReactNode {
  const action =
    skill === undefined ? <span className="muted">nothing to run</span> : <ActionLink action={{ skill, args }} />;
  return (
    <>
      {waitMs ? `wait ${formatAge(waitMs)}` : action}
      <p className="muted small">{plan ? describeOutcome(plan) : "no plan"}</p>
    </>
  );
}

/** How a plan begins: with a step or, where time alone brings the goal, with its last wait. */
const startOf = (plan: PlanResult | undefined): Next =>
  plan?.steps[0] ?? { skill: undefined, waitMs: plan?.finalWaitMs };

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
          <dd>{answer ? <Answer next={startOf(answer.plan)} plan={answer.plan} /> : planning}</dd>
        </div>
        <div data-shown={mode === "live"}>
          <dt className="eyebrow">
            <Term of="live">Live says</Term>
          </dt>
          <dd>{live ? <Answer next={live} plan={live.plan} /> : planning}</dd>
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
  const { skill, args, waitMs } = startOf(plan);
  const first = waitMs ? "a wait" : skill !== undefined && <ActionLink action={{ skill, args }} />;
  return (
    <>
      <Verdict tone="info" icon={MapIcon} title={!first ? "No route on the map" : <>Map starts with {first}</>}>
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
  if (!answer?.plan || (answer.plan.steps.length === 0 && answer.plan.finalWaitMs === 0)) return null;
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
