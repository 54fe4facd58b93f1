import {
  type Action,
  asNumber,
  type Condition,
  costExpressionOf,
  doneKey,
  type Effect,
  familyOf,
  hasPlaceholder,
  isScratchKey,
  isShift,
  keysOf,
  leavesOf,
  matchesPattern,
  readsOfEffects,
  readsOfExpression,
  requirementsOf,
  runningKey,
  type Skill,
  specOf,
  type Value,
} from "../../model";
import { costIn, judge, resolveEffects, type Scope, SupposedScope } from "../../world";
import { guessesFor, hintsIn } from "../guesses";
import { KeySet, overlaps } from "../key-set";
import { computesFrom, isComputed, isPlain, needsOutput, observedKeysOf } from "../needs";
import type { PlanLimit } from "../plan";
import { canReport, meets, type PredictedValue, type Resolution } from "../predicted-value";
import type { Problem } from "../problem";
import type { Relevance } from "../relevance";
import { isTimedCondition, isTimedEffect } from "../timed";

/** The values of the facts that one evaluation read. */
export type Case = ReadonlyMap<string, PredictedValue>;

/** What some of an action's effects write in one case. */
export interface Outcome {
  part: Part;
  given: Case;
  writes: ReadonlyMap<string, PredictedValue>;
  /** Set if the action's cost varies. NaN where it is unknown. */
  cost: number | undefined;
}

/** Effects that are worked out together. A shift that stands alone is shared by the actions of a skill that have it. */
export interface Part {
  skill: Skill;
  effects: readonly Effect[];
  /** The least that an action with it costs. */
  price: number;
  outcomes: Outcome[];
}

/** What grounding knows of facts without evaluating anything. */
interface FactSource {
  /** When the search starts. */
  startOf(key: string): PredictedValue;
  /** What skills without computed effects leave it as. */
  constantsOf(key: string): PredictedValue[];
  isLookedAt(key: string): boolean;
  actionOf(skill: Skill): Action;
  hasVaryingCost(skill: Skill): boolean;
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
  /** The values for which some evaluations were left out. */
  neglected: Set<PredictedValue>;
  /** The numbers in the conditions on it that do not hold at the start. */
  marks?: readonly number[];
  /** What a look may find. Empty until the fact can be unknown. */
  findings: readonly Value[];
}

/** Of one fact. A counter may take more on its way to a number that a condition names. */
const MOST_VALUES = { ordinarily: 256, onTheWay: 2048 };
const MOST_CASES = 20_000;
const MOST_STEPS = 5_000_000;
const NO_FACTS: Case = new Map();
const FREE: Floor = { price: 0, onces: 0 };

/**
 * The values that the facts read by expressions, placeholders and shifts can reach, and what each of those comes to
 * in each case. An evaluation branches on a fact only when it reads it.
 */
export class ValueSpace {
  /** Why some plans are out of its sight, if any are. All of those cost at least `exactUpTo`. */
  limit: PlanLimit | undefined;
  exactUpTo = Number.POSITIVE_INFINITY;
  /** The outcomes that write a value for which there was no room. Undefined if anything else hides plans too. */
  overflows: Outcome[] | undefined = [];
  /** Of each action with computed effects or a varying cost, unless it can never run. */
  readonly parts = new Map<Skill, { core: Part; shifts: Part[] }>();
  readonly #outcomes: Outcome[] = [];
  readonly #shifts = new Map<string, Part>();
  readonly #problem: Problem;
  readonly #relevance: Relevance;
  readonly #source: FactSource;
  readonly #domains = new Map<string, Domain>();
  readonly #fixed = new Map<string, PredictedValue | undefined>();
  readonly #cases = new Map<Skill | undefined, Map<Condition, Case[]>>();
  readonly #trials: Trial[] = [];
  /** The keys and patterns that computed effects, or the effects beside them, write. */
  readonly #computed: KeySet;
  /** What else the skills with computed effects change. A case that is not found takes these with it. */
  readonly #sideEffects: KeySet;
  readonly #guessed: string[] = [];
  /** The conditions and effects that time alone may change. */
  readonly #timed = new Set<Condition | Effect>();
  readonly #mostOnces: number;
  /** `MOST_CASES` beyond the first evaluation of each clause. */
  readonly #mostTrials: number;
  #tried = 0;
  #steps = 0;
  #isCutShort = false;

