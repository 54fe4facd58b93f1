import { type FactCondition, formatCondition, type Project, satisfies, specOf, type Value } from "../model";
import { allHold, beliefOf, loggedCondition, type World } from "../world";
import { Allowance, type Budget } from "./budget";
import { imagine, wantsOn } from "./imagine";
import { plainNeedsOf } from "./needs";
import type { PlanResult } from "./plan";
import { Planning, type PlanOptions } from "./planning";
import { valueIs } from "./predicted-value";
import { groupByKey, sampleValues } from "./witness";

/** What the planner would do if a look did not find what the plan hopes for. */
export interface OtherReading {
  /** The look's index in the plan. */
  step: number;
  key: string;
  /** For a number or a text, one that stands for all that meet the same conditions. */
  value: Value;
  /** Where there is a belief to go by. */
  chance: number | undefined;
  /** From just after the look. */
  plan: PlanResult;
}

const MOST_READINGS = 12;

function otherValuesOf(project: Project, key: string, hopes: FactCondition[], wants: FactCondition[]): Value[] {
  const spec = specOf(project, key);
  const tests = [...hopes, ...wants];
  const others = sampleValues(spec, tests).filter((value) => !hopes.every((hope) => satisfies(hope, value, spec)));
  if (spec.values) return others;
  const verdictsOf = (value: Value): string => tests.map((test) => satisfies(test, value, spec)).join();
  return others.filter((value, index) => others.findIndex((each) => verdictsOf(each) === verdictsOf(value)) === index);
}

/** For each reading that a plan hopes for, the plan for each other value, in the order of the steps. */
export function findOtherReadings(
  project: Project,
  world: World,
  { steps }: PlanResult,
  options: PlanOptions & { budget?: Budget },
): OtherReading[] {
  const allowance = new Allowance(options.budget);
  const readings = steps.flatMap(({ assumes, refreshes }, step) => {
    // A refresh expects what is already believed.
    const hoped = refreshes.length > 0 ? [] : plainNeedsOf(assumes.map(loggedCondition));
    return [...groupByKey(hoped)].flatMap(([key, hopes]) => {
      const kept = hoped.filter((hope) => hope.key !== key);
      const values = otherValuesOf(project, key, hopes, wantsOn(project, options.goal, key));
      return values.map((value) => ({ step, key, value, kept }));
    });
  });
  return readings.slice(0, MOST_READINGS).flatMap(({ step, key, value, kept }, index, all) => {
    const spec = specOf(project, key);
    const found = valueIs(key, value, spec);
    const assumes = [...kept, found].map(formatCondition);
    const taken = steps.slice(0, step + 1).map((each, at) => (at === step ? { ...each, assumes } : each));
    const after = imagine(project, { ...world, plan: undefined }, taken);
    if (!allHold(project, after, [found])) return [];
    const planning = new Planning(project, after, options, { wantsRepair: false });
    allowance.spendOn(planning, 1 / (all.length - index));
    const chance = beliefOf(project, world, key).distribution?.[spec.values?.indexOf(value) ?? -1];
    return { step, key, value, chance, plan: planning.result() };
  });
}
