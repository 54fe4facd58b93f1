import {
  type Action,
  type Condition,
  costOf,
  type FactCondition,
  formatCondition,
  isPlainSkill,
  keysOf,
  leavesOf,
  matchesPattern,
  namedAction,
  type Project,
  requirementsOf,
  specOf,
} from "../model";
import {
  actionCost,
  advanceDraft,
  beliefOf,
  cloneRecord,
  cloneWorld,
  type FactRecord,
  judge,
  resolveEffects,
  Scope,
  truthOf,
  type World,
} from "../world";
import { Clocks } from "./clocks";
import { type IntendedStep, perform } from "./imagine";
import { guardKeysOf, machinesBehind } from "./machines";
import { isPlain, plainNeedsOf, standalone } from "./needs";
import type { PlanStep, Route } from "./plan";
import { knownValueOf, valueIs } from "./predicted-value";
import { barOf } from "./problem";
import { isTimedCondition } from "./timed";
import { groupByKey } from "./witness";

const distinctTexts = (conditions: readonly Condition[]): string[] =>
  conditions.length === 0 ? [] : [...new Set(conditions.map(formatCondition))];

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
  /** The same steps taken in no time but with the machines as they are, which tells a rule that has lapsed from a false one. A plain walk has none. */
  readonly #timeless: World | undefined;
  readonly #steps: PlanStep[] = [];
  /** The one-line conditions that may be needed, by key. */
  readonly #watched: ReadonlyMap<string, readonly FactCondition[]>;
  /** For each of those that held when its fact was last written: the step that wrote it, or -1. */
  readonly #suppliers = new Map<string, number>();
  readonly #lastWriters = new Map<string, number>();
  /** The facts whose exact value a rule or an effect has read. */
  readonly #evaluated = new Set<string>();
  /** The wait since the last step. */
  #wait: Pick<PlanStep, "waitMs" | "awaits"> = { waitMs: 0, awaits: [] };

  /** The steps and the goal are those that it will be asked about. */
  constructor(project: Project, world: World, ahead: readonly IntendedStep[], goal: readonly Condition[]) {
    this.#project = project;
    this.draft = cloneWorld(world);
    this.draft.plan = undefined;
    const needsNoEvaluation = goal.every(isPlain) && ahead.every(({ action }) => isPlainSkill(action.skill));
    this.#timeless = needsNoEvaluation ? undefined : cloneWorld(this.draft);
    this.#timeless?.machines.clear();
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

  #judge(world: World, condition: Condition, action: Action | undefined): { scope: Scope; holds: boolean } {
    const scope = new Scope(this.#project, world, action);
    return { scope, holds: judge(scope, condition).truth === "true" };
  }

  /** What a refresh must keep for these conditions: the one-line ones, and the facts behind a rule that has lapsed. */
  factsBehind(conditions: readonly Condition[], action: Action | undefined): FactCondition[] {
    const timeless = this.#timeless;
    if (!timeless) return plainNeedsOf(conditions);
    return requirementsOf(conditions).flatMap((condition) => {
      if (isPlain(condition)) return condition;
      if (this.#judge(this.draft, condition, action).holds) return [];
      return [...new Set(this.#judge(timeless, condition, action).scope.read)].flatMap((key) => this.#keptValue(key));
    });
  }

  /** A rule comes from the last step that wrote any of the facts that it reads. */
  #linkOf(condition: Condition, action: Action | undefined): Link {
    if (isPlain(condition)) {
      const text = formatCondition(condition);
      return { condition: text, from: this.#suppliers.get(text), holds: this.#holds(condition) };
    }
    const timed = this.#judge(this.draft, condition, action);
    const { scope, holds } = timed.holds || !this.#timeless ? timed : this.#judge(this.#timeless, condition, action);
    const comesWithTime =
      this.#timeless !== undefined &&
      this.#isTimed(condition, action) &&
      !this.#judge(this.#timeless, condition, action).holds;
    const from = comesWithTime
      ? this.#steps.length
      : scope.read.reduce((last, key) => Math.max(last, this.#lastWriters.get(key) ?? -1), -1);
    for (const key of scope.read) this.#evaluated.add(key);
    return {
      condition: formatCondition(standalone(scope, condition)),
      from: holds ? from : undefined,
      holds: timed.holds,
    };
  }

  #link(conditions: readonly Condition[], action?: Action): Pick<PlanStep, "needs" | "atRisk"> {
    const distinct = new Map<string, Link>();
    for (const requirement of requirementsOf(conditions)) {
      const link = this.#linkOf(requirement, action);
      if (link.from === undefined) this.faults++;
      distinct.set(link.condition, link);
    }
    const linked: Pick<PlanStep, "needs" | "atRisk"> = { needs: [], atRisk: [] };
    for (const { condition, from, holds } of distinct.values()) {
      if (!holds) linked.atRisk.push(condition);
      if (from === undefined) continue;
      linked.needs.push({ condition, from });
      this.#steps[from]?.supplies.push({ condition, to: this.#steps.length });
    }
    return linked;
  }

  #noteInputsOf(action: Action): void {
    const scope = new Scope(this.#project, this.draft, action);
    const shifts = resolveEffects(scope, action.skill.postconditions).filter(({ op }) => op === "shift");
    for (const key of [...scope.read, ...shifts.map((shift) => shift.key)]) this.#evaluated.add(key);
  }

  #isTimed(condition: Condition, action: Action | undefined): boolean {
    const situation = { project: this.#project, world: this.draft };
    return leavesOf([condition]).some((leaf) => isTimedCondition(situation, leaf, action?.skill.lets));
  }

  /** The timeless world, given the states that the machines have in another. */
  #timelessWith({ machines, facts }: World): World | undefined {
    if (!this.#timeless || machines.size === 0) return this.#timeless;
    const merged = new Map(this.#timeless.facts);
    for (const name of machines.keys()) merged.set(name, cloneRecord(facts.get(name) as FactRecord));
    return { ...this.#timeless, facts: merged };
  }

  /** Changes the draft. What that writes comes from the step at `index`. */
  #change(
    index: number,
    change: (wrote: (key: string) => void) => void,
    changeTimeless?: (world: World) => void,
  ): void {
    const written = new Set<string>();
    change((key) => written.add(key));
    if (this.#timeless) {
      Object.assign(this.#timeless, this.#timelessWith(this.draft));
      changeTimeless?.(this.#timeless);
    }
    for (const key of written) {
      this.#lastWriters.set(key, index);
      this.#review(key, index);
    }
  }

  #pass(waitMs: number, awaits: readonly string[]): void {
    if (waitMs <= 0) return;
    const { draft } = this;
    const before = new Map(draft.machines);
    this.#change(this.#steps.length, (wrote) => advanceDraft(this.#project, draft, draft.clock + waitMs, { wrote }));
    const moves = [...draft.machines].flatMap(([key, { path: value }]) =>
      before.get(key)?.path === value ? [] : formatCondition({ key, op: "==", value }),
    );
    this.#wait = {
      waitMs: this.#wait.waitMs + waitMs,
      awaits: [...new Set([...this.#wait.awaits, ...(awaits.length > 0 ? awaits : moves)])],
    };
  }

  /** Waits no longer than it takes for the conditions that time can bring about. If it cannot, it does not wait. */
  waitFor(conditions: readonly Condition[], action?: Action, lapses: readonly FactCondition[] = []): void {
    const project = this.#project;
    if (project.machines.length === 0 && !this.#timeless && lapses.length === 0) return;
    const awaited = requirementsOf(conditions).filter(
      (need) => machinesBehind(project, keysOf([need], action?.skill.lets)).length > 0 || this.#isTimed(need, action),
    );
    const unmetIn = (world: World): Condition[] => [
      ...awaited.filter((need) => {
        if (this.#judge(world, need, action).holds) return false;
        // A fact that lapses meanwhile is left to a refresh.
        const timeless = this.#timelessWith(world);
        return !timeless || !this.#judge(timeless, need, action).holds;
      }),
      ...lapses.filter(({ key }) => beliefOf(project, world, key).status === "known"),
    ];
    const unmet = unmetIn(this.draft);
    if (unmet.length === 0) return;
    const alone = (need: Condition): Condition => standalone(new Scope(project, this.draft, action), need);
    const clocks = new Clocks(project, [...awaited.map(alone), ...lapses]);
    const waitMs = clocks.waitUntil(this.draft, (later) => unmetIn(later).length === 0);
    this.#pass(waitMs ?? 0, distinctTexts(unmet.map(alone)));
  }

  /** Waits as long as a step must, counting what has been waited since the last one. */
  waitBefore({ action, assumes, waitMs = 0, awaits = [], outwaits }: IntendedStep): void {
    const lapses = outwaits ? this.#lapsesFor(assumes, action) : [];
    this.#pass(waitMs - this.#wait.waitMs, [...awaits, ...distinctTexts(lapses)]);
    this.waitFor(action.skill.preconditions, action, lapses);
  }

  /** The known facts that must lapse before a look can find what it hopes for. */
  #lapsesFor(hopes: readonly FactCondition[], { skill }: Action): FactCondition[] {
    const isKnownFalse = (hope: FactCondition): boolean =>
      truthOf(this.#project, this.draft, hope) === "false" && !skill.postconditions.some(({ key }) => key === hope.key);
    return hopes.filter(isKnownFalse).map(({ key }) => ({ key, op: "stale" }));
  }

  /** Takes a step that has had its wait. One that `isUnderWay` has passed its gate already. */
  take(intended: IntendedStep, isUnderWay = false): void {
    const project = this.#project;
    const { action, assumes, refreshes } = intended;
    if (!isUnderWay && barOf(project, this.draft, action)) this.faults++;
    const { needs, atRisk } = this.#link(isUnderWay ? [] : action.skill.preconditions, action);
    // A refresh has no gate to wait for, so it keeps the wait of the step that it serves.
    this.intendedSteps.push(refreshes.length > 0 ? { ...intended, ...this.#wait } : intended);
    const { skill, args } = namedAction(action);
    const step: PlanStep = {
      skill,
      cost: actionCost(project, this.draft, action) ?? costOf(action.skill),
      waitMs: this.#wait.waitMs,
      awaits: this.#wait.awaits,
      assumes: distinctTexts(assumes),
      refreshes: distinctTexts(refreshes),
      atRisk,
      needs,
      supplies: [],
    };
    if (args) step.args = args;
    this.#steps.push(step);
    this.#wait = { waitMs: 0, awaits: [] };
    if (this.#timeless) this.#noteInputsOf(action);
    this.#change(
      this.#steps.length - 1,
      (wrote) => perform(project, this.draft, intended, { wrote }),
      (timeless) => perform(project, timeless, intended, { isInstant: true }),
    );
  }

  /** The steps so far, with all that they assume. */
  get steps(): PlanStep[] {
    return this.#steps;
  }

  /** Ends the walk at a goal. A look then claims to find only what something relies on. */
  arrive(goal: readonly Condition[]): Route {
    const steps = this.#steps;
    this.waitFor(goal);
    const { needs: goalNeeds, atRisk } = this.#link(goal);
    const guarded = guardKeysOf(this.#project);
    steps.forEach((step, index) => {
      if (step.assumes.length === 0) return;
      const isReliedOn = (assumed: FactCondition): boolean =>
        this.#evaluated.has(assumed.key) ||
        guarded.some((pattern) => matchesPattern(pattern, assumed.key)) ||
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
    return { steps, cost, finalWaitMs: this.#wait.waitMs, finalAwaits: this.#wait.awaits, dependencies };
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
  for (const intended of intendedSteps) {
    walk.waitBefore(intended);
    walk.take(intended);
  }
  return walk;
}
