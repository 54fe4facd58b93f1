import {
  addTo,
  admitLiteral,
  type Condition,
  type Diagnostic,
  describeValues,
  type Effect,
  type FactCondition,
  type FactSpec,
  formatCondition,
  formatEffect,
  formatLiteral,
  inWords,
  isOpenEnded,
  literalOf,
  mayWrite,
  nearestName,
  type Project,
  sameValue,
  specOf,
  type Value,
  writeOf,
} from "../../model";
import { witnessOf } from "../../planner";
import {
  type ClauseList,
  clauseLabelOf,
  factUsesIn,
  isGoal,
  needUsesIn,
  oncePerTemplate,
  placeOf,
  removal,
  rewriting,
  type Use,
  usesIn,
} from "./clause-lists";
import { sharedSpecOf } from "./instances";

/** Whether one value of a fact meets all of these conditions on it. A condition on a note is reported apart. */
const canHold = (spec: FactSpec, conditions: readonly FactCondition[]): boolean =>
  spec.kind === "scratch" || witnessOf(spec, conditions) !== undefined;

/** False for a condition that names no value of its fact, or that none meets. */
export function fitsItsFact(condition: FactCondition, spec: FactSpec): boolean {
  if (condition.op === "stale" || spec.type === "any" || spec.type === "record" || "placeholder" in condition)
    return true;
  if (condition.op === "==" || condition.op === "!=") return admitLiteral(spec, condition.value) !== undefined;
  return canHold(spec, [condition]);
}

/** For a value that a fact does not take: the one that was probably meant, and what to do. */
export function valueAdvice({ values }: FactSpec, typed: Value | undefined): { value: Value | undefined; fix: string } {
  const near = typeof typed === "string" ? nearestName(typed, values?.map(String) ?? []) : undefined;
  const value = values?.find((declared) => String(declared) === near);
  return {
    value,
    fix: value === undefined ? "Change the value, or the fact's declaration." : `Did you mean ${formatLiteral(value)}?`,
  };
}

function badValue<Clause extends FactCondition | Effect>(use: Use<Clause>, spec: FactSpec): Diagnostic {
  const { list, clause } = use;
  const { value, fix } = valueAdvice(spec, "value" in clause ? clause.value : undefined);
  return {
    severity: "error",
    code: "bad-value",
    ...placeOf(use),
    message: `${list.owner} says ${clauseLabelOf(clause)}, but ${clause.key} takes ${describeValues(spec)}`,
    fix,
    repair: value === undefined ? undefined : rewriting([use], { ...clause, value }),
  };
}

/** The first conditions of a list that cannot hold together. */
export function clashIn(project: Project, list: ClauseList<Condition>): Use<FactCondition>[] | undefined {
  const byKey = new Map<string, Use<FactCondition>[]>();
  for (const use of needUsesIn(list)) {
    if (
      use.clause.op !== "stale" &&
      !("placeholder" in use.clause) &&
      fitsItsFact(use.clause, specOf(project, use.clause.key))
    ) {
      addTo(byKey, use.clause.key, use);
    }
  }
  const clashes = ([key, uses]: [string, Use<FactCondition>[]]): boolean =>
    uses.length > 1 &&
    !canHold(
      specOf(project, key),
      uses.map(({ clause }) => clause),
    );
  return [...byKey].find(clashes)?.[1];
}

export function lintConditions(project: Project, list: ClauseList<Condition>): Diagnostic[] {
  const faulty = factUsesIn(list).flatMap((use) => {
    const spec = sharedSpecOf(project, list.skill, use.clause.key);
    return spec && (spec.kind === "scratch" || !fitsItsFact(use.clause, spec)) ? { use, spec } : [];
  });
  const found = oncePerTemplate(faulty).flatMap(({ use, spec }): Diagnostic[] => {
    if (!fitsItsFact(use.clause, spec)) return [badValue(use, spec)];
    if (isGoal(list)) return [];
    const message = `${list.owner} waits for ${use.clause.key}, a model's own note, which no condition can read`;
    const fix = "Use a declared fact with accepts_inference instead.";
    return [{ severity: "warning", code: "never-runs", ...placeOf(use), message, fix, repair: removal(use) }];
  });
  const clash = clashIn(project, list) ?? [];
  const last = clash.at(-1);
  if (last) {
    const texts = inWords(clash.map(({ clause }) => formatCondition(clause)));
    found.push({
      severity: "error",
      code: isGoal(list) ? "unreachable-goal" : "contradiction",
      ...placeOf(last),
      message: `${list.owner} needs ${texts}, which cannot hold together`,
      fix: "Keep the one that you meant.",
      repair: removal(last),
    });
  }
  return found;
}

function notOwner(use: Use<Effect>, { kind, key, owners = [] }: FactSpec): Diagnostic {
  const { owner } = use.list;
  const finding = { severity: "error", code: "not-owner", ...placeOf(use) } as const;
  if (kind === "machine") {
    const message = `${owner} writes ${key}, which only the state machine of that name may change`;
    return { ...finding, message, fix: "Give the machine a transition on what the skill makes.", repair: removal(use) };
  }
  return {
    ...finding,
    message: `${owner} writes ${use.clause.key}, which ${owners.length > 0 ? `only ${inWords(owners)}` : "nobody"} may write`,
    fix: `Add ${owner} to the fact's owners, or remove the effect.`,
    repair: {
      label: `Make ${owner} an owner`,
      edits: [{ op: "add-item", kind: "fact", name: key, field: "owners", item: owner }],
    },
  };
}

function agree(a: Effect, b: Effect): boolean {
  const [left, right] = [literalOf(a), literalOf(b)];
  return left === undefined || right === undefined ? left === right : sameValue(left, right);
}

export function lintEffects(project: Project, list: ClauseList<Effect>): Diagnostic[] {
  const earlier = new Map<string, Use<Effect>>();
  return usesIn(list).flatMap((use): Diagnostic[] => {
    const effect = use.clause;
    const spec = sharedSpecOf(project, list.skill, effect.key);
    if (!spec) return [];
    if (!mayWrite(spec, list.owner)) return [notOwner(use, spec)];
    if (writeOf(effect, spec).kind === "bad-value") return [badValue(use, spec)];
    const rival = earlier.get(effect.key);
    earlier.set(effect.key, use);
    if (!rival || isOpenEnded(rival.clause) || isOpenEnded(effect) || agree(rival.clause, effect)) return [];
    const message = `${list.owner} makes both ${formatEffect(rival.clause)} and ${formatEffect(effect)}`;
    const fix = "Keep the one that you meant. As it stands, the later one wins.";
    return [{ severity: "error", code: "contradiction", ...placeOf(use), message, fix, repair: removal(rival) }];
  });
}
