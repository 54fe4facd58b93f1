import {
  type Action,
  actionKey,
  addTo,
  costExpressionOf,
  doneKey,
  type Expression,
  type FactSpec,
  familyOf,
  isDoneKey,
  readsOfExpression,
  runningKey,
  type Skill,
  specOf,
  type Value,
} from "../../model";
import { beliefOf, resolveEffects, Scope } from "../../world";
import { KeySet } from "../key-set";
import { isPlain } from "../needs";
import { knownValueOf, type PredictedValue, predictValue, type Resolution } from "../predicted-value";
import type { Problem } from "../problem";
import { type Relevance, relevanceOf } from "../relevance";
import { type ActionIndex, actionIndexOf, isConstant, looksOf } from "./action-index";
import { type Part, ValueSpace } from "./value-space";

export interface Fact {
  key: string;
  spec: FactSpec;
  writers: readonly Skill[];
  observers: readonly Skill[];
  /** Of each of the writers. */
  predictions: (PredictedValue | undefined)[] | undefined;
  /** Remembers which atoms a value makes true. */
  metBy: Map<PredictedValue, number[]> | undefined;
  /** One for each distinct condition on the fact that matters. */
  atoms: number[];
  /** Those of `atoms` that stand for a condition as written, and those that hold for just one value. */
  tests: number[];
  exactAtoms: Map<Value, number> | undefined;
  /** Atoms: the fact is not known; it has been looked at since it was last written. */
  sensing: { unsure: number; looked: number } | undefined;
  /** The atoms of rules that read it. A write deletes them, and a free move finds again those that still hold. */
  readers: Set<number> | undefined;
}

const NO_SKILLS: readonly Skill[] = [];
const NO_EFFECTS: Resolution = { effects: [], before: () => null };

/** The facts of a problem: who writes or observes each, and the values that it starts with and can be left with. */
export class Facts {
  /** Those that have been asked about. */
  readonly byKey = new Map<string, Fact>();
  /** Set, with `space` and `actions`, only when something has to be evaluated. */
  readonly relevance: Relevance | undefined;
  readonly space: ValueSpace | undefined;
  /** By each action's own skill. */
  readonly actions = new Map<Skill, Action>();
  /** The skills that have each part. */
  readonly users = new Map<Part, Skill[]>();
  readonly running = new Set<Skill>();
  hasTimedCost = false;
  /** Made when a `done:` fact is first read. */
  byDoneKey: Map<string, Skill[]> | undefined;
  readonly #problem: Problem;
  readonly #index: ActionIndex;
  /** By `running:` key: the skills of the actions that are under way, which clear it. */
  readonly #byRunningKey = new Map<string, Skill[]>();
  readonly #varies = new Map<Expression, boolean>();
  readonly #forced: Resolution | undefined;

  constructor(problem: Problem) {
    this.#problem = problem;
    const { project, world, goal, actions, first, goalOwner } = problem;
    this.#index = actionIndexOf(problem);
    for (const action of world.running.size > 0 ? actions : []) {
      if (!world.running.has(actionKey(action))) continue;
      this.running.add(action.skill);
      addTo(this.#byRunningKey, runningKey(action.skill.name), action.skill);
    }
    const hasVaryingCost = (skill: Skill): boolean => this.hasVaryingCost(skill);
    const areFixed = this.#index.isConstant && !this.#index.withComputedCost.some(hasVaryingCost);
    if (goal.every(isPlain) && areFixed && (!first || (isConstant(first) && !hasVaryingCost(first.skill)))) return;
    for (const action of [...actions, first, goalOwner]) if (action) this.actions.set(action.skill, action);
    this.#forced = first && {
      effects: resolveEffects(new Scope(project, world, first), first.skill.postconditions),
      before: (key) => knownValueOf(project, world, key),
    };
    const skills = actions.map(({ skill }) => skill);
    this.relevance = relevanceOf({ skills, goal, goalOwner: goalOwner?.skill, hasVaryingCost });
    this.space = new ValueSpace(problem, this.relevance, {
      startOf: (key) => this.startOf(this.factOf(key)),
      constantsOf: (key) => this.predictionsOf(this.factOf(key)).filter((value) => value !== undefined),
      isLookedAt: (key) => this.isLookedAt(this.factOf(key)),
      actionOf: (skill) => this.actions.get(skill) as Action,
      hasVaryingCost,
      predict: (skill, key, resolution) => this.predict(skill, this.factOf(key), resolution),
    });
    for (const [skill, { core, shifts }] of this.space.parts)
      for (const part of [core, ...shifts]) addTo(this.users, part, skill);
  }

