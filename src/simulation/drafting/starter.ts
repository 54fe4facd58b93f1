import { type ScenarioItem, writeScenario } from "../../formats";
import {
  addTo,
  admitLiteral,
  type Condition,
  type FactCondition,
  type FactSpec,
  formatCondition,
  formatDuration,
  formatEffect,
  isAuditOnly,
  keysOf,
  leavesOf,
  type Project,
  satisfies,
  specOf,
  usageOf,
  type Value,
  valueAfter,
} from "../../model";
import { isPlain, observedKeysOf, plainNeedsOf } from "../../planner";

const USUAL_PERIOD_MS = 10_000;

/** By key, what the goal asks for, and what the skills on the way to it do. */
function wantsOf(project: Project, goal: readonly Condition[]): Map<string, FactCondition[]> {
  const wants = new Map<string, FactCondition[]>();
  const asked = new Set(leavesOf(goal));
  for (const condition of asked) {
    if (isPlain(condition)) addTo(wants, condition.key, condition);
    for (const key of keysOf([condition])) {
      const { madeBy = [], observedBy = [] } = usageOf(project).get(key) ?? {};
      const skills = [...madeBy, ...observedBy].flatMap((name) => project.skills.get(name) ?? []);
      for (const need of skills.flatMap(({ preconditions }) => leavesOf(preconditions))) asked.add(need);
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
  const { madeBy = [], observedBy = [] } = usageOf(project).get(key) ?? {};
  const effects = madeBy.flatMap((name) => project.skills.get(name)?.postconditions ?? []);
  const isAgentsWork = effects
    .flatMap((effect) => (effect.key === key ? (valueAfter(effect, spec) ?? []) : []))
    .some(meets);
  const sign = isAgentsWork ? 1 : -1;
  const value = choicesOf(spec, wants).toSorted((a, b) => sign * (a.met - b.met))[0]?.value ?? false;
  const start = spec.initial ?? (project.initial.includes(key) || value);
  if (isAgentsWork || meets(start) || !meets(value)) return { start };
  const when = plainNeedsOf(project.skills.get(observedBy[0] ?? "")?.preconditions ?? []).map(formatCondition);
  const set = [formatEffect({ key, op: "set", value })];
  return { start, change: when.length > 0 ? { when, set } : { at: "30s", set } };
}

function sensorFor(project: Project, spec: FactSpec): ScenarioItem {
  const { key, owners, values, validForMs, halfLifeMs, initial, fusion } = spec;
  const { observedBy = [], madeBy = [] } = usageOf(project).get(key) ?? {};
  const makers = madeBy.flatMap((name) => project.skills.get(name) ?? []);
  const skill = observedBy[0] ?? makers.find((maker) => observedKeysOf(maker).includes(key))?.name;
  const source = owners?.find((owner) => !project.skills.has(owner)) ?? owners?.[0];
  const periodMs = Math.min(USUAL_PERIOD_MS, Math.ceil((validForMs ?? halfLifeMs ?? Number.POSITIVE_INFINITY) / 2));
  // Polled all through a run, a sensor that errs about the agent's own work would soon report a goal that is not true.
  const isPolledWork = skill === undefined && madeBy.length > 0;
  // An initial value is certain. If it never ages, one doubtful source cannot outweigh it.
  const isEntrenched = initial !== undefined && fusion === "pool" && (validForMs ?? halfLifeMs) === undefined;
  const accuracy = isPolledWork || isEntrenched ? "100%" : "95%";
  return {
    fact: key,
    ...(skill === undefined ? { period: formatDuration(periodMs) } : { skill }),
    ...(values ? { accuracy } : { dropout: "5%" }),
    ...(source !== undefined && { source }),
  };
}

/** The text of a first scenario: a sensor for each declared fact, and a failure rate for each skill. */
export function starterScenario(project: Project, goal: readonly Condition[] = project.goal): string {
  const facts = [...project.facts.values()].filter(({ kind }) => kind === "declared");
  const skills = [...project.skills.values()].filter((skill) => !isAuditOnly(skill));
  const seen = skills.flatMap(observedKeysOf).filter((key) => ["flag", "declared"].includes(specOf(project, key).kind));
  const wants = wantsOf(project, goal);
  const keys = new Set([...facts.map(({ key }) => key), ...seen]);
  const fates = [...keys].map((key) => ({ key, ...fateOf(project, key, wants.get(key) ?? []) }));
  const sensed = facts.filter(({ owners }) => owners?.length !== 0);
  const [wanted, usual] = [goal.map(formatCondition), project.goal.map(formatCondition)];
  return writeScenario({
    runs: 100,
    retries: 2,
    goal: wanted.join() === usual.join() ? undefined : wanted,
    truth: Object.fromEntries(fates.map(({ key, start }) => [key, start])),
    changes: fates.flatMap(({ change }) => (change ? [change] : [])),
    sensors: Object.fromEntries(sensed.map((spec) => [`${spec.key}-sensor`, sensorFor(project, spec)])),
    skills: Object.fromEntries(skills.map(({ name }) => [name, { failure_rate: "5%" }])),
    expect: [{ success_rate: "80%" }],
  });
}
