import {
  type Action,
  actionKey,
  argsOf,
  type Condition,
  DEFAULT_SOURCE,
  type FactCondition,
  type FactSpec,
  familyOf,
  familyUsageOf,
  formatEffect,
  guardsOf,
  hasPlaceholder,
  isRule,
  leavesOf,
  matchesPattern,
  mayWrite,
  type NamedAction,
  namedAction,
  type Project,
  specOf,
  usageOf,
  type Value,
  type WorldEvent,
} from "../model";
import {
  advanceDraft,
  beliefOf,
  cloneWorld,
  findAction,
  isAction,
  loggedCondition,
  supposeInDraft,
  type World,
} from "../world";
import { bindAction } from "./bind";
import type { Move } from "./ground-task";
import { guardKeysOf, mayBeRunningKey } from "./machines";
import { computesFrom, isPlain, observedKeysOf, outputKeysOf, plainNeedsOf } from "./needs";
import type { Problem } from "./problem";
import { groupByKey, witnessOf } from "./witness";

/** A step of a plan before `Walk` has timed it and linked its needs. */
export interface IntendedStep {
  action: Action;
  assumes: readonly FactCondition[];
  refreshes: readonly FactCondition[];
  /** The least wait before it, and what that is for. The walk adds what its gate needs. */
  waitMs?: number;
  awaits?: readonly string[];
  /** Whether it waits for a known fact to lapse, if it hopes for another value. */
  outwaits?: boolean | undefined;
}

interface NamedStep extends NamedAction {
  waitMs?: number;
  assumes?: readonly string[];
  refreshes?: readonly string[];
}

const loggedFacts = (texts: readonly string[]): FactCondition[] => plainNeedsOf(texts.map(loggedCondition));

/** Looks up the skills and conditions of logged steps, and leaves out steps whose action the project lacks. */
export const resolveSteps = (project: Project, steps: readonly NamedStep[]): IntendedStep[] =>
  steps.flatMap(({ assumes = [], refreshes = [], waitMs = 0, ...named }) => {
    const action = findAction(project, named);
    return isAction(action)
      ? {
          action: bindAction(action.skill, argsOf(action)),
          assumes: loggedFacts(assumes),
          refreshes: loggedFacts(refreshes),
          waitMs,
        }
      : [];
  });

/** Turns a search's moves into steps. Each finding goes to the last step that looked at its fact. */
export function stepsOfMoves({ first, hopesAgain }: Problem, moves: readonly Move[]): IntendedStep[] {
  const intendedSteps: IntendedStep[] = first ? [{ action: first, assumes: [], refreshes: [] }] : [];
  for (const move of moves) {
    if ("action" in move) {
      intendedSteps.push({ action: move.action, assumes: [], refreshes: [], outwaits: hopesAgain });
      continue;
    }
    if (!("finds" in move)) continue;
    const look = intendedSteps.findLast(({ action: { skill } }) =>
      move.finds.some(({ key }) => observedKeysOf(skill).includes(key)),
    );
    if (look) look.assumes = [...look.assumes, ...move.finds];
  }
  return intendedSteps;
}

/** The conditions on a fact that a look might satisfy: the goal's first, then the skills' and the machines'. */
export function wantsOn(project: Project, goal: readonly Condition[], key: string): FactCondition[] {
  const families = [...familyUsageOf(project)].filter(([pattern]) => matchesPattern(pattern, key));
  const users = [usageOf(project).get(key), ...families.map(([, usage]) => usage)].flatMap(
    (usage) => usage?.neededBy ?? [],
  );
  const needs = leavesOf(users.flatMap((name) => project.skills.get(name)?.preconditions ?? [])).map((need) =>
    !isRule(need) && hasPlaceholder(need.key) && matchesPattern(familyOf(need.key), key) ? { ...need, key } : need,
  );
  return leavesOf([...goal, ...needs, ...project.machines.flatMap((machine) => guardsOf(machine).flat())])
    .filter(isPlain)
    .filter((need) => need.key === key && need.op !== "stale");
}

/** A source whose report on the fact is accepted, if any is. */
export const reporterOf = (spec: FactSpec, wanted = DEFAULT_SOURCE): string =>
  mayWrite(spec, wanted) ? wanted : (spec.owners?.[0] ?? wanted);

/** Runs a step to success in a draft, without its wait. A look finds what it assumes, unless the fact is known to be otherwise. */
export function perform(
  project: Project,
  draft: World,
  { action, assumes }: IntendedStep,
  { wrote, isInstant = false }: { wrote?: (key: string) => void; isInstant?: boolean } = {},
): void {
  const { skill } = action;
  const startedAt = draft.running.get(actionKey(action));
  const at = isInstant ? draft.clock : Math.max(draft.clock, (startedAt ?? draft.clock) + skill.durationMs);
  const apply = (event: WorldEvent): void => supposeInDraft(project, draft, [event], { wrote });
  if (startedAt === undefined && guardKeysOf(project).some(mayBeRunningKey))
    apply({ at: draft.clock, type: "start", ...namedAction(action) });
  const success = { at, type: "skill", result: "success", ...namedAction(action) } as const;
  if (assumes.length === 0) {
    apply(success);
    return;
  }
  const valueFor = (key: string, conditions: FactCondition[]): Value | undefined =>
    witnessOf(specOf(project, key), conditions, beliefOf(project, draft, key, at).value);
  const find = ([key, conditions]: [string, FactCondition[]]): void => {
    const belief = beliefOf(project, draft, key, at);
    const value = valueFor(key, conditions);
    if (value === undefined || (belief.status === "known" && value !== belief.value)) return;
    apply({ at, type: "observe", key, value, source: reporterOf(specOf(project, key), skill.name) });
  };
  const assumed = [...groupByKey(assumes)];
  const outputKeys = outputKeysOf(skill);
  const effects = assumed.flatMap(([key, conditions]) => {
    const value = outputKeys.includes(key) ? valueFor(key, conditions) : undefined;
    return value === undefined ? [] : formatEffect({ key, op: "set", value });
  });
  const findings = assumed.filter(([key]) => skill.observes.includes(key));
  // A followed plan expects a look's findings by the time it ends, unless its own effects would wipe or read them.
  const isLate = ([key]: [string, FactCondition[]]): boolean =>
    computesFrom(skill, key) || skill.postconditions.some((effect) => effect.key === key);
  for (const finding of findings) if (!isLate(finding)) find(finding);
  apply(effects.length > 0 ? { ...success, effects } : success);
  for (const finding of findings) if (isLate(finding)) find(finding);
}

/** The world after these steps have waited and succeeded, by the real reducer. The given one is left as it is. */
export function imagine(project: Project, world: World, steps: readonly NamedStep[]): World {
  const draft = cloneWorld(world);
  for (const intended of resolveSteps(project, steps)) {
    if (intended.waitMs) advanceDraft(project, draft, draft.clock + intended.waitMs);
    perform(project, draft, intended);
  }
  return draft;
}
