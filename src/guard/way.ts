// The way from a refusal to the action that was refused. Most are one step long, and need no planner.
import {
  type Action,
  type Effect,
  hasPlaceholder,
  isAuditOnly,
  isOpenEnded,
  isRule,
  leavesOf,
  type Project,
  satisfies,
  specOf,
  valueAfter,
} from "../model";
import { beliefOf, check, isMendedBy, isUnmet, judge, type Objection, Scope, type Unmet, type World } from "../world";
import { forcedWay } from "./forced-way";
import { type Move, type Supplier, suppliersOf } from "./suppliers";

let plannedWay: typeof import("./planned-way").plannedWay | undefined;

const MOST_TRIED = 8;
const DEEPEST_LEAD = 6;

const keysAtFault = ({ cause, keys }: Unmet): readonly string[] => (cause?.kind === "fact" ? [cause.key] : keys);

const hasAllArguments = ({ skill, args = {} }: Action): boolean =>
  skill.parameters.every(({ name, values }) => values.some((value) => value === args[name]));

/** Whether an effect sets a fact to what it is known to be. */
function changesNothing(project: Project, world: World, effect: Effect): boolean {
  if (effect.op !== "set" || hasPlaceholder(effect.key)) return false;
  const { status, value } = beliefOf(project, world, effect.key);
  return status === "known" && value === effect.value;
}

/** A skill that may run now, and whose success is enough. */
function oneStep(project: Project, objections: readonly Objection[], suppliers: readonly Supplier[]): Move | undefined {
  const world = objections[0]?.world as World;
  const found = suppliers
    .filter(({ action, effect }) => effect && !isOpenEnded(effect) && hasAllArguments(action))
    .slice(0, MOST_TRIED)
    .find(
      ({ action, effect }) =>
        !objections.every((each) => changesNothing(project, each.world, effect as Effect)) &&
        check(project, world, action).allowed &&
        isMendedBy(project, objections, action),
    );
  return found && { action: found.action };
}

/** Whether a supplier could turn the condition. Looking again at what is known would not. */
function mayHelp(scope: Scope, unmet: Unmet, key: string, { action, effect }: Supplier): boolean {
  const { project, world } = scope;
  const isOpen = !world.facts.has(key) || beliefOf(project, world, key).status !== "known";
  if (!effect || isOpenEnded(effect)) return isOpen || action.skill.match?.message === "user";
  const leaf = leavesOf([unmet.condition]).find((each) => !isRule(each) && scope.fillKey(each.key) === key);
  const spec = specOf(project, key);
  const value = valueAfter(effect, spec);
  if (value === undefined) return false;
  return leaf && !isRule(leaf) && leaf.op !== "stale" && !("placeholder" in leaf)
    ? satisfies(leaf, value, spec)
    : isOpen;
}

/**
 * Follows each missing fact back to a skill that supplies it, and that skill's needs in turn. It takes in what the
 * planner cannot, such as a look-up by a call's own argument. It adds to `way`, and says whether it found them all.
 */
function followLeads(scope: Scope, unmet: readonly Unmet[], way: Move[], above: readonly Action[]): boolean {
  const { project, world } = scope;
  const isSame = (a: Action, b: Action): boolean =>
    a.skill.name === b.skill.name && JSON.stringify(a.args) === JSON.stringify(b.args);
  const supply = (reason: Unmet, key: string): boolean =>
    suppliersOf(project, key, scope.action?.origin ?? "call")
      .filter((supplier) => mayHelp(scope, reason, key, supplier))
      .slice(0, above.length > 2 ? 1 : MOST_TRIED)
      .some(({ action, effect }) => {
        if (way.some((move) => isSame(move.action, action))) return true;
        if (above.length > DEEPEST_LEAD || above.some(({ skill }) => skill === action.skill)) return false;
        const { reasons } = check(project, world, action);
        // What rests on an argument that the model has yet to choose is left to it.
        const needs = reasons.filter(isUnmet).filter(({ cause }) => !cause || cause.kind === "fact");
        const length = way.length;
        if (reasons.every(isUnmet) && followLeads(new Scope(project, world, action), needs, way, [...above, action])) {
          way.push({ action, ...((!effect || isOpenEnded(effect)) && { finds: [key] }) });
          return true;
        }
        way.length = length;
        return false;
      });
  return unmet.every((reason) => {
    const keys = keysAtFault(reason);
    if (reason.condition.op === "any") return keys.some((key) => supply(reason, key));
    const missing = reason.condition.op === "that" ? reason.keys : keys;
    return missing.filter((key) => !isMet(scope, reason, key) && supply(reason, key)).length > 0;
  });
}

/** Whether the one-line conditions on a key, within a group that fails, hold themselves. */
function isMet(scope: Scope, { condition }: Unmet, key: string): boolean {
  const leaves = leavesOf([condition]).filter((leaf) => !isRule(leaf) && scope.fillKey(leaf.key) === key);
  return leaves.length > 0 && leaves.every((leaf) => judge(scope, leaf).truth === "true");
}

/** Empty if no way is known. */
export async function wayPast(project: Project, objections: readonly Objection[]): Promise<Move[]> {
  if (!objections.every(({ reasons }) => reasons.every(isUnmet))) return [];
  const suppliers: Supplier[] = [];
  for (const { action, reasons } of objections)
    for (const { keys } of reasons.filter(isUnmet))
      for (const key of keys) suppliers.push(...suppliersOf(project, key, action.origin));
  const step = oneStep(project, objections, suppliers);
  if (step) return [step];
  const forced = forcedWay(project, objections);
  if (forced) return forced;
  if (project.machines.length > 0 || suppliers.some(({ action }) => !isAuditOnly(action.skill))) {
    plannedWay ??= (await import("./planned-way")).plannedWay;
    const planned = plannedWay(project, objections);
    if (planned) return planned;
  }
  const way: Move[] = [];
  const isFound = objections.every(({ action, reasons, world }) =>
    followLeads(new Scope(project, world, action), reasons.filter(isUnmet), way, [action]),
  );
  return isFound ? way : [];
}
