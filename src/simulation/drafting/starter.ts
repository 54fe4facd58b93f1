import { type ScenarioItem, writeScenario } from "../../formats";
import {
  actionCountOf,
  actionsOf,
  addTo,
  admitLiteral,
  argsOf,
  type Condition,
  DEFAULT_SOURCE,
  type Effect,
  type FactCondition,
  type FactSpec,
  formatCondition,
  formatDuration,
  formatEffect,
  guardsOf,
  hasPlaceholder,
  isAuditOnly,
  isOpenEnded,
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
  type WorldEvent,
} from "../../model";
import { bindAction, isPlain, machinesBehind, observedKeysOf, Planning, plainNeedsOf } from "../../planner";
import { initialWorld, reduce } from "../../world";
import { RUN_START } from "../scenario/run";

const USUAL_PERIOD_MS = 10_000;

/** In a long run, a sensor reports about this often, so that readings do not swamp the log. */
const READINGS_PER_RUN = 50;
/** A stuck agent waits for this many of them. */
const PATIENT_READINGS = 6;
const HOUR_MS = 3_600_000;
/** How many times its plan's length a run may take, with retries and second looks. */
const SLACK = 3;
const PLANNING = { nodes: 2000, mostActions: 50_000 };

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

/** By key, what the goal asks for, and what the skills and machines on the way to it do. */
function wantsOf(project: Project, goal: readonly Condition[]): Map<string, FactCondition[]> {
  const wants = new Map<string, FactCondition[]>();
  const asked = new Set(leavesOf(goal));
  for (const condition of asked) {
    if (isPlain(condition)) addTo(wants, condition.key, condition);
    for (const key of keysOf([condition])) {
      const { makers, lookers } = usersOf(project, key);
      for (const need of [...makers, ...lookers].flatMap(({ preconditions }) => leavesOf(preconditions)))
        asked.add(need);
      for (const machine of machinesBehind(project, [key]))
        for (const guard of leavesOf(guardsOf(machine).flat())) asked.add(guard);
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
): { start: Value; later?: Value; change?: ScenarioItem } {
  const spec = specOf(project, key);
  const meets = (value: Value): boolean => wants.some((want) => satisfies(want, value, spec));
  const { makers, lookers } = usersOf(project, key);
  const effects = makers.flatMap(({ postconditions }) => postconditions);
  const first = startingValuesOf(project).get(key);
  const bringsAbout = (effect: Effect): boolean => {
    if (effect.op === "shift")
      return wants.some((want) => "value" in want && (Number(want.value) - Number(first ?? 0)) * effect.by > 0);
    const after = valueAfter(effect, spec);
    return after === undefined ? isOpenEnded(effect) && first !== undefined : meets(after);
  };
  const isAgentsWork = effects.some((effect) => effect.key === key && bringsAbout(effect));
  const sign = isAgentsWork ? 1 : -1;
  const value = choicesOf(spec, wants).toSorted((a, b) => sign * (a.met - b.met))[0]?.value ?? false;
  const start = first ?? value;
  if (isAgentsWork || meets(start) || !meets(value)) return { start };
  const when = plainNeedsOf(lookers[0]?.preconditions ?? []).map(formatCondition);
  const set = [formatEffect({ key, op: "set", value })];
  return { start, later: value, change: when.length > 0 ? { when, set } : { at: "30s", set } };
}

/** How long the plan takes once these facts are known. It is 0 if none is soon found. */
function lengthOfPlan(project: Project, goal: readonly Condition[], facts: readonly [string, Value][]): number {
  const actions = [...project.skills.values()].reduce((sum, skill) => sum + actionCountOf(skill), 0);
  if (actions > PLANNING.mostActions) return 0;
  const reports = facts.map(([key, value]): WorldEvent => {
    const source = specOf(project, key).owners?.[0] ?? DEFAULT_SOURCE;
    return { at: RUN_START, type: "observe", key, value, source };
  });
  const world = reduce(project, initialWorld(project, RUN_START), reports);
  const planning = new Planning(project, world, { goal, objective: "cost" }, { wantsRepair: false });
  planning.advance(PLANNING.nodes);
  const { steps, finalWaitMs } = planning.result();
  return steps.reduce(
    (sum, { skill, waitMs }) => sum + waitMs + (project.skills.get(skill)?.durationMs ?? 0),
    finalWaitMs,
  );
}

function sensorFor(project: Project, spec: FactSpec, usualPeriodMs: number): ScenarioItem {
  const { key, owners, values, validForMs, halfLifeMs, fusion, member } = spec;
  const { makers, lookers } = usersOf(project, key);
  const skill = (lookers[0] ?? makers.find((maker) => observedKeysOf(maker).includes(key)))?.name;
  const source = owners?.find((owner) => !project.skills.has(owner)) ?? owners?.[0];
  const periodMs = Math.min(usualPeriodMs, Math.ceil((validForMs ?? halfLifeMs ?? Number.POSITIVE_INFINITY) / 2));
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
  const unseen = fates.filter(({ key }) => !looked.includes(key));
  const lengthMs = lengthOfPlan(
    project,
    goal,
    unseen.map(({ key, start, later }) => [key, later ?? start]),
  );
  const limitMs = Math.ceil((SLACK * lengthMs) / HOUR_MS) * HOUR_MS;
  const periodMs = Math.max(1, Math.round(lengthMs / READINGS_PER_RUN / USUAL_PERIOD_MS)) * USUAL_PERIOD_MS;
  return writeScenario({
    runs: 100,
    retries: 2,
    patience: periodMs > USUAL_PERIOD_MS ? formatDuration(PATIENT_READINGS * periodMs) : undefined,
    limit: limitMs > HOUR_MS ? formatDuration(limitMs) : undefined,
    goal: wanted.join() === usual.join() ? undefined : wanted,
    truth: Object.fromEntries(fates.map(({ key, start }) => [key, start])),
    changes: fates.flatMap(({ change }) => (change ? [change] : [])),
    sensors: Object.fromEntries(sensed.map((spec) => [nameOf(spec), sensorFor(project, spec, periodMs)])),
    skills: Object.fromEntries(skills.map(({ name }) => [name, { failure_rate: "5%" }])),
    expect: [{ success_rate: "80%" }],
  });
}
