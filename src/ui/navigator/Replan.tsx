import { Fragment, type ReactNode } from "react";
import type { Advice } from "../../app/advice/live-advice";
import { objectiveOf } from "../../app/advice/navigator-settings";
import { describeReplanCause, loggedReplanCauses, type ReplanCause, replanCauses } from "../../simulation";
import { Glossed } from "../widgets/Glossed";
import { Link } from "../widgets/links";
import { When } from "../widgets/When";
import { outlineOf, sizeOf } from "./plan-wording";
import { RouteLine } from "./RouteLine";

function Cause({ cause }: { cause: ReplanCause }): ReactNode {
  const { at } = cause;
  const fact = "key" in cause ? cause.key : undefined;
  const words = <Glossed>{(mark) => describeReplanCause(cause, mark)}</Glossed>;
  return (
    <>
      {fact === undefined ? (
        words
      ) : (
        <Link kind="fact" id={fact}>
          {words}
        </Link>
      )}
      {at !== undefined && (
        <>
          {" at "}
          <When at={at} seq={undefined} />
        </>
      )}
    </>
  );
}

/** Why the last plan was given up, and the new one against it. It stays until the new plan's second step is done. */
export function Replan({ advice: { bench, decision } }: { advice: Advice }): ReactNode {
  const { project, world } = bench;
  const { plan, isLogged, policy, basis } = decision;
  if (!plan || basis === "goal-reached") return null;
  const current = isLogged ? world.plan : undefined;
  const old = current ? world.previousPlan : world.plan;
  const causes = current ? loggedReplanCauses(world) : replanCauses(project, world, objectiveOf(policy));
  if (!old || causes.length === 0 || (current?.stepsDone ?? 0) > 1) return null;
  const rest = outlineOf(old.event, old.stepsDone);
  const title = rest.steps.length === 0 ? "New plan" : old.invalidation ? "Plan invalidated" : "Plan replaced";
  return (
    <section className="callout" data-tone="warn" aria-label="Replan">
      <p>
        <strong className="toned" data-term="plan">
          {title}:
        </strong>{" "}
        {causes.map((cause, index) => (
          <Fragment key={describeReplanCause(cause)}>
            {index > 0 && "; "}
            <Cause cause={cause} />
          </Fragment>
        ))}
        .
      </p>
      {plan.status === "solved" && rest.steps.length > 0 && (
        <>
          <p className="muted small">
            The new plan{current ? "" : ` (${sizeOf(plan)})`}, against{" "}
            <Link kind="event" id={String(old.seq)}>
              the old one
            </Link>
            :
          </p>
          <RouteLine route={current ? outlineOf(current.event) : plan} against={rest} />
        </>
      )}
    </section>
  );
}
