import {
  type Condition,
  costOf,
  type FactCondition,
  formatCondition,
  isPlainSkill,
  namedAction,
  type Project,
  requirementsOf,
  type Skill,
  specOf,
  stepOf,
} from "../model";
import { cloneWorld, judge, resolveEffects, Scope, truthOf, type World } from "../world";
import { type IntendedStep, perform } from "./imagine";
import { isPlain, plainNeedsOf, standalone } from "./needs";
import type { PlanStep, Route } from "./plan";
import { knownValueOf, valueIs } from "./predicted-value";
import { barOf } from "./problem";
import { groupByKey } from "./witness";

const distinctTexts = (conditions: readonly Condition[]): string[] => [...new Set(conditions.map(formatCondition))];

/** A requirement as a plan logs it. `from` is undefined if nothing supplied it. */
interface Link {
  condition: string;
  from: number | undefined;
  holds: boolean;
}

/** Takes steps through the real reducer and against the clock, noting where each need comes from. */
export class Walk {
  readonly draft: World;
  readonly intendedSteps: IntendedStep[] = [];
  /** Needs that no earlier step or the world supplied, and steps that are barred. Lapses in time do not count. */
  faults = 0;
  readonly #project: Project;
  /** The same steps taken in no time, which tells a rule that has lapsed from a false one. A plain walk has none. */
  readonly #timeless: World | undefined;
  readonly #steps: PlanStep[] = [];
  /** The one-line conditions that may be needed, by key. */
  readonly #watched: ReadonlyMap<string, readonly FactCondition[]>;
  /** For each of those that held when its fact was last written: the step that wrote it, or -1. */
  readonly #suppliers = new Map<string, number>();
  readonly #lastWriters = new Map<string, number>();
  /** The facts whose exact value a rule or an effect has read. */
  readonly #evaluated = new Set<string>();

  /** The steps and the goal are those that it will be asked about. */
  constructor(project: Project, world: World, ahead: readonly IntendedStep[], goal: readonly Condition[]) {
    this.#project = project;
    this.draft = cloneWorld({ ...world, plan: undefined });
    const needsNoEvaluation = goal.every(isPlain) && ahead.every(({ action }) => isPlainSkill(action.skill));
    this.#timeless = needsNoEvaluation ? undefined : cloneWorld(this.draft);
    const watched = needsOf(ahead, goal);
    this.#watched = groupByKey(new Map(watched.map((condition) => [formatCondition(condition), condition])).values());
    for (const key of this.#watched.keys()) this.#review(key, -1);
  }

  #holds(condition: Condition, world = this.draft): boolean {
    return truthOf(this.#project, world, condition) === "true";
  }

  #holdsTimelessly(condition: FactCondition): boolean {
    return this.#timeless !== undefined && this.#holds(condition, this.#timeless);
  }

  #review(key: string, step: number): void {
    for (const condition of this.#watched.get(key) ?? []) {
      if (this.#holds(condition) || this.#holdsTimelessly(condition))
        this.#suppliers.set(formatCondition(condition), step);
      else this.#suppliers.delete(formatCondition(condition));
    }
  }

  /** Whether it would hold now if time had stood still. */
  isSupplied(condition: FactCondition): boolean {
    return this.#suppliers.has(formatCondition(condition)) || this.#holdsTimelessly(condition);
  }

