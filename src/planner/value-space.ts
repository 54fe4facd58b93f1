import {
  type Condition,
  doneKey,
  type Effect,
  familyOf,
  hasPlaceholder,
  isScratchKey,
  isShift,
  keysOf,
  leavesOf,
  matchesPattern,
  requirementsOf,
  runningKey,
  type Skill,
  specOf,
  stepOf,
  type Value,
} from "../model";
import { judge, resolveEffects, type Scope, SupposedScope } from "../world";
import { guessesFor, hintsIn } from "./guesses";
import { computesFrom, isComputed, isPlain, needsOutput } from "./needs";
import type { PlanLimit } from "./plan";
import { canReport, type PredictedValue, type Resolution } from "./predicted-value";
import type { Problem } from "./problem";
import { overlaps, type Relevance } from "./relevance";
import { isTimedCondition, isTimedEffect } from "./timed";

/** The values of the facts that one evaluation read. */
export type Case = ReadonlyMap<string, PredictedValue>;

/** What a skill with computed effects writes in one case. */
export interface Outcome {
  skill: Skill;
  given: Case;
  writes: ReadonlyMap<string, PredictedValue>;
}

/** What grounding knows of facts without evaluating anything. */
interface FactSource {
  /** When the search starts. */
  startOf(key: string): PredictedValue;
  /** What skills without computed effects leave it as. */
  constantsOf(key: string): PredictedValue[];
  isLookedAt(key: string): boolean;
  predict(skill: Skill, key: string, resolution: Resolution): PredictedValue | undefined;
}

/** The least that a plan must have spent, and the fewest run-once steps that it must have taken, to reach a value. */
interface Floor {
  price: number;
  onces: number;
}

/** One evaluation to make. `run` gives what to do with its result, should it have read nothing but `given`. */
interface Trial {
  skill: Skill | undefined;
  given: Case;
  run(scope: Scope, read: (key: string) => PredictedValue): (given: Case) => void;
}

interface Domain {
  values: Map<PredictedValue, Floor>;
  /** The evaluations that came to this fact, to be made again for each of its values. */
  waiting: Trial[];
  /** What a look may find. Empty until the fact can be unknown. */
  findings: readonly Value[];
}

const MOST_VALUES = 256;
const MOST_CASES = 20_000;
const MOST_STEPS = 5_000_000;
const FREE: Floor = { price: 0, onces: 0 };

/**
 * The values that the facts read by expressions, placeholders and shifts can reach, and what each of those comes to
 * in each case. An evaluation branches on a fact only when it reads it.
 */
export class ValueSpace {
  /** Why some plans are out of its sight, if any are. All of those cost at least `exactUpTo`. */
  limit: PlanLimit | undefined;
  exactUpTo = Number.POSITIVE_INFINITY;
  readonly outcomes: Outcome[] = [];
  readonly #problem: Problem;
  readonly #relevance: Relevance;
  readonly #source: FactSource;
  readonly #domains = new Map<string, Domain>();
  readonly #fixed = new Map<string, PredictedValue | undefined>();
  readonly #cases = new Map<Skill | undefined, Map<Condition, Case[]>>();
  readonly #trials: Trial[] = [];
  /** The keys and patterns that computed effects, or the effects beside them, write. */
  readonly #computed: readonly string[];
  /** What else the skills with computed effects change. A case that is not found takes these with it. */
  readonly #sideEffects: readonly string[];
  readonly #guessed: string[] = [];
  /** The conditions and effects that time alone may change. */
  readonly #timed = new Set<Condition | Effect>();
  readonly #mostOnces: number;
  #tried = 0;
  #steps = 0;

