import {
  canonicalDuration,
  formatDuration,
  isAuditOnly,
  type Parsed,
  type Project,
  parseDuration,
  parsed,
  projectForLog,
  type Scenario,
  type Sensor,
  type SkillBehaviour,
  specOf,
  unreadable,
} from "../../model";
import { tidy } from "./hidden-changes";

/** How a parameter's values are written. */
interface Scale {
  /** Completes "write …". */
  hint: string;
  /** NaN for a text that is not one. */
  read(text: string): number;
  write(value: number): string;
  /** Worth trying, beside the present value. */
  around(value: number): number[];
}

/** One setting of a scenario that a sweep can vary. */
export interface Parameter {
  group: "Lifetimes" | "Sensors" | "Skills";
  /** Unique within a scenario. */
  label: string;
  scale: Scale;
  /** Undefined when it stands for several that may differ. */
  present: number | undefined;
  vary(value: number): Scenario;
}

const NEVER = Number.POSITIVE_INFINITY;
const MOST_VALUES = 20;

const only = (isAllowed: boolean, value: number): number => (isAllowed ? value : Number.NaN);
const readNumber = (text: string): number => only(/^(\d+\.?\d*|\.\d+)$/.test(text), Number(text));
const rounded = (ms: number): number => (ms > 1000 ? Math.round(ms / 1000) * 1000 : Math.ceil(ms));
const multiples = (ms: number): number[] => [0.25, 0.5, 2, 4].map((factor) => rounded(ms * factor));

function readDuration(text: string, least: number): number {
  const duration = parseDuration(text === "0" ? "0s" : canonicalDuration(text));
  return duration.ok ? only(duration.value >= least, duration.value) : Number.NaN;
}

const shares = (usual: number[]): Scale => ({
  hint: "shares up to 100%, such as 80% or 0.8",
  read(text) {
    const share = text.endsWith("%") ? tidy(readNumber(text.slice(0, -1)) / 100) : readNumber(text);
    return only(share <= 1, share);
  },
  write: (share) => `${tidy(share * 100)}%`,
  around: () => usual,
});

const SCALES = {
  accuracy: shares([0.5, 0.6, 0.7, 0.8, 0.9, 1]),
  mishap: shares([0, 0.1, 0.2, 0.3, 0.5]),
  lifetime: {
    hint: "durations such as 30s, or never",
    read: (text) => (text.toLowerCase() === "never" ? NEVER : readDuration(text, 1)),
    write: (ms) => (ms === NEVER ? "never" : formatDuration(ms)),
    around: (ms) => [...(ms === NEVER ? [10_000, 30_000, 60_000, 300_000] : multiples(ms)), NEVER],
  },
  period: {
    hint: "durations above zero, such as 5s",
    read: (text) => readDuration(text, 1),
    write: formatDuration,
    around: multiples,
  },
  delay: {
    hint: "durations such as 0s or 250ms",
    read: (text) => readDuration(text, 0),
    write: formatDuration,
    around: () => [0, 1000, 5000, 15_000, 60_000],
  },
  noise: {
    hint: "numbers from 0 up",
    read: readNumber,
    write: String,
    around: (noise) => [0, 0.5, 1, 2, 4].map((factor) => tidy((noise || 2) * factor)),
  },
  count: {
    hint: "whole numbers from 0 up",
    read: (text) => only(/^\d{1,9}$/.test(text), Number(text)),
    write: String,
    around: () => [0, 1, 2, 3, 5],
  },
} satisfies Record<string, Scale>;

function lifetimeParameters(project: Project, scenario: Scenario): Parameter[] {
  const { lifetimes, name, seed } = scenario;
  const { facts, families } = projectForLog(project, { at: 0, type: "scenario", name, seed, lifetimes });
  const lifetimeOf = (label: string, keys: string[], present: number | undefined): Parameter => ({
    group: "Lifetimes",
    label,
    scale: SCALES.lifetime,
    present,
    vary: (ms) => ({
      ...scenario,
      lifetimes: { ...lifetimes, ...Object.fromEntries(keys.map((key) => [key, SCALES.lifetime.write(ms)])) },
    }),
  });
  // The facts of a kind share one lifetime.
  const declared = new Map([...facts.values(), ...families].map((spec) => [spec.member?.template ?? spec.key, spec]));
  const each = [...declared]
    .filter(([, { kind, layer }]) => kind === "declared" && layer !== "memory")
    .map(([key, { halfLifeMs, validForMs }]) =>
      lifetimeOf(`lifetime of ${key}`, [key], halfLifeMs ?? validForMs ?? NEVER),
    );
  return each.length > 1 ? [...each, lifetimeOf("all lifetimes", ["*", ...Object.keys(lifetimes)], undefined)] : each;
}