  constructor(problem: Problem, relevance: Relevance, source: FactSource) {
    this.#problem = problem;
    this.#relevance = relevance;
    this.#source = source;
    const { needs, effects } = relevance;
    this.#computed = new KeySet([...effects.values()].flat().map(({ key }) => familyOf(key)));
    this.#sideEffects = new KeySet(
      [...effects.keys()].flatMap(({ name, observes }) => [doneKey(name), runningKey(name), ...observes]),
    );
    this.#mostOnces = [...effects.keys()].filter(({ idempotent }) => !idempotent).length;
    for (const { condition, skill } of needs)
      for (const leaf of leavesOf([condition])) if (!isPlain(leaf)) this.#tryCondition(leaf, skill);
    for (const [skill, mattering] of effects) this.#split(skill, mattering);
    this.#mostTrials = this.#trials.length + MOST_CASES;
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
    return (
      this.#computed.overlaps(key) ||
      this.#sideEffects.overlaps(key) ||
      this.#guessed.some((open) => overlaps(open, key))
    );
  }

  /** Whether an evaluation has asked for a fact. */
  hasRead(key: string): boolean {
    return this.#fixed.has(key);
  }

  /** Whether a condition may be true in cases that were not found, given that the facts `alsoOpen` may be anything. */
  isUndecided(leaf: Condition, skill: Skill | undefined, alsoOpen: readonly string[]): boolean {
    if (this.#isCutShort || this.#timed.has(leaf)) return true;
    return keysOf([leaf], skill?.lets).some((key) => this.isOpen(key) || alsoOpen.some((open) => overlaps(open, key)));
  }

  #fallShort(limit: PlanLimit, price = 0): void {
    if (limit.kind !== "values") this.overflows = undefined;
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
    this.#trials.push({ skill, given: NO_FACTS, run });
  }

  #noteLimitsOf(skill: Skill, mattering: readonly Effect[]): void {
    const { project } = this.#problem;
    for (const effect of mattering.filter(isComputed)) {
      if (isTimedEffect(this.#problem, effect, skill.lets)) {
        this.#timed.add(effect);
        this.#fallShort({ kind: "time" });
      }
      const key = familyOf(effect.key);
      const spec = specOf(project, key);
      if (hasPlaceholder(effect.key) && needsOutput(effect, skill.lets)) this.#fallShort({ kind: "reading", key });
      // A count that has never been written starts with the skill's confidence, and any other keeps its own.
      if (isShift(effect) && spec.kind === "flag" && !canReport(skill, spec)) this.#fallShort({ kind: "reading", key });
    }
    // Its reading may arrive before its effects or after them.
    for (const key of skill.observes) if (computesFrom(skill, key)) this.#fallShort({ kind: "reading", key });
  }

  /** An effect as a shift by a fixed amount, if it is one and nothing else in its skill has to do with that fact's exact value. */
  #loneShiftOf(skill: Skill, effect: Effect, mattering: readonly Effect[]): Effect | undefined {
    const { key } = effect;
    if (!isShift(effect) || hasPlaceholder(key) || needsOutput(effect, skill.lets) || this.#timed.has(effect))
      return undefined;
    const cost = costExpressionOf(skill);
    const others = [
      ...mattering.flatMap((other) => (other === effect ? [] : familyOf(other.key))),
      ...observedKeysOf(skill),
      ...keysOf(
        requirementsOf(skill.preconditions).filter((need) => !isPlain(need)),
        skill.lets,
      ),
      ...readsOfEffects(mattering, skill.lets).keys,
      ...(cost ? readsOfExpression(cost, skill.lets).keys : []),
    ];
    if (others.some((other) => overlaps(other, key))) return undefined;
    const { result, missing } = this.#suppose(skill, NO_FACTS, (scope) => resolveEffects(scope, [effect])[0]);
    return missing === undefined && result?.op === "shift" ? result : undefined;
  }

  #split(skill: Skill, mattering: readonly Effect[]): void {
    const { priceOf } = this.#problem;
    const action = this.#source.actionOf(skill);
    const isRepriced = this.#source.hasVaryingCost(skill);
    const price = priceOf(action, isRepriced ? 0 : undefined);
    this.#noteLimitsOf(skill, mattering);
    // What waiting may open is not closed.
    const gate = requirementsOf(skill.preconditions).filter(
      (need) => !leavesOf([need]).some((leaf) => this.#timed.has(leaf)),
    );
    if (!this.#mayRun(skill, gate, NO_FACTS)) return;
    const rest: Effect[] = [];
    const shifts: Part[] = [];
    for (const effect of mattering) {
      const shift = this.#loneShiftOf(skill, effect, mattering);
      if (!shift) {
        rest.push(effect);
        continue;
      }
      const bounds = gate.filter((need) => isPlain(need) && need.key === shift.key);
      const identity = JSON.stringify([skill.name, skill.idempotent, shift, bounds]);
      const part = this.#shifts.get(identity) ?? this.#tryEffects(skill, [shift], bounds, price, false);
      this.#shifts.set(identity, part);
      part.price = Math.min(part.price, price);
      shifts.push(part);
    }
    this.parts.set(skill, { core: this.#tryEffects(skill, rest, gate, price, isRepriced), shifts });
  }

  #tryEffects(
    skill: Skill,
    written: readonly Effect[],
    gate: readonly Condition[],
    price: number,
    isRepriced: boolean,
  ): Part {
    const part: Part = { skill, effects: written, price, outcomes: [] };
    const run: Trial["run"] = (scope, before) => {
      const cost = isRepriced ? (costIn(scope) ?? Number.NaN) : undefined;
      const effects = resolveEffects(scope, written);
      const writes = new Map<string, PredictedValue>();
      for (const key of new Set(effects.map((effect) => effect.key))) {
        const value = this.#source.predict(skill, key, { effects, before });
        if (value !== undefined) writes.set(key, value);
      }
      return (given) => {
        if (given.size > 0 && !this.#mayRun(skill, gate, given)) return;
        const outcome = { part, given, writes, cost };
        part.outcomes.push(outcome);
        this.#outcomes.push(outcome);
        this.#spread(outcome);
      };
    };
    this.#trials.push({ skill, given: NO_FACTS, run });
    return part;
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
    const scope = new SupposedScope(
      this.#problem.project,
      this.#problem.world,
      skill && this.#source.actionOf(skill),
      read,
    );
    const result = run(scope, read);
    this.#steps += scope.stepsTaken;
    return { result, missing };
  }

  /** False if the case alone closes the skill's gate. This is what bounds a counter. */
  #mayRun(skill: Skill, gate: readonly Condition[], given: Case): boolean {
    return gate.every((need) => {
      if (isPlain(need)) {
        const value = given.has(need.key) ? given.get(need.key) : this.#fixedValueOf(need.key);
        return value === undefined || meets(need, value, specOf(this.#problem.project, need.key));
      }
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
        this.#computed.overlaps(key);
      this.#fixed.set(key, mayChange ? undefined : start);
    }
    return this.#fixed.get(key);
  }

  #domainOf(key: string): Domain {
    let domain = this.#domains.get(key);
    if (domain) return domain;
    domain = { values: new Map(), waiting: [], neglected: new Set(), findings: [] };
    this.#domains.set(key, domain);
    for (const value of [this.#source.startOf(key), ...this.#source.constantsOf(key)])
      this.#reach(key, domain, value, FREE);
    return domain;
  }

  #branch(trial: Trial, key: string, value: PredictedValue): void {
    if (this.#trials.length >= this.#mostTrials) this.#domains.get(key)?.neglected.add(value);
    else this.#trials.push({ ...trial, given: new Map(trial.given).set(key, value) });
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

  #floorOfCase(given: Case): Floor {
    let { price, onces } = FREE;
    for (const [key, value] of given) {
      const floor = this.#domains.get(key)?.values.get(value) ?? FREE;
      [price, onces] = [Math.max(price, floor.price), Math.max(onces, floor.onces)];
    }
    return { price, onces };
  }

  /** Undefined if it would take more run-once steps than there are. */
  #floorOf({ part, given, cost }: Outcome): Floor | undefined {
    const before = this.#floorOfCase(given);
    const onces = before.onces + (part.skill.idempotent ? 0 : 1);
    const price = cost === undefined ? part.price : this.#problem.priceOf(this.#source.actionOf(part.skill), cost) || 0;
    return onces > this.#mostOnces ? undefined : { price: before.price + price, onces };
  }

  #hasRoom(key: string, domain: Domain, { given, writes }: Outcome): boolean {
    const [from, to] = [given.get(key), writes.get(key) ?? null];
    if (domain.values.size < MOST_VALUES.ordinarily || domain.values.has(to)) return true;
    if (domain.values.size >= MOST_VALUES.onTheWay || typeof from !== "number" || typeof to !== "number") return false;
    const start = this.#source.startOf(key);
    domain.marks ??= this.#relevance.needs.flatMap(({ condition }) =>
      isPlain(condition) &&
      condition.key === key &&
      "value" in condition &&
      !meets(condition, start, specOf(this.#problem.project, key))
        ? (asNumber(condition.value) ?? [])
        : [],
    );
    return domain.marks.some((mark) =>
      to > from ? Number(start) <= from && from <= mark : mark <= from && from <= Number(start),
    );
  }

  /** Adds what an outcome writes to the facts that are read. True if that changed anything. */
  #spread(outcome: Outcome): boolean {
    const floor = this.#floorOf(outcome);
    let hasChanged = false;
    for (const [key, value] of outcome.writes) {
      const domain = this.#domains.get(key);
      if (!floor || !domain || !this.#hasRoom(key, domain, outcome)) continue;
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
      while (this.#tried < trials.length && this.#steps < MOST_STEPS) this.#make(trials[this.#tried++] as Trial);
    } while (this.#outcomes.filter((outcome) => this.#spread(outcome)).length > 0);
    const untried = [
      ...trials.slice(this.#tried).map(({ given }) => this.#floorOfCase(given)),
      ...[...this.#domains.values()].flatMap(({ values, neglected }) =>
        [...neglected].map((value) => values.get(value)),
      ),
    ];
    this.#isCutShort = untried.length > 0;
    for (const floor of untried) this.#fallShort({ kind: "cases" }, floor?.price);
    for (const key of this.#guessed)
      this.#fallShort({ kind: "reading", key }, this.#domains.get(key)?.values.get(null)?.price);
    for (const outcome of this.#outcomes) {
      const floor = this.#floorOf(outcome);
      for (const [key, value] of outcome.writes) {
        if (!floor || this.#domains.get(key)?.values.has(value) !== false) continue;
        this.overflows?.push(outcome);
        this.#fallShort({ kind: "values", key, most: this.#domains.get(key)?.values.size ?? 0 }, floor.price);
      }
    }
  }
}
