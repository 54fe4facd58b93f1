import {
  type Condition,
  formatCondition,
  type Instant,
  type PlanDependency,
  type PlanEvent,
  type Value,
} from "../model";

export type Objective = "cost" | "steps";
export type Policy = "greedy" | Objective;

export interface PlanStep {
  skill: string;
  cost: number;
  /** Conditions that this sensing step is planned to find true. */
  assumes: string[];
  /** Conditions that would have expired, which this step is there to renew. */
  refreshes: string[];
  /** Needs that will have lapsed by then and that no skill can renew. The last step also carries the goal's. */
  atRisk: string[];
  /** `from` is a step's index, or -1 for the world as it is now. */
  needs: { condition: string; from: number }[];
  /** `to` is a step's index, or the number of steps for the goal. */
  supplies: { condition: string; to: number }[];
}

/** Steps with what they cost together and what each rests on. */
export interface Route {
  steps: PlanStep[];
  cost: number;
  dependencies: PlanDependency[];
}

/** One part of a repair. `text` says it as an instruction, such as "report door = open". */
export type Fix = { text: string } & (
  | { kind: "inject"; condition: string; key: string; value: Value; source: string }
  | { kind: "unblock" | "unskip" | "unforce"; skill: string }
  | { kind: "new-skill"; condition: string; effect: string }
);

export interface PlanResult extends Route {
  /** `budget` while nothing has been found or proved. */
  status: "solved" | "unreachable" | "budget";
  optimal: boolean;
  expanded: number;
  /** When unreachable: the conditions at the root of it. */
  missing: string[];
  /** When unreachable: why, in sentences. */
  cause: string | undefined;
  /** When unreachable: the fewest changes found that together let a plan exist. Empty if none was found. */
  repair: Fix[];
}

export const emptyResult = (status: PlanResult["status"]): PlanResult => ({
  status,
  optimal: false,
  cost: 0,
  expanded: 0,
  steps: [],
  dependencies: [],
  missing: [],
  cause: undefined,
  repair: [],
});

export const hasRefresh = ({ steps }: Route): boolean => steps.some(({ refreshes }) => refreshes.length > 0);

/** What an objective minimises. */
export const measureOf = ({ cost, steps }: Route, objective: Objective): number =>
  objective === "cost" ? cost : steps.length;

/** The event that logs a solved plan, so that the world follows it. */
export function planEvent(
  { steps, dependencies, cost, optimal }: PlanResult,
  { at, goal, objective, cause }: { at: Instant; goal: readonly Condition[]; objective: Objective; cause?: string },
): PlanEvent {
  return {
    at,
    type: "plan",
    source: "planner",
    steps: steps.map(({ skill, assumes, refreshes }) => ({
      skill,
      ...(assumes.length > 0 && { assumes }),
      ...(refreshes.length > 0 && { refreshes }),
    })),
    dependencies,
    goal: goal.map(formatCondition),
    objective,
    cost,
    optimal,
    ...(cause !== undefined && { cause }),
  };
}
