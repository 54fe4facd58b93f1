import {
  assembleProject,
  declarationsOf,
  declareScenario,
  formatDuration,
  type Project,
  type Scenario,
  specOf,
} from "../../model";
import { condition } from "../project/clauses";
import { scenarioNameOf } from "../project/paths";
import { conditionDefinitions } from "../project/rule-fields";
import { isNewerVersion, VERSION_FIELD } from "../project/version";
import { listOf, namedItems, readRecord, recordSchema, valuesOf, wordsOf } from "../syntax/collections";
import { described, type Field, identifier, type JsonSchema } from "../syntax/field";
import { didYouMean, Findings } from "../syntax/findings";
import type { Entry, Node } from "../syntax/tree";
import {
  BEHAVIOUR_READERS,
  CHANGE_READERS,
  EXPECTATION_READERS,
  lifetime,
  SCENARIO_READERS,
  SENSOR_READERS,
  START_SCHEMA,
  time,
} from "./fields";
import { forEachObject } from "./for-each-object";
import { readChange, readExpectation, readScriptedEvent, readSensor, readSkillBehaviour, readStart } from "./items";
import { Names } from "./names";

const RUNS_FOR_A_RATE = 100;

const EVENT_SCHEMA = {
  type: "object",
  properties: { at: time.schema, type: { type: "string" }, args: { type: "object" } },
  required: ["type"],
};

function readLifetime({ key, line, node }: Entry, { project, findings }: Names): [string, string] | undefined {
  const declared = [...project.facts.keys(), ...declarationsOf(project).map((spec) => spec.key)];
  const { kind, layer } = project.stated.templates.find((spec) => spec.key === key) ?? specOf(project, key);
  if (key !== "*" && (!declared.includes(key) || kind !== "declared")) {
    return findings.error(
      line,
      "unknown-fact",
      `${key} is not a declared fact, so it has no lifetime`,
      didYouMean(key, declared),
    );
  }
  if (key !== "*" && layer === "memory")
    return findings.error(line, "bad-field", `${key} is a memory, and never goes stale`);
  const typed = lifetime.read(node, `the lifetime of ${key}`, findings);
  return typed === undefined ? undefined : [key, typed];
}

/** The readers of lists and maps need the project, so each reading makes its own table. */
function scenarioFields(names: Names) {
  const { project, findings } = names;
  const list = <T>(
    section: string,
    schema: JsonSchema,
    read: (node: Node, names: Names) => T | undefined,
  ): ReturnType<typeof listOf<T[]>> =>
    listOf({ schema, read: forEachObject(project.objects, section, findings, (node) => read(node, names)) });
  const goalItem = condition();
  const readGoal = forEachObject(project.objects, "goal", findings, (node) => goalItem.read(node, "goal", findings));
  const map = <T>(schema: JsonSchema, read: (entry: Entry, names: Names) => T | undefined): Field<T[]> =>
    namedItems(schema, (entry) => read(entry, names));
  return {
    version: VERSION_FIELD,
    ...SCENARIO_READERS,
    goal: { ...wordsOf({ ...goalItem, read: readGoal }), schema: SCENARIO_READERS.goal.schema },
    lifetimes: described(
      "Replaces the lifetimes of declared facts. * is all that expire.",
      map(lifetime.schema, readLifetime),
    ),
    truth: described("The hidden world at the start: a value, or values with weights.", map(START_SCHEMA, readStart)),
    changes: described(
      "How the hidden world changes by itself.",
      list("changes", recordSchema(CHANGE_READERS), readChange),
    ),
    sensors: map(recordSchema(SENSOR_READERS), readSensor),
    skills: described("How skills really go, by name.", map(recordSchema(BEHAVIOUR_READERS), readSkillBehaviour)),
    events: described("Sent to the agent. at counts from the start.", list("events", EVENT_SCHEMA, readScriptedEvent)),
    expect: list("expect", recordSchema(EXPECTATION_READERS), readExpectation),
  };
}

export function scenarioSchema(): JsonSchema {
  const fields = scenarioFields(new Names(assembleProject({}), new Findings("")));
  return {
    title: "Worldbench scenario",
    ...recordSchema({ $schema: identifier, ...fields }),
    $defs: conditionDefinitions(),
  };
}

function checkTimes({ expectations, limitMs }: Scenario, findings: Findings): void {
  for (const expectation of expectations) {
    if (expectation.kind !== "at" || expectation.atMs <= limitMs) continue;
    const message = `${formatDuration(expectation.atMs)} is past the limit of ${formatDuration(limitMs)}, where a run stops`;
    findings.error(expectation.line, "bad-field", message, "Raise limit.");
  }
}

/** Undefined if there is any error, since a run of half a scenario would give a wrong number. */
export function readScenario(node: Node, project: Project, findings: Findings): Scenario | undefined {
  if (isNewerVersion(node, findings)) return undefined;
  const names = new Names(project, findings);
  const values = readRecord(node, scenarioFields(names), "the scenario", findings)?.values;
  if (!values) return undefined;
  const { name = scenarioNameOf(findings.file), description, seed, runs, policy, retries, sensors } = values;
  // A key that is spelt out wins over its family, wherever it stands.
  const starts = values.truth?.toSorted((a, b) => Number(b.isFamily) - Number(a.isFamily)) ?? [];
  const truth = new Map(starts.flatMap(({ keys, choices }) => keys.map((key) => [key, choices] as const)));
  const scenario = declareScenario(name, {
    description: description?.trim(),
    seed,
    // One run says nothing about a rate.
    runs: runs ?? (values.expect?.some(({ value }) => value[0]?.kind === "success-rate") ? RUNS_FOR_A_RATE : 1),
    policy,
    retries,
    sensors,
    goal:
      values.goal &&
      names.conditions(values.goal.flatMap(({ value, line }) => value.map((each) => ({ value: each, line })))),
    limitMs: values.limit,
    patienceMs: values.patience,
    lifetimes: Object.fromEntries(values.lifetimes ?? []),
    truth,
    changes: valuesOf(values.changes).flat(),
    skills: new Map(values.skills),
    events: valuesOf(values.events).flat(),
    expectations: valuesOf(values.expect).flat(),
    place: findings.place(1),
  });
  names.reportStrangers();
  // An item with an error was not read to its end, so what it reads is not known.
  if (findings.errorCount === 0) names.reportUnread();
  checkTimes(scenario, findings);
  return findings.errorCount === 0 ? scenario : undefined;
}