  constructor(problem: Problem, relevance: Relevance, source: FactSource) {
    this.#problem = problem;
    this.#relevance = relevance;
    this.#source = source;
    const { needs, effects } = relevance;
    this.#computed = [...new Set([...effects.values()].flat().map(({ key }) => familyOf(key)))];
    this.#sideEffects = [...effects.keys()].flatMap(({ name, observes }) => [
      doneKey(name),
      runningKey(name),
      ...observes,
    ]);
    this.#mostOnces = [...effects.keys()].filter(({ idempotent }) => !idempotent).length;
    for (const { condition, skill } of needs)
      for (const leaf of leavesOf([condition])) if (!isPlain(leaf)) this.#tryCondition(leaf, skill);
    for (const [skill, mattering] of effects) this.#tryEffects(skill, mattering);
    this.#explore();
  }

  /** The cases in which an expression, or a line with a placeholder, is true. */
  casesOf(leaf: Condition, skill: Skill | undefined): readonly Case[] {
    return this.#cases.get(skill)?.get(leaf) ?? [];
  }

  /** Undefined for a fact whose exact value nothing reads. */
  findingsOf(key: string): readonly Value[] | undefined {
    return this.#domains.get(key)?.findings;
  }

  /** Whether a fact, or a member of a family, may take values that were not found. */
  isOpen(key: string): boolean {
    return [this.#computed, this.#sideEffects, this.#guessed].some((keys) => keys.some((open) => overlaps(open, key)));
  }

  /** Whether an evaluation has asked for a fact. */
  hasRead(key: string): boolean {
    return this.#fixed.has(key);
  }

  /** Whether a condition may be true in cases that were not found, given that the facts `alsoOpen` may be anything. */
  isUndecided(leaf: Condition, skill: Skill | undefined, alsoOpen: readonly string[]): boolean {
    if (this.#tried < this.#trials.length || this.#timed.has(leaf)) return true;
    return keysOf([leaf], skill?.lets).some((key) => this.isOpen(key) || alsoOpen.some((open) => overlaps(open, key)));
  }

  #fallShort(limit: PlanLimit, price = 0): void {
    if (price >= this.exactUpTo) return;
    [this.limit, this.exactUpTo] = [limit, price];
  }

  #tryCondition(leaf: Condition, skill: Skill | undefined): void {
    const cases: Case[] = [];
    this.#cases.set(skill, (this.#cases.get(skill) ?? new Map()).set(leaf, cases));
    if (isTimedCondition(this.#problem, leaf, skill?.lets)) this.#timed.add(leaf);
    const run: Trial["run"] = (scope) => {
      const { truth } = judge(scope, leaf);
      return (given) => truth === "true" && cases.push(given);
    };
    this.#trials.push({ skill, given: new Map(), run });
  }

  #tryEffects(skill: Skill, mattering: readonly Effect[]): void {
    const { project } = this.#problem;
    for (const effect of mattering.filter(isComputed)) {
      if (isTimedEffect(this.#problem, effect, skill.lets)) this.#timed.add(effect);
      const key = familyOf(effect.key);
      const spec = specOf(project, key);
      if (hasPlaceholder(effect.key) && needsOutput(effect, skill.lets)) this.#fallShort({ kind: "reading", key });
      // A count that has never been written starts with the skill's confidence, and any other keeps its own.
      if (isShift(effect) && spec.kind === "flag" && !canReport(skill, spec)) this.#fallShort({ kind: "reading", key });
    }
    // Its reading may arrive before its effects or after them.
    for (const key of skill.observes) if (computesFrom(skill, key)) this.#fallShort({ kind: "reading", key });
    const run: Trial["run"] = (scope, before) => {
      const effects = resolveEffects(scope, mattering);
      const writes = new Map<string, PredictedValue>();
      for (const key of new Set(effects.map((effect) => effect.key))) {
        const value = this.#source.predict(skill, key, { effects, before });
        if (value !== undefined) writes.set(key, value);
      }
      return (given) => {
        if (!this.#mayRun(skill, given)) return;
        const outcome = { skill, given, writes };
        this.outcomes.push(outcome);
        this.#spread(outcome);
      };
    };
    this.#trials.push({ skill, given: new Map(), run });
  }

  /** Evaluates in a case. `missing` is the first fact read that can change and that the case has no value for. */
  #suppose<T>(
    skill: Skill | undefined,
    given: Case,
    run: (scope: Scope, read: (key: string) => PredictedValue) => T,
  ): { result: T; missing: string | undefined } {
    let missing: string | undefined;
    const read = (key: string): PredictedValue => {
      const value = given.has(key) ? given.get(key) : this.#fixedValueOf(key);
      if (value === undefined) missing ??= key;
      return value ?? null;
    };
    const scope = new SupposedScope(this.#problem.project, this.#problem.world, skill && stepOf(skill), read);
    const result = run(scope, read);
    this.#steps += scope.stepsTaken;
    return { result, missing };
  }

  /** False if the case alone closes the skill's gate. This is what bounds a counter. */
  #mayRun(skill: Skill, given: Case): boolean {
    return requirementsOf(skill.preconditions).every((need) => {
      const { result, missing } = this.#suppose(skill, given, (scope) => judge(scope, need).truth);
      return missing !== undefined || result === "true";
    });
  }

  /** Undefined for a fact that a plan may change. */
  #fixedValueOf(key: string): PredictedValue | undefined {
    if (isScratchKey(key)) return null;
    if (!this.#fixed.has(key)) {
      const start = this.#source.startOf(key);
      const mayChange =
        (start === null && this.#source.isLookedAt(key)) ||
        this.#source.constantsOf(key).some((value) => value !== start) ||
        this.#computed.some((pattern) => matchesPattern(pattern, key));
      this.#fixed.set(key, mayChange ? undefined : start);
    }
    return this.#fixed.get(key);
  }

  #domainOf(key: string): Domain {
    let domain = this.#domains.get(key);
    if (domain) return domain;
    domain = { values: new Map(), waiting: [], findings: [] };
    this.#domains.set(key, domain);
    for (const value of [this.#source.startOf(key), ...this.#source.constantsOf(key)])
      this.#reach(key, domain, value, FREE);
    return domain;
  }

  #branch(trial: Trial, key: string, value: PredictedValue): void {
    // One more than can be made, which shows that some were left out.
    if (this.#trials.length <= MOST_CASES) this.#trials.push({ ...trial, given: new Map(trial.given).set(key, value) });
  }

  /** True if the value is new, or cheaper than was thought. */
  #reach(key: string, domain: Domain, value: PredictedValue, { price, onces }: Floor): boolean {
    const held = domain.values.get(value);
    if (held && held.price <= price && held.onces <= onces) return false;
    domain.values.set(value, {
      price: Math.min(price, held?.price ?? price),
      onces: Math.min(onces, held?.onces ?? onces),
    });
    if (held) return true;
    for (const trial of domain.waiting) this.#branch(trial, key, value);
    if (value === null && this.#source.isLookedAt(key)) this.#look(key, domain);
    return true;
  }

  #look(key: string, domain: Domain): void {
    const { project, world } = this.#problem;
    const isAbout = ({ condition, skill }: Relevance["needs"][number]): boolean =>
      keysOf([condition], skill?.lets).some((read) => matchesPattern(read, key));
    const { needs } = this.#relevance;
    const hints = [...needs.filter(isAbout), ...needs].flatMap(({ condition, skill }) =>
      hintsIn(project, world, condition, skill?.lets),
    );
    domain.findings = guessesFor(project, world, key, hints);
    if (!specOf(project, key).values) this.#guessed.push(key);
    for (const value of domain.findings) this.#reach(key, domain, value, FREE);
  }

  /** Undefined if it would take more run-once steps than there are. */
  #floorOf({ skill, given }: Outcome): Floor | undefined {
    let { price, onces } = FREE;
    for (const [key, value] of given) {
      const floor = this.#domains.get(key)?.values.get(value) ?? FREE;
      [price, onces] = [Math.max(price, floor.price), Math.max(onces, floor.onces)];
    }
    if (!skill.idempotent) onces++;
    return onces > this.#mostOnces ? undefined : { price: price + this.#problem.priceOf(stepOf(skill)), onces };
  }

  /** Adds what an outcome writes to the facts that are read. True if that changed anything. */
  #spread(outcome: Outcome): boolean {
    const floor = this.#floorOf(outcome);
    let hasChanged = false;
    for (const [key, value] of outcome.writes) {
      const domain = this.#domains.get(key);
      if (!floor || !domain || (domain.values.size >= MOST_VALUES && !domain.values.has(value))) continue;
      hasChanged = this.#reach(key, domain, value, floor) || hasChanged;
    }
    return hasChanged;
  }

  #make(trial: Trial): void {
    const { result: keep, missing } = this.#suppose(trial.skill, trial.given, trial.run);
    if (missing === undefined) {
      keep(trial.given);
      return;
    }
    const { values, waiting } = this.#domainOf(missing);
    waiting.push(trial);
    for (const value of values.keys()) this.#branch(trial, missing, value);
  }

  #explore(): void {
    const trials = this.#trials;
    do {
      while (this.#tried < Math.min(trials.length, MOST_CASES) && this.#steps < MOST_STEPS)
        this.#make(trials[this.#tried++] as Trial);
    } while (this.outcomes.filter((outcome) => this.#spread(outcome)).length > 0);
    if (this.#tried < trials.length) this.#fallShort({ kind: "cases" });
    for (const key of this.#guessed)
      this.#fallShort({ kind: "reading", key }, this.#domains.get(key)?.values.get(null)?.price);
    if (this.#timed.size > 0) this.#fallShort({ kind: "time" });
    for (const outcome of this.outcomes) {
      const floor = this.#floorOf(outcome);
      for (const [key, value] of outcome.writes) {
        if (floor && this.#domains.get(key)?.values.has(value) === false)
          this.#fallShort({ kind: "values", key, most: MOST_VALUES }, floor.price);
      }
    }
  }
}
