import type { ReactNode } from "react";
import type { Advice } from "../../app/advice/live-advice";
import { useNavigatorSettings } from "../../app/advice/navigator-settings";
import { useProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { describeLimit, type Policy, type Route } from "../../planner";
import type { Decision } from "../../simulation";
import type { Comparison } from "../../workers/planner/planner-host";
import { Segmented } from "../widgets/Segmented";
import { Explained } from "./Explained";
import { namesOf, POLICIES, sizeOf } from "./plan-wording";
import { RouteLine } from "./RouteLine";

const LABELS: Record<Policy, string> = { cost: "Cheapest", steps: "Shortest", greedy: "Greedy" };
const MEANINGS: Record<Policy, string> = {
  cost: "Plans ahead for the least total cost.",
  steps: "Plans ahead for the fewest steps, whatever they cost.",
  greedy: "Takes the cheapest skill that can run now, and does not plan.",
};

function summarise(comparison: Comparison, policy: Policy): string {
  const route = comparison[policy];
  if ("reachesGoal" in route) return route.reachesGoal ? sizeOf(route) : `${sizeOf(route)}, and misses the goal`;
  if (route.status === "budget" && route.limit) return `no plan found. ${describeLimit(route.limit)}`;
  return { solved: sizeOf(route), unreachable: "unreachable", budget: "out of budget" }[route.status];
}

function Differences({ comparison, decision }: { comparison: Comparison; decision: Decision }): ReactNode {
  const { policy: chosen, plan = comparison[chosen] } = decision;
  const project = useProject();
  const base = namesOf(project, plan);
  const forkOf = (route: Route): number => {
    const names = namesOf(project, route);
    return (names.length > base.length ? names : base).findIndex((_, at) => names[at] !== base[at]);
  };
  // A logged plan is followed while it holds, whatever its strategy would find now.
  const isAnother = forkOf(comparison[chosen]) >= 0;
  return (
    <>
      {isAnother && (
        <div>
          <p>
            <strong>Current plan:</strong> {sizeOf(plan)} <span className="muted">(followed)</span>
          </p>
          <RouteLine route={plan} />
        </div>
      )}
      {[chosen, ...POLICIES.filter((policy) => policy !== chosen)].map((policy) => {
        const fork = forkOf(comparison[policy]);
        const isFollowed = policy === chosen && !isAnother;
        const relation = fork < 0 ? "the same" : `differs from step ${fork + 1}`;
        return (
          <div key={policy}>
            <p>
              <strong>{LABELS[policy]}:</strong> {summarise(comparison, policy)}{" "}
              <span className="muted">({isFollowed ? "followed" : relation})</span>
            </p>
            {(isFollowed || fork >= 0) && <RouteLine route={comparison[policy]} against={plan} />}
          </div>
        );
      })}
    </>
  );
}

export function Policies({ advice }: { advice: Advice | undefined }): ReactNode {
  const app = useApp();
  const { policy, budgetMs } = useNavigatorSettings();
  return (
    <>
      <div>
        <Segmented
          label="Strategy"
          value={policy}
          options={LABELS}
          onChange={(next) => useNavigatorSettings.of(app).setState({ policy: next })}
        />
      </div>
      <p className="muted">{MEANINGS[policy]}</p>
      {advice && advice.decision.goal.length > 0 && (
        <Explained advice={advice} ask={(host) => host.compare(advice.bench.world, budgetMs)}>
          {(comparison) => <Differences comparison={comparison} decision={advice.decision} />}
        </Explained>
      )}
    </>
  );
}
