import type { ReactNode } from "react";
import type { Advice } from "../../app/advice/live-advice";
import { useApp } from "../../app/use-app";
import { formatValue } from "../../model";
import type { OtherReading, PlanResult } from "../../planner";
import { Link } from "../widgets/links";
import { formatPercent } from "../widgets/wording";
import { ActionLink } from "./ActionLink";
import { ConditionLinks } from "./ConditionLinks";
import { Disclosure } from "./Disclosure";
import { Explained, questionAbout } from "./Explained";
import { describeOutcome, hopesOf } from "./plan-wording";
import { RouteLine } from "./RouteLine";

function Otherwise({ reading: { key, value, chance, plan } }: { reading: OtherReading }): ReactNode {
  return (
    <li>
      <p>
        <strong>
          If <Link kind="fact" id={key} /> is {formatValue(value)}
          {chance !== undefined && ` (${formatPercent(chance)} likely)`}:
        </strong>{" "}
        {plan.status === "solved" && plan.steps.length > 0 && "then "}
        {describeOutcome(plan)}
      </p>
      <RouteLine route={plan} />
    </li>
  );
}

/** The readings that a plan counts on, and what the agent would do after each of the others. */
export function Hopes({ advice, plan }: { advice: Advice; plan: PlanResult }): ReactNode {
  const app = useApp();
  const hopes = hopesOf(plan);
  if (hopes.length === 0) return null;
  return (
    <Disclosure title="The plan hopes" aside={hopes.flatMap(({ step }) => step.assumes).join(", ")}>
      {hopes.map(({ step, index }) => (
        <p key={index}>
          Step {index + 1}, <ActionLink action={step} />, must find <ConditionLinks conditions={step.assumes} />.
        </p>
      ))}
      <p className="muted">Its steps and its cost hold only if so. After any other reading, the agent plans again.</p>
      <Explained advice={advice} ask={(host) => host.otherReadings(questionAbout(app, advice, plan))}>
        {(readings) => (
          <ul className="stack" aria-label="Other readings">
            {readings.map((reading) => (
              <Otherwise key={`${reading.step} ${reading.key} ${reading.value}`} reading={reading} />
            ))}
          </ul>
        )}
      </Explained>
    </Disclosure>
  );
}