function sensorParameters(project: Project, scenario: Scenario, sensor: Sensor): Parameter[] {
  const { values, type } = specOf(project, sensor.keys[0] ?? sensor.key);
  const fields = [
    ["accuracy", "accuracy", SCALES.accuracy, values !== undefined || type === "boolean"],
    ["noise", "noise", SCALES.noise, type === "number"],
    ["period", "periodMs", SCALES.period, sensor.periodMs !== undefined],
    ["delay", "delayMs", SCALES.delay, true],
    ["dropout", "dropout", SCALES.mishap, true],
  ] as const;
  return fields
    .filter(([, , , applies]) => applies)
    .map(([word, field, scale]) => ({
      group: "Sensors",
      label: `${word} of ${sensor.name}`,
      scale,
      present: sensor[field],
      vary: (value) => ({
        ...scenario,
        sensors: scenario.sensors.map((each) => (each === sensor ? { ...sensor, [field]: value } : each)),
      }),
    }));
}

function skillParameters(scenario: Scenario, name: string): Parameter[] {
  const conduct = scenario.skills.get(name) ?? {};
  const varying =
    (field: keyof SkillBehaviour) =>
    (value: number): Scenario => ({
      ...scenario,
      skills: new Map(scenario.skills).set(name, { ...conduct, [field]: value }),
    });
  const group = "Skills";
  const failing: Parameter = {
    group,
    label: `failure rate of ${name}`,
    scale: SCALES.mishap,
    present: conduct.failureRate ?? scenario.skills.get(name.split("(")[0] as string)?.failureRate ?? 0,
    vary: varying("failureRate"),
  };
  // Its own number is out of reach of the scenario's.
  return conduct.retries === undefined
    ? [failing]
    : [
        failing,
        { group, label: `retries of ${name}`, scale: SCALES.count, present: conduct.retries, vary: varying("retries") },
      ];
}

export const parametersOf = (project: Project, scenario: Scenario): Parameter[] => [
  ...lifetimeParameters(project, scenario),
  ...scenario.sensors.flatMap((sensor) => sensorParameters(project, scenario, sensor)),
  {
    group: "Skills",
    label: "retries",
    scale: SCALES.count,
    present: scenario.retries,
    vary: (retries) => ({ ...scenario, retries }),
  },
  ...[...project.skills.values()].flatMap((skill) => (isAuditOnly(skill) ? [] : skillParameters(scenario, skill.name))),
  ...[...scenario.skills.keys()].flatMap((key) => (project.skills.has(key) ? [] : skillParameters(scenario, key))),
];

const ascending = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b);

/** The values to offer for a sweep, with the present one, as text that `readSweepValues` reads. */
export const usualSweepValues = ({ scale, present }: Parameter): string =>
  ascending([...scale.around(present ?? NEVER), ...(present === undefined ? [] : [present])])
    .map(scale.write)
    .join(", ");

/** Reads the typed values of a sweep, and gives them in rising order, each once. */
export function readSweepValues({ scale }: Parameter, text: string): Parsed<number[]> {
  const words = text.replace(/(\d)\s+(%|(?:ms|[smhd])\b)/gi, "$1$2").match(/[^\s,;]+/g) ?? [];
  const wrong = words.find((word) => Number.isNaN(scale.read(word)));
  if (wrong !== undefined) return unreadable(`"${wrong}" does not fit here: write ${scale.hint}`);
  const values = ascending(words.map(scale.read));
  if (values.length === 0) return unreadable(`there are no values: write ${scale.hint}`);
  return values.length > MOST_VALUES ? unreadable(`a sweep takes at most ${MOST_VALUES} values`) : parsed(values);
}
