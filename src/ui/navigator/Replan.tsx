import type { ReactNode } from "react";
import type { Advice } from "../../app/live-advice";
import { objectiveOf } from "../../app/navigator-settings";
import { replanCause } from "../../simulation";
import { Glossed } from "../widgets/Glossed";
import { Link } from "../widgets/links";
import { formatClock } from "../widgets/wording";
import { namesOf, sizeOf } from "./plan-wording";
import { RouteLine } from "./RouteLine";

/** Why the last plan was given up, and the new one against it. It stays until the new plan's second step is done. */
export function Replan({ advice: { bench, decision } }: { advice: Advice }): ReactNode {
  const { world } = bench;
  const { plan, isLogged, policy, basis } = decision;
  if (!plan || basis === "goal-reached") return null;
  const current = isLogged ? world.plan : undefined;
  const old = current ? world.previousPlan : world.plan;
  const cause = current ? current.event.cause : replanCause(world, objectiveOf(policy));
  if (!old || old.stepsDone >= old.event.steps.length || !cause || (current?.stepsDone ?? 0) > 1) return null;
  const { invalidation } = old;
  const text = invalidation?.text ?? cause;
  return (
    <section className="callout" data-tone="warn" aria-label="Replan">
      <p>
        <strong className="toned" data-term="plan">
          {invalidation ? "Plan invalidated" : "Plan replaced"}:
        </strong>{" "}
        {invalidation?.key === undefined ? (
          <Glossed>{text}</Glossed>
        ) : (
          <Link kind="fact" id={invalidation.key}>
            <Glossed>{text}</Glossed>
          </Link>
        )}
        {invalidation && ` at ${formatClock(invalidation.at)}`}.
      </p>
      {plan.status === "solved" && (
        <>
          <p className="muted small">
            The new plan{current ? "" : ` (${sizeOf(plan)})`}, against{" "}
            <Link kind="event" id={String(old.seq)}>
              the old one
            </Link>
            :
          </p>
          <RouteLine skills={namesOf(current?.event ?? plan)} against={namesOf(old.event).slice(old.stepsDone)} />
        </>
      )}
    </section>
  );
}
