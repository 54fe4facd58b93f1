import { Check, SkipForward } from "lucide-react";
import type { ReactNode } from "react";
import { acceptPlan, critique } from "../../app/advice/critique";
import type { Advice } from "../../app/advice/live-advice";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { formatNamedAction } from "../../model";
import { describeLimit, type PlanResult } from "../../planner";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Link } from "../widgets/links";
import { ActionLink } from "./ActionLink";
import { Disclosure } from "./Disclosure";
import { Explained, questionAbout } from "./Explained";
import { PlanSteps } from "./PlanSteps";
import { namesOf, proofOf, sizeOf } from "./plan-wording";
import { RouteLine } from "./RouteLine";

interface PlanProps {
  advice: Advice;
  plan: PlanResult;
}

export function LivePlan({ advice, plan }: PlanProps): ReactNode {
  const isInDesign = useScreen(({ workspace }) => workspace === "design");
  const app = useApp();
  const { decision, bench } = advice;
  const logged = decision.isLogged ? bench.world.plan : undefined;
  return (
    <Disclosure title="Plan" startsOpen={isInDesign} aside={`${sizeOf(plan)}, ${proofOf(plan, decision.policy)}`}>
      <PlanSteps
        route={plan}
        originOf={() => "true now"}
        actionsFor={(step) => (
          <Button
            icon={SkipForward}
            tip={`Skip ${formatNamedAction(bench.project, step)}, and plan without it`}
            onClick={() => critique(app, "skip", step)}
          />
        )}
      />
      {plan.limit && <p className="muted">A better plan may exist. {describeLimit(plan.limit)}</p>}
      <div className="row">
        <p className="grow muted">
          {logged ? (
            <>
              Logged as <Link kind="event" id={String(logged.seq)} />.
            </>
          ) : (
            "It is logged when the agent acts on it."
          )}
        </p>
        {logged?.isAccepted ? (
          <Badge tone="good" icon={Check}>
            accepted
          </Badge>
        ) : (
          <Button icon={Check} onClick={() => acceptPlan(app, advice, decision)}>
            Accept
          </Button>
        )}
      </div>
    </Disclosure>
  );
}

/** Another plan, shown against the advised one, which the user can take instead. */
export function OtherPlan({ advice, plan }: PlanProps): ReactNode {
  const app = useApp();
  const { decision } = advice;
  const adopt = (): Promise<void> =>
    acceptPlan(
      app,
      advice,
      { ...decision, plan: { ...plan, optimal: false }, isLogged: false },
      "the user chose another plan",
    );
  return (
    <div>
      <div className="row">
        <strong className="grow">{sizeOf(plan)}</strong>
        <Button onClick={adopt}>Use this plan</Button>
      </div>
      <RouteLine route={plan} against={decision.plan} />
    </div>
  );
}

export function Alternatives({ advice, plan }: PlanProps): ReactNode {
  const app = useApp();
  return (
    <Disclosure title="Alternatives">
      <Explained advice={advice} ask={(host) => host.alternatives(questionAbout(app, advice, plan))}>
        {(others) =>
          others.length === 0 ? (
            <p className="muted">No plan with other steps was found.</p>
          ) : (
            others.map((other) => (
              <OtherPlan key={namesOf(advice.bench.project, other).join()} advice={advice} plan={other} />
            ))
          )
        }
      </Explained>
    </Disclosure>
  );
}

/** What the user has skipped or forced. */
export function Critique({ advice }: { advice: Advice }): ReactNode {
  const app = useApp();
  const { skipped, forced } = advice.bench.world.critique;
  if (skipped.length === 0 && forced === undefined) return null;
  const isWaiting = !["forced", "goal-reached"].includes(advice.decision.basis);
  return (
    <div className="callout row" data-tone="neutral">
      <div className="grow">
        {skipped.length > 0 && (
          <p>
            Skipped:{" "}
            {skipped.map((key, index) => (
              <span key={key}>
                {index > 0 && ", "}
                <ActionLink action={key} />
              </span>
            ))}
          </p>
        )}
        {forced !== undefined && (
          <p>
            Forced: <ActionLink action={forced} />
            {isWaiting && ", as soon as it can run"}
          </p>
        )}
      </div>
      <Button tip="Withdraw every skip and forced step" onClick={() => critique(app, "reset")}>
        Reset
      </Button>
    </div>
  );
}
