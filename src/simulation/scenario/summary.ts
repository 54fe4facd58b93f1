import { type Breach, byCodePoint, isAuditOnly, type Project, type Scenario } from "../../model";
import type { ScenarioRun } from "./run";

/** A run without its log, which its seed gives again. */
export type RunResult = Omit<ScenarioRun, "events">;

/** The runs whose earliest breach has one cause. */
export interface FailureGroup {
  cause: string;
  /** By seed. */
  runs: { seed: number; breach: Breach }[];
}

export interface Summary {
  runs: number;
  successes: number;
  rate: number;
  /** Wilson's 95% interval for the rate. */
  interval: [number, number];
  /** What the scenario asks of the rate. */
  leastRate: number;
  isPassed: boolean;
  /** Largest first. */
  failures: FailureGroup[];
}

const Z_95 = 1.959964;

/** The 95% interval of a success rate. Unlike rate ± error, it is sound near 0 and 1, and for few runs. */
export function wilsonInterval(successes: number, runs: number): [number, number] {
  if (runs === 0) return [0, 1];
  const square = Z_95 ** 2;
  const centre = successes + square / 2;
  const spread = Z_95 * Math.sqrt((successes * (runs - successes)) / runs + square / 4);
  return [
    successes === 0 ? 0 : (centre - spread) / (runs + square),
    successes === runs ? 1 : (centre + spread) / (runs + square),
  ];
}

/** Counts the runs and groups their failures by cause. The order of the results does not matter. */
export function summariseRuns({ expectations }: Scenario, results: readonly RunResult[]): Summary {
  const groups = new Map<string, FailureGroup>();
  for (const { seed, breaches } of results
    .filter(({ breaches }) => breaches.length > 0)
    .sort((a, b) => a.seed - b.seed)) {
    const breach = breaches[0] as Breach;
    const group = groups.get(breach.cause) ?? { cause: breach.cause, runs: [] };
    groups.set(breach.cause, group);
    group.runs.push({ seed, breach });
  }
  const failures = [...groups.values()].sort((a, b) => b.runs.length - a.runs.length || byCodePoint(a.cause, b.cause));
  const runs = results.length;
  const successes = failures.reduce((left, group) => left - group.runs.length, runs);
  const asked = expectations.flatMap((expectation) => (expectation.kind === "success-rate" ? expectation.least : []));
  const leastRate = asked.length > 0 ? Math.max(...asked) : 1;
  const rate = runs === 0 ? 0 : successes / runs;
  return {
    runs,
    successes,
    rate,
    interval: wilsonInterval(successes, runs),
    leastRate,
    isPassed: runs > 0 && rate >= leastRate,
    failures,
  };
}

/** The skills that an agent could run, other than those that were `started`. */
export const unexercisedSkills = ({ skills }: Project, started: ReadonlySet<string>): string[] =>
  [...skills.values()].filter((skill) => !started.has(skill.name) && !isAuditOnly(skill)).map(({ name }) => name);
