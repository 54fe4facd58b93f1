import { type ScenarioItem, writeScenario } from "../../formats";
import {
  admitLiteral,
  type Condition,
  type FactSpec,
  formatDuration,
  isAuditOnly,
  type Project,
  satisfies,
  specOf,
  usageOf,
  type Value,
} from "../../model";

const USUAL_PERIOD_MS = 10_000;

/** A fact that no skill can change starts as the agent needs it, and any other as the agent has yet to make it. */
function startOf(project: Project, spec: FactSpec, key: string): Value {
  if (spec.initial !== undefined) return spec.initial;
  if (project.initial.includes(key)) return true;
  const { neededBy = [], madeBy = [] } = usageOf(project).get(key) ?? {};
  const asked = [...project.goal, ...neededBy.flatMap((name) => project.skills.get(name)?.preconditions ?? [])];
  const wants = asked.filter((condition) => condition.key === key);
  const near = (condition: Condition): Value[] => {
    const value = "value" in condition ? condition.value : [];
    return typeof value === "number" ? [value, value + 1, value - 1] : [value].flat();
  };
  const plain = { list: spec.values ?? [], number: [0], text: [""], boolean: [false, true], any: [false, true] }[
    spec.type
  ];
  const choices = [...plain, ...wants.flatMap(near)].flatMap((value) => admitLiteral(spec, value) ?? []);
  const met = (value: Value): number => wants.filter((want) => satisfies(want, value, spec)).length;
  const sign = madeBy.length > 0 ? 1 : -1;
  return choices.toSorted((a, b) => sign * (met(a) - met(b)))[0] ?? false;
}

function sensorFor(project: Project, { key, owners, values, validForMs, halfLifeMs }: FactSpec): ScenarioItem {
  const { observedBy: [skill] = [], madeBy = [] } = usageOf(project).get(key) ?? {};
  const source = owners?.find((owner) => !project.skills.has(owner)) ?? owners?.[0];
  const periodMs = Math.min(USUAL_PERIOD_MS, Math.ceil((validForMs ?? halfLifeMs ?? Number.POSITIVE_INFINITY) / 2));
  // Polled all through a run, a sensor that errs about the agent's own work would soon report a goal that is not true.
  const accuracy = skill === undefined && madeBy.length > 0 ? "100%" : "95%";
  return {
    fact: key,
    ...(skill === undefined ? { period: formatDuration(periodMs) } : { skill }),
    ...(values ? { accuracy } : { dropout: "5%" }),
    ...(source !== undefined && { source }),
  };
}

/** The text of a first scenario: a sensor for each declared fact, and a failure rate for each skill. */
export function starterScenario(project: Project): string {
  const facts = [...project.facts.values()].filter(({ kind }) => kind === "declared");
  const skills = [...project.skills.values()].filter((skill) => !isAuditOnly(skill));
  const seen = skills
    .flatMap(({ observes }) => observes)
    .filter((key) => ["flag", "declared"].includes(specOf(project, key).kind));
  const keys = [...facts.map(({ key }) => key), ...seen];
  const sensed = facts.filter(({ owners }) => owners?.length !== 0);
  return writeScenario({
    runs: 100,
    retries: 2,
    truth: Object.fromEntries(keys.map((key) => [key, startOf(project, specOf(project, key), key)])),
    sensors: Object.fromEntries(sensed.map((spec) => [`${spec.key}-sensor`, sensorFor(project, spec)])),
    skills: Object.fromEntries(skills.map(({ name }) => [name, { failure_rate: "5%" }])),
    expect: [{ success_rate: "80%" }],
  });
}