  /** That a fact has the value which it would have if time had stood still. */
  #keptValue(key: string): FactCondition[] {
    const value = this.#timeless ? knownValueOf(this.#project, this.#timeless, key) : null;
    return value === null ? [] : [valueIs(key, value, specOf(this.#project, key))];
  }

  supplied(key: string): FactCondition[] {
    return [
      ...(this.#watched.get(key) ?? []).filter((condition) => this.isSupplied(condition)),
      ...this.#keptValue(key),
    ];
  }

  /** Those that time alone has undone. */
  lapsed(conditions: readonly FactCondition[]): FactCondition[] {
    return conditions.filter((condition) => !this.#holds(condition) && this.isSupplied(condition));
  }

  #judge(world: World, condition: Condition, skill: Skill | undefined): { scope: Scope; holds: boolean } {
    const scope = new Scope(this.#project, world, skill && stepOf(skill));
    return { scope, holds: judge(scope, condition).truth === "true" };
  }

  /** What a refresh must keep for these conditions: the one-line ones, and the facts behind a rule that has lapsed. */
  factsBehind(conditions: readonly Condition[], skill: Skill | undefined): FactCondition[] {
    return requirementsOf(conditions).flatMap((condition) => {
      if (isPlain(condition)) return condition;
      if (!this.#timeless || this.#judge(this.draft, condition, skill).holds) return [];
      return [...new Set(this.#judge(this.#timeless, condition, skill).scope.read)].flatMap((key) =>
        this.#keptValue(key),
      );
    });
  }

  /** A rule comes from the last step that wrote any of the facts that it reads. */
  #linkOf(condition: Condition, skill: Skill | undefined): Link {
    if (isPlain(condition)) {
      const text = formatCondition(condition);
      return { condition: text, from: this.#suppliers.get(text), holds: this.#holds(condition) };
    }
    const timed = this.#judge(this.draft, condition, skill);
    const { scope, holds } = timed.holds || !this.#timeless ? timed : this.#judge(this.#timeless, condition, skill);
    const from = scope.read.reduce((last, key) => Math.max(last, this.#lastWriters.get(key) ?? -1), -1);
    for (const key of scope.read) this.#evaluated.add(key);
    return {
      condition: formatCondition(standalone(scope, condition)),
      from: holds ? from : undefined,
      holds: timed.holds,
    };
  }

  #link(conditions: readonly Condition[], skill?: Skill): Pick<PlanStep, "needs" | "atRisk"> {
    const links = requirementsOf(conditions).map((condition) => this.#linkOf(condition, skill));
    const distinct = [...new Map(links.map((link) => [link.condition, link])).values()];
    this.faults += links.filter(({ from }) => from === undefined).length;
    const needs = distinct.flatMap(({ condition, from }) => (from === undefined ? [] : { condition, from }));
    for (const { condition, from } of needs) this.#steps[from]?.supplies.push({ condition, to: this.#steps.length });
    return { needs, atRisk: distinct.flatMap(({ condition, holds }) => (holds ? [] : condition)) };
  }

  #noteInputsOf(skill: Skill): void {
    const scope = new Scope(this.#project, this.draft, stepOf(skill));
    const shifts = resolveEffects(scope, skill.postconditions).filter(({ op }) => op === "shift");
    for (const key of [...scope.read, ...shifts.map((shift) => shift.key)]) this.#evaluated.add(key);
  }

  /** A step that `isUnderWay` has passed its gate already. */
  take(intended: IntendedStep, isUnderWay = false): void {
    const { action, assumes, refreshes } = intended;
    const { skill } = action;
    const preconditions = isUnderWay ? [] : skill.preconditions;
    if (!isUnderWay && barOf(this.#project, this.draft, action)) this.faults++;
    const { needs, atRisk } = this.#link(preconditions, skill);
    this.intendedSteps.push(intended);
    this.#steps.push({
      ...namedAction(action),
      cost: costOf(skill),
      assumes: distinctTexts(assumes),
      refreshes: distinctTexts(refreshes),
      atRisk,
      needs,
      supplies: [],
    });
    if (this.#timeless) {
      this.#noteInputsOf(skill);
      perform(this.#project, this.#timeless, intended, { isInstant: true });
    }
    const written = new Set<string>();
    perform(this.#project, this.draft, intended, { wrote: (key) => written.add(key) });
    for (const key of written) {
      this.#lastWriters.set(key, this.#steps.length - 1);
      this.#review(key, this.#steps.length - 1);
    }
  }

  /** The steps so far, with all that they assume. */
  get steps(): PlanStep[] {
    return this.#steps;
  }

  /** Ends the walk at a goal. A look then claims to find only what something relies on. */
  arrive(goal: readonly Condition[]): Route {
    const steps = this.#steps;
    const { needs: goalNeeds, atRisk } = this.#link(goal);
    steps.forEach((step, index) => {
      const isReliedOn = (assumed: FactCondition): boolean =>
        this.#evaluated.has(assumed.key) ||
        step.supplies.some(({ condition }) => condition === formatCondition(assumed));
      step.assumes = distinctTexts(this.intendedSteps[index]?.assumes.filter(isReliedOn) ?? []);
    });
    const last = steps.at(-1);
    if (last) last.atRisk = [...new Set([...last.atRisk, ...atRisk])];
    const dependencies = [...steps.map(({ needs }) => needs), goalNeeds].flatMap((needs, to) =>
      needs.map(({ condition, from }) => ({ condition, from, to })),
    );
    // Rounded, so that 0.1 and 0.2 cost 0.3.
    const cost = Number(steps.reduce((sum, step) => sum + step.cost, 0).toPrecision(15));
    return { steps, cost, dependencies };
  }
}

/** The one-line requirements of these steps and a goal. */
export const needsOf = (intendedSteps: readonly IntendedStep[], goal: readonly Condition[]): FactCondition[] =>
  plainNeedsOf([...intendedSteps.flatMap(({ action }) => action.skill.preconditions), ...goal]);

/** A walk that has taken these steps, ready to arrive at `goal`. */
export function walkThrough(
  project: Project,
  world: World,
  intendedSteps: readonly IntendedStep[],
  goal: readonly Condition[],
): Walk {
  const walk = new Walk(project, world, intendedSteps, goal);
  for (const intended of intendedSteps) walk.take(intended);
  return walk;
}
