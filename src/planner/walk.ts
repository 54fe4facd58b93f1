import { type Condition, costOf, type FactCondition, formatCondition, type Project } from "../model";
import { cloneWorld, truthOf, type World } from "../world";
import { type IntendedStep, perform } from "./imagine";
import { plainNeedsOf } from "./needs";
import type { PlanStep, Route } from "./plan";
import { barOf } from "./problem";
import { groupByKey } from "./witness";

const distinctTexts = (conditions: readonly Condition[]): string[] => [...new Set(conditions.map(formatCondition))];

/** Takes steps through the real reducer and against the clock, noting where each need comes from. */
export class Walk {
  readonly draft: World;
  readonly intendedSteps: IntendedStep[] = [];
  /** Needs that no earlier step or the world supplied, and steps that are barred. Lapses in time do not count. */
  faults = 0;
  readonly #project: Project;
  readonly #steps: PlanStep[] = [];
  /** The conditions that may be needed, by key. */
  readonly #watched: ReadonlyMap<string, readonly FactCondition[]>;
  /** For each condition that held when its fact was last written: the step that wrote it, or -1. */
  readonly #suppliers = new Map<string, number>();

  constructor(project: Project, world: World, watched: readonly Condition[]) {
    this.#project = project;
    this.draft = cloneWorld({ ...world, plan: undefined });
    this.#watched = groupByKey(
      new Map(plainNeedsOf(watched).map((condition) => [formatCondition(condition), condition])).values(),
    );
    for (const key of this.#watched.keys()) this.#review(key, -1);
  }

  #holds(condition: Condition): boolean {
    return truthOf(this.#project, this.draft, condition) === "true";
  }

  #review(key: string, step: number): void {
    for (const condition of this.#watched.get(key) ?? []) {
      if (this.#holds(condition)) this.#suppliers.set(formatCondition(condition), step);
      else this.#suppliers.delete(formatCondition(condition));
    }
  }

  /** Whether it would hold now if time had stood still. */
  isSupplied(condition: Condition): boolean {
    return this.#suppliers.has(formatCondition(condition));
  }

  supplied(key: string): FactCondition[] {
    return (this.#watched.get(key) ?? []).filter((condition) => this.isSupplied(condition));
  }

  /** Those that time alone has undone. */
  lapsed(conditions: readonly Condition[]): Condition[] {
    return conditions.filter((condition) => !this.#holds(condition) && this.isSupplied(condition));
  }

  #link(conditions: readonly Condition[]): PlanStep["needs"] {
    return distinctTexts(conditions).flatMap((condition) => {
      const from = this.#suppliers.get(condition);
      if (from === undefined) this.faults++;
      else this.#steps[from]?.supplies.push({ condition, to: this.#steps.length });
      return from === undefined ? [] : { condition, from };
    });
  }

  #unmet(conditions: readonly Condition[]): string[] {
    return distinctTexts(conditions.filter((condition) => !this.#holds(condition)));
  }

  /** A step that `isUnderWay` has passed its gate already. */
  take(intended: IntendedStep, isUnderWay = false): void {
    const { skill, assumes, refreshes } = intended;
    const preconditions = isUnderWay ? [] : skill.preconditions;
    if (!isUnderWay && barOf(this.#project, this.draft, skill)) this.faults++;
    const needs = this.#link(preconditions);
    this.intendedSteps.push(intended);
    this.#steps.push({
      skill: skill.name,
      cost: costOf(skill),
      assumes: distinctTexts(assumes),
      refreshes: distinctTexts(refreshes),
      atRisk: this.#unmet(preconditions),
      needs,
      supplies: [],
    });
    const written = new Set<string>();
    perform(this.#project, this.draft, intended, { wrote: (key) => written.add(key) });
    for (const key of written) this.#review(key, this.#steps.length - 1);
  }

  /** The steps so far, with all that they assume. */
  get steps(): PlanStep[] {
    return this.#steps;
  }

  /** Ends the walk at a goal. A look then claims to find only what something relies on. */
  arrive(goal: readonly Condition[]): Route {
    const steps = this.#steps;
    const goalNeeds = this.#link(goal);
    for (const step of steps) {
      step.assumes = step.assumes.filter((assumed) => step.supplies.some(({ condition }) => condition === assumed));
    }
    const last = steps.at(-1);
    if (last) last.atRisk = [...new Set([...last.atRisk, ...this.#unmet(goal)])];
    const dependencies = [...steps.map(({ needs }) => needs), goalNeeds].flatMap((needs, to) =>
      needs.map(({ condition, from }) => ({ condition, from, to })),
    );
    // Rounded, so that 0.1 and 0.2 cost 0.3.
    const cost = Number(steps.reduce((sum, step) => sum + step.cost, 0).toPrecision(15));
    return { steps, cost, dependencies };
  }
}

export const needsOf = (intendedSteps: readonly IntendedStep[], goal: readonly Condition[]): Condition[] => [
  ...intendedSteps.flatMap(({ skill }) => skill.preconditions),
  ...goal,
];

/** A walk that has taken these steps, ready to arrive at `goal`. */
export function walkThrough(
  project: Project,
  world: World,
  intendedSteps: readonly IntendedStep[],
  goal: readonly Condition[],
): Walk {
  const walk = new Walk(project, world, needsOf(intendedSteps, goal));
  for (const intended of intendedSteps) walk.take(intended);
  return walk;
}
