import {
  asNumber,
  type Cause,
  type Condition,
  type FactCondition,
  type Instant,
  isRule,
  isScratchKey,
  isWarning,
  type Project,
  plainOf,
  type Rule,
  satisfies,
  showValue,
  specOf,
  spellOut,
  type Value,
  type Working,
} from "../model";
import { Scope, textOf } from "./actions/scope";
import { type Belief, beliefOf } from "./belief/belief";
import { isWithheld } from "./withheld";
import { goalOf, type World } from "./world";

export type Truth = "true" | "false" | "unknown";

/** What a condition came to. */
export interface Judgement {
  /** A one-line condition has its placeholders filled, where they could be. */
  condition: Condition;
  truth: Truth;
  /** Why it is unknown. */
  cause: Cause | undefined;
  /** Only from a scope that shows its working. */
  working: Working | undefined;
}

/** True or false only when the fact is known: a stale `door.open` meets neither `door.open` nor `NOT door.open`. */
function truthOfFact(project: Project, condition: FactCondition, { status, value }: Belief): Truth {
  if (isScratchKey(condition.key)) return "unknown";
  if (condition.op === "stale") return status === "stale" ? "true" : "false";
  if (status !== "known" || value === undefined || isWithheld(value)) return "unknown";
  return satisfies(condition, value, specOf(project, condition.key)) ? "true" : "false";
}

function filled(scope: Scope, condition: FactCondition): FactCondition | Cause {
  const key = scope.fillKey(condition.key);
  if (typeof key !== "string") return key;
  if (!("value" in condition) || condition.placeholder === undefined) {
    return key === condition.key ? condition : { ...condition, key };
  }
  const { cause, value } = scope.lookUp(condition.placeholder);
  if (cause) return cause;
  const plain = plainOf(value);
  const { op } = condition;
  if (op !== "==" && op !== "!=" && asNumber(textOf(plain)) === undefined) {
    return { kind: "error", part: `{${condition.placeholder}}`, problem: `${op} compares numbers` };
  }
  return { key, op, value: typeof plain === "object" ? textOf(plain) : (plain as Value) };
}

function concluded(scope: Scope, condition: Condition, truth: Truth, cause?: Cause, parts: Working[] = []): Judgement {
  const value = truth === "unknown" ? undefined : truth;
  const working = scope.showsWorking ? { text: spellOut(condition), value, cause, parts } : undefined;
  return { condition, truth, cause, working };
}

function judgeFact(scope: Scope, written: FactCondition): Judgement {
  const condition = filled(scope, written);
  if ("kind" in condition) return concluded(scope, written, "unknown", condition);
  const { key } = condition;
  scope.read.push(key);
  const truth = truthOfFact(scope.project, condition, scope.belief(key));
  if (truth !== "unknown" && !scope.showsWorking) return concluded(scope, condition, truth);
  const { cause, value } = scope.fact(key);
  const part = { text: key, value: cause ? undefined : showValue(value), cause, key, parts: [] };
  return concluded(scope, condition, truth, truth === "unknown" ? cause : undefined, [part]);
}

function judgeExpression(scope: Scope, rule: Rule & { op: "rule" }): Judgement {
  const { value, cause } = scope.evaluate(rule.expression);
  const { working } = scope;
  if (typeof value === "boolean") return { condition: rule, truth: `${value}`, cause: undefined, working };
  const why = cause ?? { kind: "error", part: spellOut(rule), problem: "it is neither true nor false" };
  return { condition: rule, truth: "unknown", cause: why, working: working && { ...working, cause: why } };
}

/** Unknown follows CEL's logic: one true condition settles `any`, and one false one settles `that`. */
function judgeGroup(scope: Scope, rule: Rule & { op: "any" | "that" }): Judgement {
  const parts = rule.conditions.map((condition) => judge(scope, condition));
  const [decisive, otherwise] = rule.op === "any" ? (["true", "false"] as const) : (["false", "true"] as const);
  const workings = scope.showsWorking ? parts.flatMap(({ working }) => working ?? []) : [];
  if (parts.some(({ truth }) => truth === decisive)) return concluded(scope, rule, decisive, undefined, workings);
  const unknown = parts.find(({ truth }) => truth === "unknown");
  return concluded(scope, rule, unknown ? "unknown" : otherwise, unknown?.cause, workings);
}

/** The one implementation of conditions. */
export function judge(scope: Scope, condition: Condition): Judgement {
  if (!isRule(condition)) return judgeFact(scope, condition);
  return condition.op === "rule" ? judgeExpression(scope, condition) : judgeGroup(scope, condition);
}

/** For a condition that needs no action, such as a goal's or a trigger's. */
export function truthOf(project: Project, world: World, condition: Condition, now: Instant = world.clock): Truth {
  if (isRule(condition)) return judge(new Scope(project, world, undefined, now), condition).truth;
  return truthOfFact(project, condition, beliefOf(project, world, condition.key, now));
}

/** A warning holds nothing up. */
export const allHold = (project: Project, world: World, conditions: readonly Condition[]): boolean =>
  conditions.every((condition) => isWarning(condition) || truthOf(project, world, condition) === "true");

/** With no goal, nothing has been reached. */
export const isReached = (project: Project, world: World, goal = goalOf(project, world)): boolean =>
  goal.length > 0 && allHold(project, world, goal);