  get hasComputedCost(): boolean {
    return this.#index.withComputedCost.length > 0;
  }

  /** Whether its cost reads a fact that a plan may change. */
  hasVaryingCost(skill: Skill): boolean {
    const cost = costExpressionOf(skill);
    if (!cost) return false;
    if (!this.#varies.has(cost)) {
      const { keys, variables } = readsOfExpression(cost, skill.lets);
      const touched = [this.#index.writers, this.#index.observers, this.#byRunningKey].flatMap((byKey) => [
        ...byKey.keys(),
      ]);
      const { first } = this.#problem;
      const forced = first ? [...first.skill.postconditions.map(({ key }) => key), ...first.skill.observes] : [];
      const changing = new KeySet([...touched, ...forced, "done:*"].map(familyOf));
      this.#varies.set(
        cost,
        keys.some((key) => changing.overlaps(key)),
      );
      if (variables.has("now")) this.hasTimedCost = true;
    }
    return this.#varies.get(cost) === true;
  }

  factOf(key: string): Fact {
    let fact = this.byKey.get(key);
    if (fact) return fact;
    const builtIn = isDoneKey(key) ? this.#skillsDoneAt(key) : this.#byRunningKey.get(key);
    const writers = this.#index.writers.get(key) ?? NO_SKILLS;
    fact = {
      key,
      spec: specOf(this.#problem.project, key),
      writers: builtIn ? [...builtIn, ...writers] : writers,
      observers: this.#index.observers.get(key) ?? NO_SKILLS,
      predictions: undefined,
      metBy: undefined,
      atoms: [],
      tests: [],
      exactAtoms: undefined,
      sensing: undefined,
      readers: undefined,
    };
    this.byKey.set(key, fact);
    return fact;
  }

  #skillsDoneAt(key: string): Skill[] {
    if (!this.byDoneKey) {
      this.byDoneKey = new Map();
      for (const { skill } of this.#problem.actions) addTo(this.byDoneKey, doneKey(skill.name), skill);
    }
    return this.byDoneKey.get(key) ?? [];
  }

  predict(skill: Skill, { key, spec, writers }: Fact, given?: Resolution): PredictedValue | undefined {
    const { project, world, first } = this.#problem;
    if (skill.parameters.length > 0 && this.running.has(skill) && key === runningKey(skill.name)) return false;
    // What a skill with computed effects writes is in its outcomes.
    const resolution = given ?? (this.relevance?.effects.has(skill) ? NO_EFFECTS : undefined);
    if (spec.fusion !== "filter") return predictValue(world, skill, key, spec, undefined, resolution);
    // Today's belief is a floor only if nothing else in a plan can move it, not even time.
    const isSteady =
      writers.every((writer) => writer === skill) && (first?.skill ?? skill) === skill && spec.halfLifeMs === undefined;
    const { distribution, expiresAt } = beliefOf(project, world, key);
    const values = spec.values ?? [];
    const even = 1 / values.length;
    const ceiling = Number.isFinite(expiresAt) ? even : 1;
    const priorOf = (value: Value): number => Math.min(distribution?.[values.indexOf(value)] ?? even, ceiling);
    return predictValue(world, skill, key, spec, isSteady ? priorOf : undefined, resolution);
  }

  predictionsOf(fact: Fact): (PredictedValue | undefined)[] {
    fact.predictions ??= fact.writers.map((skill) => this.predict(skill, fact));
    return fact.predictions;
  }

  predictFirst(fact: Fact): PredictedValue | undefined {
    return this.#problem.first && this.predict(this.#problem.first.skill, fact, this.#forced);
  }

  startOf(fact: Fact): PredictedValue {
    const forced = this.predictFirst(fact);
    return forced === undefined ? knownValueOf(this.#problem.project, this.#problem.world, fact.key) : forced;
  }

  hasLooked({ key }: Fact): boolean {
    const { project, first } = this.#problem;
    return first !== undefined && looksOf(project, first.skill).includes(key);
  }

  isLookedAt(fact: Fact): boolean {
    return fact.spec.kind !== "machine" && (fact.observers.length > 0 || this.hasLooked(fact));
  }
}
