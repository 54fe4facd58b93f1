import {
  type Action,
  actionKey,
  argsOf,
  formatCondition,
  formatEffect,
  type Instant,
  keysOf,
  namedAction,
  type Project,
  type Skill,
  type SkillResult,
  specOf,
  type Value,
  type WorldEvent,
} from "../model";
import { bindAction, imagine, observedKeysOf, outputKeysOf, wantsOn } from "../planner";
import { beliefOf, goalOf, loggedCondition, type World } from "../world";
import { describeSkillFailure } from "./wording";

/** What a sensing skill saw. */
export interface SensedValue {
  key: string;
  value: Value;
}

/** What an executor reports of one run. `effects` are those of a partial result. */
export interface ExecutionResult {
  result: SkillResult;
  effects?: string[];
  readings?: SensedValue[];
  summary?: string;
  /** From an executor that keeps time itself, and so also the skill's timeout. */
  endedAt?: Instant;
}

/** What a look finds if all goes to plan. Where no plan says, it finds what is known, or else what is first wanted. */
export function expectedReadings(
  project: Project,
  world: World,
  action: Pick<Action, "skill" | "args">,
  assumes: readonly string[],
): SensedValue[] {
  const observed = observedKeysOf(bindAction(action.skill, argsOf(action)).skill);
  if (observed.length === 0) return [];
  const assumedKeys = new Set(keysOf(assumes.map(loggedCondition)));
  const hopes = observed.flatMap((key) => {
    if (assumedKeys.has(key) || beliefOf(project, world, key).status === "known") return [];
    const [wanted] = wantsOn(project, goalOf(project, world), key);
    return wanted ? formatCondition(wanted) : [];
  });
  const after = imagine(project, world, [{ ...namedAction(action), assumes: [...assumes, ...hopes] }]);
  return observed.map((key) => {
    const { values, type } = specOf(project, key);
    const blank = values?.[0] ?? (type === "number" ? 0 : type === "record" ? "{}" : "");
    return { key, value: beliefOf(project, after, key).value ?? beliefOf(project, world, key).value ?? blank };
  });
}

export const timesOut = ({ timeoutMs, durationMs }: Skill): boolean =>
  timeoutMs !== undefined && timeoutMs < durationMs;

/** The events that end a running skill: its readings, then its result. */
export function resultEvents(
  world: World,
  action: Pick<Action, "skill" | "args">,
  { result, effects: named = [], readings = [], summary, endedAt }: ExecutionResult,
): WorldEvent[] {
  const { skill } = bindAction(action.skill, argsOf(action));
  const { name, durationMs, timeoutMs = durationMs } = skill;
  const startedAt = world.running.get(actionKey(action));
  if (startedAt === undefined) return [];
  // If the clock has run past the end, a back-dated reading could be stale on arrival.
  const at = Math.max(world.clock, endedAt ?? startedAt + Math.min(durationMs, timeoutMs));
  if (endedAt === undefined && timesOut(skill)) {
    return [
      {
        at,
        type: "skill",
        ...namedAction(action),
        result: "failed",
        summary: describeSkillFailure({ kind: "timeout", timeoutMs }),
      },
    ];
  }
  const outputKeys = result === "success" ? outputKeysOf(skill) : [];
  const seen = result === "failed" ? [] : readings.filter(({ key }) => !outputKeys.includes(key));
  // The skill's own effect would wipe out an earlier report of what it takes from its output.
  const taken = readings.filter(({ key }) => outputKeys.includes(key));
  const effects = [...named, ...taken.map((reading) => formatEffect({ ...reading, op: "set" }))];
  return [
    ...seen.map(({ key, value }): WorldEvent => ({ at, type: "observe", key, value, source: name })),
    {
      at,
      type: "skill",
      ...namedAction(action),
      result,
      ...(summary && { summary }),
      ...(effects.length > 0 && { effects }),
    },
  ];
}
