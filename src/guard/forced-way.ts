// Where each missing fact has one supplier, every way takes all of them, so the shortest needs no search.
import { type Action, type Condition, isAuditOnly, isOpenEnded, isRule, type Project } from "../model";
import { beliefOf, check, type Objection, Supposition, truthOf, type World } from "../world";
import { type Move, suppliersOf } from "./suppliers";

const LONGEST_CHAIN = 32;

/** Undefined where there is a choice, or where time, arguments or the user's own wishes may bear on the way. */
export function forcedWay(project: Project, objections: readonly Objection[]): Move[] | undefined {
  const [{ world, action: refused }] = objections as [Objection];
  const { skipped, forced } = world.critique;
  if (project.machines.length + project.triggers.length + world.running.size + skipped.length > 0 || forced) return;
  if (objections.some((other) => other.world !== world)) return;
  const chain: Action[] = [];
  const visited = new Set<string>();
  const needed = new Set<string>();

  const supply = (condition: Condition): boolean => {
    if (isRule(condition)) return condition.op === "that" && condition.conditions.every(supply);
    if (condition.op === "stale" || condition.key.includes("{") || "placeholder" in condition) return false;
    needed.add(condition.key);
    if (truthOf(project, world, condition) === "true") return true;
    const [only, other] = suppliersOf(project, condition.key, refused.origin);
    if (!only?.effect || other || isOpenEnded(only.effect) || only.effect.key !== condition.key) return false;
    const { skill } = only.action;
    if (visited.has(skill.name)) return true;
    if (skill.parameters.length > 0 || isAuditOnly(skill) || visited.size === LONGEST_CHAIN) return false;
    visited.add(skill.name);
    return skill.preconditions.every(supply) && chain.push(only.action) > 0;
  };
  const mayExpire = (key: string, now: World): boolean => Number.isFinite(beliefOf(project, now, key).expiresAt);
  const isTimeless = (now: World): boolean => ![...needed].some((key) => mayExpire(key, now));

  if (!objections.every(({ action }) => action.skill.preconditions.every(supply)) || !isTimeless(world)) return;
  const supposed = new Supposition(project, world);
  for (const action of chain) {
    if (!check(project, supposed.world, action).allowed) return;
    supposed.succeed(action);
    if (!isTimeless(supposed.world)) return;
  }
  const isMended = objections.every(({ action }) => check(project, supposed.world, action).allowed);
  return isMended ? chain.map((action) => ({ action })) : undefined;
}
