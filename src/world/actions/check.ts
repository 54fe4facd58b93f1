import {
  type Action,
  type Cause,
  type Condition,
  escapeForKey,
  fillPlaceholders,
  formatValue,
  identifyingPathsOf,
  isAuditOnly,
  isRule,
  isWarning,
  type Project,
} from "../../model";
import { excerptOf } from "../../model/short-text";
import { type Belief, beliefOf } from "../belief/belief";
import { type Judgement, judge } from "../conditions";
import type { World } from "../world";
import { Scope, textOf } from "./scope";

/** A condition that is not true. */
export interface Unmet {
  kind: "condition";
  /** A one-line condition has its placeholders filled, where they could be. */
  condition: Condition;
  truth: "false" | "unknown";
  /** Why it is unknown. */
  cause: Cause | undefined;
  /** Of the fact that a one-line condition is about. */
  belief: Belief | undefined;
  /** The facts that were read to judge it. */
  keys: readonly string[];
  /** A rule's `say`, with its placeholders filled. */
  say: string | undefined;
}

/** What rules an action out whatever the facts are. */
export type Bar = { kind: "audit-only" | "blocked" | "completed" };

export type Reason = Unmet | Bar;

interface Verdict {
  allowed: boolean;
  /** Every reason why not: the unmet conditions in the skill's order, then the bars. */
  reasons: readonly Reason[];
  /** Unmet rules of the level `warning`, which close no gate. */
  warnings: readonly Unmet[];
}

const LONGEST_IN_A_SENTENCE = 200;

function sayOf(scope: Scope, condition: Condition): string | undefined {
  if (!isRule(condition)) return undefined;
  if (condition.say === undefined) {
    const culprits = condition.op === "that" ? condition.conditions.filter(isRule) : [];
    const culprit = culprits.find((rule) => judge(scope, rule).truth !== "true");
    return culprit && sayOf(scope, culprit);
  }
  return fillPlaceholders(condition.say, (path) => {
    const { cause, value } = scope.lookUp(path);
    if (cause) return `[${path} unknown]`;
    return typeof value === "number" ? formatValue(value) : excerptOf(textOf(value), LONGEST_IN_A_SENTENCE);
  });
}

/** The conditions that do not hold, each with what was found. */
export function unmetIn(scope: Scope, conditions: readonly Condition[]): Unmet[] {
  const unmet: Unmet[] = [];
  for (const written of conditions) {
    scope.read.length = 0;
    const { condition, truth, cause } = judge(scope, written);
    if (truth === "true") continue;
    const keys = [...new Set(scope.read)];
    const isAsked = !isRule(condition) && keys.includes(condition.key);
    const belief = isAsked ? beliefOf(scope.project, scope.world, condition.key, scope.now) : undefined;
    unmet.push({ kind: "condition", condition, truth, cause, belief, keys, say: sayOf(scope, written) });
  }
  return unmet;
}

/** For conditions that need no action, such as a goal's. */
export const unmetOf = (project: Project, world: World, conditions: readonly Condition[]): Unmet[] =>
  unmetIn(new Scope(project, world), conditions);

/** A matched or loaded skill may be called again unless it says otherwise. */
export const runsOnce = ({ skill, origin }: Action): boolean =>
  !skill.idempotent && (origin === "step" || skill.statesIdempotent);

/** Tells apart the calls of a skill whose keys mention arguments. Undefined where the skill's name is enough. */
export function identityOf(scope: Scope, { skill, origin, keys }: Action): string | undefined {
  const paths = origin === "call" ? identifyingPathsOf(skill) : [];
  if (paths.length === 0) return undefined;
  const values = keys ? Object.values(keys) : paths.map((path) => textOf(scope.lookUp(path).value ?? null));
  return escapeForKey(JSON.stringify([skill.name, ...values]));
}

/** The part of `check` that no plan can change, which the planner asks once for each skill. */
export function barsOf(project: Project, world: World, action: Action): Bar[] {
  const { skill, origin } = action;
  if (origin === "step" && isAuditOnly(skill)) return [{ kind: "audit-only" }];
  const bars: Bar[] = [];
  if (origin === "step" && world.blocked.has(skill.name)) bars.push({ kind: "blocked" });
  if (!runsOnce(action) || !world.completed.has(skill.name)) return bars;
  const identity = identityOf(new Scope(project, world, action), action);
  if (identity === undefined || world.completedCalls.has(identity)) bars.push({ kind: "completed" });
  return bars;
}

/** The gate: whether an action may run in this world. It changes nothing, so it can be asked before a call is made. */
export function check(project: Project, world: World, action: Action): Verdict {
  const bars = barsOf(project, world, action);
  const conditions = bars[0]?.kind === "audit-only" ? [] : action.skill.preconditions;
  const unmet = unmetIn(new Scope(project, world, action), conditions);
  const reasons = [...unmet.filter(({ condition }) => !isWarning(condition)), ...bars];
  return { allowed: reasons.length === 0, reasons, warnings: unmet.filter(({ condition }) => isWarning(condition)) };
}

/** Every condition, met or not, with each of its parts and their values. */
export function explain(
  project: Project,
  world: World,
  conditions: readonly Condition[],
  action?: Action,
): Judgement[] {
  const scope = new Scope(project, world, action, world.clock, true);
  return conditions.map((condition) => judge(scope, condition));
}

export const isUnmet = (reason: Reason): reason is Unmet => reason.kind === "condition";
