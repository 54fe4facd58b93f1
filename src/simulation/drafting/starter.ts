import { type ScenarioItem, writeScenario } from "../../formats";
import {
  actionsOf,
  addTo,
  admitLiteral,
  argsOf,
  type Condition,
  type FactCondition,
  type FactSpec,
  formatCondition,
  formatDuration,
  formatEffect,
  hasPlaceholder,
  isAuditOnly,
  keysOf,
  leavesOf,
  type Project,
  perProject,
  type Skill,
  satisfies,
  specOf,
  startingValuesOf,
  successEffects,
  type Value,
  valueAfter,
} from "../../model";
import { bindAction, isPlain, observedKeysOf, plainNeedsOf } from "../../planner";

const USUAL_PERIOD_MS = 10_000;

const MOST_ACTIONS = 2000;

/** By key, the skills that write it and that look at it. One with parameters is there once for each of its first actions. */
const usersByKey = perProject((project) => {
  const [makers, lookers] = [new Map<string, Skill[]>(), new Map<string, Skill[]>()];
  for (const generic of project.skills.values()) {
    let left = MOST_ACTIONS;
    for (const action of actionsOf(generic)) {
      const { skill } = bindAction(generic, argsOf(action));
      for (const key of new Set([...successEffects(skill), ...skill.onFailure].map(({ key }) => key)))
        addTo(makers, key, skill);
      for (const key of skill.observes) addTo(lookers, key, skill);
      if (--left === 0) break;
    }
  }
  return { makers, lookers };
});

function usersOf(project: Project, key: string): { makers: Skill[]; lookers: Skill[] } {
  const { makers, lookers } = usersByKey(project);
  return { makers: makers.get(key) ?? [], lookers: lookers.get(key) ?? [] };
}

/** By key, what the goal asks for, and what the skills on the way to it do. */
function wantsOf(project: Project, goal: readonly Condition[]): Map<string, FactCondition[]> {
  const wants = new Map<string, FactCondition[]>();
  const asked = new Set(leavesOf(goal));
  for (const condition of asked) {
    if (isPlain(condition)) addTo(wants, condition.key, condition);
    for (const key of keysOf([condition])) {
      const { makers, lookers } = usersOf(project, key);
      for (const need of [...makers, ...lookers].flatMap(({ preconditions }) => leavesOf(preconditions)))
        asked.add(need);
    }
  }
  return wants;
}

/** Values that a fact may take, plainest first, and how many of the conditions each meets. */
function choicesOf(spec: FactSpec, wants: readonly FactCondition[]): { value: Value; met: number }[] {
  const near = (condition: FactCondition): Value[] => {
    const value = "value" in condition ? condition.value : [];
    return typeof value === "number" ? [value, value + 1, value - 1] : [value].flat();
  };
  const plain = {
    list: spec.values ?? [],
    number: [0],
    text: [""],
    record: ["{}"],
    boolean: [false, true],
    any: [false, true],
  };
  return [...plain[spec.type], ...wants.flatMap(near)]
    .flatMap((value) => admitLiteral(spec, value) ?? [])
    .map((value) => ({ value, met: wants.filter((want) => satisfies(want, value, spec)).length }));
}

/**
 * What a skill can bring about is left for the agent to do. Anything else starts as the agent needs it, or if the
 * project says otherwise, comes right by itself: once it can be looked at, or after a while.
 */
function fateOf(
  project: Project,
  key: string,
  wants: readonly FactCondition[],
): { start: Value; change?: ScenarioItem } {
  const spec = specOf(project, key);
  const meets = (value: Value): boolean => wants.some((want) => satisfies(want, value, spec));
  const { makers, lookers } = usersOf(project, key);
  const effects = makers.flatMap(({ postconditions }) => postconditions);
  const isAgentsWork = effects
    .flatMap((effect) => (effect.key === key ? (valueAfter(effect, spec) ?? []) : []))
    .some(meets);
  const sign = isAgentsWork ? 1 : -1;
  const value = choicesOf(spec, wants).toSorted((a, b) => sign * (a.met - b.met))[0]?.value ?? false;
  const start = startingValuesOf(project).get(key) ?? value;
  if (isAgentsWork || meets(start) || !meets(value)) return { start };
  const when = plainNeedsOf(lookers[0]?.preconditions ?? []).map(formatCondition);
  const set = [formatEffect({ key, op: "set", value })];
  return { start, change: when.length > 0 ? { when, set } : { at: "30s", set } };
}

function sensorFor(project: Project, spec: FactSpec): ScenarioItem {
  const { key, owners, values, validForMs, halfLifeMs, fusion, member } = spec;
  const { makers, lookers } = usersOf(project, key);
  const skill = (lookers[0] ?? makers.find((maker) => observedKeysOf(maker).includes(key)))?.name;
  const source = owners?.find((owner) => !project.skills.has(owner)) ?? owners?.[0];
  const periodMs = Math.min(USUAL_PERIOD_MS, Math.ceil((validForMs ?? halfLifeMs ?? Number.POSITIVE_INFINITY) / 2));
  // Polled all through a run, a sensor that errs about the agent's own work would soon report a goal that is not true.
  const isPolledWork = skill === undefined && makers.length > 0;
  // An initial value is certain. If it never ages, one doubtful source cannot outweigh it in a pool, and as the
  // latest report each of its errors would overturn it.
  const isEntrenched =
    startingValuesOf(project).has(key) && fusion !== "filter" && (validForMs ?? halfLifeMs) === undefined;
  const accuracy = isPolledWork || isEntrenched ? "100%" : "95%";
  return {
    fact: member?.template ?? key,
    ...(skill === undefined ? { period: formatDuration(periodMs) } : { skill }),
    ...(values ? { accuracy } : { dropout: "5%" }),
    ...(source !== undefined && { source }),
  };
}

/** The text of a first scenario: a sensor for each declared fact or family, and a failure rate for each skill. */
export function starterScenario(project: Project, goal: readonly Condition[] = project.goal): string {
  const facts = [...project.facts.values()].filter(({ kind }) => kind === "declared");
  const skills = [...project.skills.values()].filter((skill) => !isAuditOnly(skill));
  const looked = [...skills.flatMap(observedKeysOf), ...usersByKey(project).lookers.keys()].filter(
    (key) => !hasPlaceholder(key),
  );
  const seen = looked.filter((key) => ["flag", "declared"].includes(specOf(project, key).kind));
  const wants = wantsOf(project, goal);
  const keys = new Set([...facts.map(({ key }) => key), ...seen]);
  const fates = [...keys].map((key) => ({ key, ...fateOf(project, key, wants.get(key) ?? []) }));
  // The facts of a kind share one sensor, which is named for what they have in common.
  const nameOf = ({ key, member }: FactSpec): string => `${member?.template.replace(/[{}]/g, "") ?? key}-sensor`;
  const sensed = facts.filter(({ owners }) => owners?.length !== 0);
  const [wanted, usual] = [goal.map(formatCondition), project.goal.map(formatCondition)];
  return writeScenario({
    runs: 100,
    retries: 2,
    goal: wanted.join() === usual.join() ? undefined : wanted,
    truth: Object.fromEntries(fates.map(({ key, start }) => [key, start])),
    changes: fates.flatMap(({ change }) => (change ? [change] : [])),
    sensors: Object.fromEntries(sensed.map((spec) => [nameOf(spec), sensorFor(project, spec)])),
    skills: Object.fromEntries(skills.map(({ name }) => [name, { failure_rate: "5%" }])),
    expect: [{ success_rate: "80%" }],
  });
}
