import {
  type Action,
  actionKey,
  addTo,
  admitLiteral,
  type Condition,
  costExpressionOf,
  doneKey,
  type Effect,
  type Expression,
  type FactCondition,
  type FactSpec,
  familyOf,
  isDoneKey,
  mayWrite,
  readsOfExpression,
  requirementsOf,
  runningKey,
  type Skill,
  specOf,
  type Value,
} from "../model";
import { actionCost, beliefOf, resolveEffects, Scope, truthOf } from "../world";
import { DeferredShifts } from "./deferred-shifts";
import type { GroundTask, Move } from "./ground-task";
import { KeySet } from "./key-set";
import { isComputed, isPlain, observedKeysOf, plainNeedsOf, standalone } from "./needs";
import type { PlanLimit } from "./plan";
import {
  canReport,
  knownValueOf,
  meets,
  type PredictedValue,
  predictValue,
  type Resolution,
  valueIs,
} from "./predicted-value";
import type { Problem } from "./problem";
import { type Relevance, relevanceOf } from "./relevance";
import { relaxedReach } from "./search/simplify";
import type { Operator } from "./search/task";
import { withoutUnpriced } from "./unpriced";
import { type Case, type Outcome, type Part, ValueSpace } from "./value-space";
import { sampleValues } from "./witness";

interface Fact {
  key: string;
  spec: FactSpec;
  writers: Skill[];
  observers: Skill[];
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

/** A rule's atom, with the sets of atoms that each make it true. */
interface RuleAtom {
  atom: number;
  ways: number[][];
  facts: Set<Fact>;
  condition: Condition;
  skill: Skill | undefined;
}

/** How many operators an action with shifts may have, and all such actions together. */
const MOST_COMBINATIONS = { each: 1000, inAll: 10_000 };
const NO_OUTCOMES: readonly Outcome[] = [];
const NO_EFFECTS: Resolution = { effects: [], before: () => null };

const unknownRuleOf = (key: string): Condition => ({
  op: "rule",
  name: `${key} is unknown`,
  expression: { source: `!known(${JSON.stringify(key)})`, names: [], facts: [] },
});

const sameTest = (a: FactCondition, b: FactCondition): boolean =>
  a.op === b.op && (!("value" in a) || ("value" in b && a.value === b.value));

/** Builds the task of a problem. It works back from the goal, so skills that cannot matter cost one visit. */
class Grounding {
  readonly #problem: Problem;
  readonly #facts = new Map<string, Fact>();
  readonly #conditions: (Condition | undefined)[] = [];
  /** By atom: the fact that it is about. A rule's atom has none. */
  readonly #subjects: (Fact | undefined)[] = [];
  /** The atoms that hold for just one value, where `==` would also take 5 for "5". */
  readonly #exact = new Map<number, Value>();
  readonly #rules = new Map<number, RuleAtom>();
  readonly #relevance: Relevance | undefined;
  readonly #space: ValueSpace | undefined;
  /** By each action's own skill. Filled only when something has to be evaluated. */
  readonly #actions = new Map<Skill, Action>();
  readonly #running = new Set<Skill>();
  readonly #varies = new Map<Expression, boolean>();
  #hasTimedCost = false;
  readonly #users = new Map<Part, Skill[]>();
  readonly #includedParts = new Set<Part>();
  readonly #deferred = new DeferredShifts((holds) => this.#newAtom(undefined, undefined, holds));
  /** By key: the values that each part's outcomes give it, until the part's actions have been included. */
  readonly #computedValues = new Map<string, Map<Part, Set<PredictedValue>>>();
  readonly #forced: Resolution | undefined;
  readonly #initial = new Set<number>();
  readonly #needs = new Map<Skill, number[]>();
  #byDoneKey: Map<string, Skill[]> | undefined;

  constructor(problem: Problem) {
    this.#problem = problem;
    const { project, world, goal, actions, first, goalOwner } = problem;
    for (const action of actions) this.#index(action);
    const hasVaryingCost = (skill: Skill): boolean => this.#hasVaryingCost(skill);
    const isFixed = ({ skill }: Action): boolean =>
      skill.preconditions.every(isPlain) && !skill.postconditions.some(isComputed) && !hasVaryingCost(skill);
    if (goal.every(isPlain) && actions.every(isFixed) && (!first || isFixed(first))) return;
    for (const action of [...actions, first, goalOwner]) if (action) this.#actions.set(action.skill, action);
    this.#forced = first && {
      effects: resolveEffects(new Scope(project, world, first), first.skill.postconditions),
      before: (key) => knownValueOf(project, world, key),
    };
    const skills = actions.map(({ skill }) => skill);
    this.#relevance = relevanceOf({ skills, goal, goalOwner: goalOwner?.skill, hasVaryingCost });
    this.#space = new ValueSpace(problem, this.#relevance, {
      startOf: (key) => this.#startOf(this.#factOf(key)),
      constantsOf: (key) => this.#predictionsOf(this.#factOf(key)).filter((value) => value !== undefined),
      isLookedAt: (key) => this.#isLookedAt(this.#factOf(key)),
      actionOf: (skill) => this.#actions.get(skill) as Action,
      hasVaryingCost,
      predict: (skill, key, resolution) => this.#predict(skill, this.#factOf(key), resolution),
    });
    for (const [skill, { core, shifts }] of this.#space.parts)
      for (const part of [core, ...shifts]) addTo(this.#users, part, skill);
    for (const part of this.#users.keys()) {
      for (const [key, value] of part.outcomes.flatMap(({ writes }) => [...writes])) {
        const byPart = this.#computedValues.get(key) ?? new Map<Part, Set<PredictedValue>>();
        byPart.set(part, (byPart.get(part) ?? new Set<PredictedValue>()).add(value));
        this.#computedValues.set(key, byPart);
      }
    }
  }

  /** Whether its cost reads a fact that a plan may change. */
  #hasVaryingCost(skill: Skill): boolean {
    const cost = costExpressionOf(skill);
    if (!cost) return false;
    if (!this.#varies.has(cost)) {
      const { keys, variables } = readsOfExpression(cost, skill.lets);
      const touched = [...this.#facts.values()].filter(
        ({ writers, observers }) => writers.length + observers.length > 0,
      );
      const { first } = this.#problem;
      const forced = first ? [...first.skill.postconditions.map(({ key }) => key), ...first.skill.observes] : [];
      const changing = new KeySet([...touched.map(({ key }) => key), ...forced, "done:*"].map(familyOf));
      this.#varies.set(
        cost,
        keys.some((key) => changing.overlaps(key)),
      );
      if (variables.has("now")) this.#hasTimedCost = true;
    }
    return this.#varies.get(cost) === true;
  }

  #looksOf(skill: Skill): readonly string[] {
    const keys = observedKeysOf(skill);
    if (keys === skill.observes) return keys;
    return keys.filter((key) => skill.observes.includes(key) || canReport(skill, specOf(this.#problem.project, key)));
  }

  #index(action: Action): void {
    const { skill } = action;
    const { running } = this.#problem.world;
    const { postconditions, name } = skill;
    const observes = this.#looksOf(skill);
    for (let index = 0; index < postconditions.length; index++) {
      this.#factOf((postconditions[index] as Effect).key).writers.push(skill);
    }
    if (observes.length > 0) for (const key of observes) this.#factOf(key).observers.push(skill);
    if (running.size === 0 || !running.has(actionKey(action))) return;
    this.#running.add(skill);
    this.#factOf(runningKey(name)).writers.push(skill);
  }

  #factOf(key: string): Fact {
    let fact = this.#facts.get(key);
    if (fact) return fact;
    const writers = isDoneKey(key) ? this.#skillsDoneAt(key) : [];
    fact = {
      key,
      spec: specOf(this.#problem.project, key),
      writers,
      observers: [],
      predictions: undefined,
      metBy: undefined,
      atoms: [],
      tests: [],
      exactAtoms: undefined,
      sensing: undefined,
      readers: undefined,
    };
    this.#facts.set(key, fact);
    return fact;
  }

  #skillsDoneAt(key: string): Skill[] {
    if (!this.#byDoneKey) {
      this.#byDoneKey = new Map();
      for (const { skill } of this.#problem.actions) addTo(this.#byDoneKey, doneKey(skill.name), skill);
    }
    return this.#byDoneKey.get(key) ?? [];
  }

  #predict(skill: Skill, { key, spec, writers }: Fact, given?: Resolution): PredictedValue | undefined {
    const { project, world, first } = this.#problem;
    if (skill.parameters.length > 0 && this.#running.has(skill) && key === runningKey(skill.name)) return false;
    // What a skill with computed effects writes is in its outcomes.
    const resolution = given ?? (this.#relevance?.effects.has(skill) ? NO_EFFECTS : undefined);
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

  #predictionsOf(fact: Fact): (PredictedValue | undefined)[] {
    fact.predictions ??= fact.writers.map((skill) => this.#predict(skill, fact));
    return fact.predictions;
  }

  #predictFirst(fact: Fact): PredictedValue | undefined {
    return this.#problem.first && this.#predict(this.#problem.first.skill, fact, this.#forced);
  }

  #startOf(fact: Fact): PredictedValue {
    const forced = this.#predictFirst(fact);
    return forced === undefined ? knownValueOf(this.#problem.project, this.#problem.world, fact.key) : forced;
  }

  #hasLooked({ key }: Fact): boolean {
    return this.#problem.first !== undefined && this.#looksOf(this.#problem.first.skill).includes(key);
  }

  #isLookedAt(fact: Fact): boolean {
    return fact.spec.kind !== "machine" && (fact.observers.length > 0 || this.#hasLooked(fact));
  }

  #newAtom(condition: Condition | undefined, fact: Fact | undefined, holds: boolean): number {
    const atom = this.#conditions.push(condition) - 1;
    this.#subjects.push(fact);
    if (holds) this.#initial.add(atom);
    return atom;
  }

  #isMet(atom: number, value: PredictedValue | undefined, { spec }: Fact): boolean {
    const exact = this.#space && this.#exact.get(atom);
    return exact === undefined ? meets(this.#conditions[atom] as FactCondition, value, spec) : exact === value;
  }

  #atomOf(condition: FactCondition): number {
    const fact = this.#factOf(condition.key);
    const { tests } = fact;
    for (let index = 0; index < tests.length; index++) {
      const atom = tests[index] as number;
      if (sameTest(this.#conditions[atom] as FactCondition, condition)) return atom;
    }
    const { project, world } = this.#problem;
    const forced = this.#predictFirst(fact);
    const holds =
      forced === undefined ? truthOf(project, world, condition) === "true" : meets(condition, forced, fact.spec);
    const atom = this.#newAtom(condition, fact, holds);
    tests.push(atom);
    fact.atoms.push(atom);
    return atom;
  }

  #atomsOfCase(given: Case): number[] {
    return [...given].map(([key, value]) => {
      const fact = this.#factOf(key);
      if (value === null) return this.#sensingOf(fact).unsure;
      fact.exactAtoms ??= new Map();
      const known = fact.exactAtoms.get(value);
      if (known !== undefined) return known;
      const atom = this.#newAtom(valueIs(key, value, fact.spec), fact, this.#startOf(fact) === value);
      this.#exact.set(atom, value);
      fact.exactAtoms.set(value, atom);
      fact.atoms.push(atom);
      return atom;
    });
  }

  #ruleAtomOf(condition: Condition, skill: Skill | undefined): number {
    const { project, world } = this.#problem;
    const space = this.#space as ValueSpace;
    let ways: number[][];
    if (!("conditions" in condition)) ways = space.casesOf(condition, skill).map((given) => this.#atomsOfCase(given));
    else {
      const parts = this.#atomsOf(condition.conditions, skill);
      ways = condition.op === "any" ? parts.map((part) => [part]) : [parts];
    }
    const factsOf = (part: number): Fact | Fact[] => this.#subjects[part] ?? [...(this.#rules.get(part)?.facts ?? [])];
    const facts = new Set([...new Set(ways.flat())].flatMap(factsOf));
    // What a forced look finds is not settled yet.
    const holds = !this.#problem.first && ways.some((way) => way.every((part) => this.#initial.has(part)));
    const atom = this.#newAtom(
      standalone(new Scope(project, world, skill && this.#actions.get(skill)), condition),
      undefined,
      holds,
    );
    for (const fact of facts) fact.readers = (fact.readers ?? new Set()).add(atom);
    this.#rules.set(atom, { atom, ways, facts, condition, skill });
    return atom;
  }

  #atomsOf(conditions: readonly Condition[], skill: Skill | undefined): number[] {
    const atoms: number[] = [];
    for (let index = 0; index < conditions.length; index++) {
      const condition = conditions[index] as Condition;
      const atom =
        !this.#space || isPlain(condition)
          ? this.#atomOf(condition as FactCondition)
          : this.#ruleAtomOf(condition, skill);
      if (!atoms.includes(atom)) atoms.push(atom);
    }
    return atoms;
  }

  #include(skill: Skill): void {
    if (this.#needs.has(skill)) return;
    this.#needs.set(
      skill,
      this.#atomsOf(this.#space ? requirementsOf(skill.preconditions) : skill.preconditions, skill),
    );
    const parts = this.#space?.parts.get(skill);
    for (const part of parts ? [parts.core, ...parts.shifts] : []) {
      if (!this.#includedParts.has(part)) for (const { given } of part.outcomes) this.#atomsOfCase(given);
      this.#includedParts.add(part);
    }
  }

  #includeSuppliers(atom: number, fact: Fact): void {
    const { writers, sensing, key } = fact;
    if (atom === sensing?.looked) {
      for (const skill of fact.observers) this.#include(skill);
      return;
    }
    const supplies = (value: PredictedValue | undefined): boolean =>
      atom === sensing?.unsure ? value === null : this.#isMet(atom, value, fact);
    const predictions = this.#predictionsOf(fact);
    for (let index = 0; index < writers.length; index++)
      if (supplies(predictions[index])) this.#include(writers[index] as Skill);
    const computed = this.#computedValues.get(key);
    for (const [part, values] of computed ?? []) {
      if (![...values].some(supplies)) continue;
      computed?.delete(part);
      for (const skill of this.#users.get(part) ?? []) this.#include(skill);
    }
    if (!sensing && this.#isLookedAt(fact)) this.#sensingOf(fact);
  }

  #sensingOf(fact: Fact): NonNullable<Fact["sensing"]> {
    fact.sensing ??= {
      unsure: this.#newAtom(undefined, fact, this.#startOf(fact) === null),
      looked: this.#newAtom(undefined, fact, this.#hasLooked(fact)),
    };
    return fact.sensing;
  }

  /** The value that a skill's preconditions leave a fact with a list of values no choice but to have. */
  #pinnedValue({ preconditions }: Skill, { key, spec }: Fact): Value | undefined {
    if (spec.type !== "list") return undefined;
    const needs = this.#space ? plainNeedsOf(preconditions) : (preconditions as FactCondition[]);
    const pin = needs.find((need) => need.key === key && need.op === "==");
    return pin && "value" in pin ? admitLiteral(spec, pin.value) : undefined;
  }

  #addWrites(operator: Operator<Move>, skill: Skill, key: string, outcome: Outcome | undefined): void {
    const fact = this.#facts.get(key);
    if (!fact || (fact.atoms.length === 0 && !fact.sensing)) return;
    const predicted = outcome?.writes.has(key) ? outcome.writes.get(key) : this.#predict(skill, fact);
    if (predicted === undefined) return;
    const { atoms, sensing, readers } = fact;
    const before = outcome?.given.has(key) ? outcome.given.get(key) : this.#pinnedValue(skill, fact);
    if (before === undefined) {
      for (let index = 0; index < atoms.length; index++) {
        const atom = atoms[index] as number;
        (this.#isMet(atom, predicted, fact) ? operator.adds : operator.deletes).push(atom);
      }
    } else {
      // A skill that needs `room == hall` has no need to delete every other room.
      const after = this.#atomsMetBy(fact, predicted);
      for (const atom of after) operator.adds.push(atom);
      for (const atom of this.#atomsMetBy(fact, before)) if (!after.includes(atom)) operator.deletes.push(atom);
    }
    if (readers) operator.deletes.push(...readers);
    if (!sensing) return;
    (predicted === null ? operator.adds : operator.deletes).push(sensing.unsure);
    if (!this.#looksOf(skill).includes(key)) operator.deletes.push(sensing.looked);
  }

  #atomsMetBy(fact: Fact, value: PredictedValue): number[] {
    fact.metBy ??= new Map();
    const known = fact.metBy.get(value);
    if (known) return known;
    const exact = value === null ? undefined : fact.exactAtoms?.get(value);
    const atoms = fact.tests.filter((atom) => this.#isMet(atom, value, fact)).concat(exact ?? []);
    fact.metBy.set(value, atoms);
    return atoms;
  }

  /** A move that counts on a fact being unknown settles that the looks so far have found nothing. */
  #looksEndedBy(needs: readonly number[]): number[] {
    return needs.flatMap((atom) => {
      const sensing = this.#subjects[atom]?.sensing;
      return atom === sensing?.unsure ? sensing.looked : [];
    });
  }

  /** NaN if the cost is unknown, and counts. */
  #priceOf(action: Action, cost: number | undefined): number {
    const { project, world, priceOf } = this.#problem;
    return priceOf(
      action,
      cost ?? (costExpressionOf(action.skill) && (actionCost(project, world, action) ?? Number.NaN)),
    );
  }

  /** `outcomes` has one for each part, the core's first. It is empty for an action with constant effects. */
  #operatorOf(action: Action, gate: number[], outcomes: readonly Outcome[]): Operator<Move> {
    const { skill } = action;
    const { postconditions, name } = skill;
    const observes = this.#looksOf(skill);
    const once = skill.idempotent ? undefined : skill;
    const isConstant = outcomes.length === 0;
    const needs = isConstant
      ? gate
      : [...new Set([...gate, ...outcomes.flatMap(({ given }) => this.#atomsOfCase(given))])];
    const cost = outcomes[0]?.cost;
    const label = cost === undefined ? { action } : { action, cost };
    const operator: Operator<Move> = { needs, adds: [], deletes: [], cost: this.#priceOf(action, cost), once, label };
    for (const outcome of outcomes)
      for (const key of outcome.writes.keys()) this.#addWrites(operator, skill, key, outcome);
    for (let index = 0; isConstant && index < postconditions.length; index++)
      this.#addWrites(operator, skill, (postconditions[index] as Effect).key, undefined);
    if (this.#byDoneKey) this.#addWrites(operator, skill, doneKey(name), outcomes[0]);
    if (this.#running.has(skill)) this.#addWrites(operator, skill, runningKey(name), outcomes[0]);
    for (let index = 0; index < observes.length; index++) {
      const { sensing, readers } = this.#factOf(observes[index] as string);
      if (!sensing) continue;
      operator.adds.push(sensing.looked);
      if (readers) operator.deletes.push(...readers);
    }
    if (!isConstant)
      operator.deletes.push(...this.#looksEndedBy(needs).filter((atom) => !operator.adds.includes(atom)));
    return operator;
  }

  /** One operator for each combination of its parts' outcomes. A shift that would make too many is left to a free move. */
  #operatorsOfParts(action: Action, gate: number[]): Operator<Move>[] {
    const { parts } = this.#space as ValueSpace;
    const { core, shifts } = parts.get(action.skill) ?? {};
    if (!core || !shifts) return [];
    const most = Math.min(MOST_COMBINATIONS.each, MOST_COMBINATIONS.inAll / parts.size);
    let combinations = core.outcomes.map((outcome) => [outcome]);
    const deferred: Part[] = [];
    for (const part of shifts) {
      const isNoMore = combinations.length <= 1 && this.#users.get(part)?.length === 1;
      if (!isNoMore && combinations.length * part.outcomes.length > most) deferred.push(part);
      else combinations = combinations.flatMap((others) => part.outcomes.map((outcome) => [...others, outcome]));
    }
    return combinations.map((outcomes) => {
      const operator = this.#operatorOf(action, gate, outcomes);
      for (const part of deferred)
        this.#deferred.leave(operator, part, this.#factOf(part.effects[0]?.key as string).readers);
      return operator;
    });
  }

  #finishingOf(outcome: Outcome): Operator<Move> {
    const { skill, effects } = outcome.part;
    const { key, spec } = this.#factOf(effects[0]?.key as string);
    const value = outcome.writes.get(key) ?? outcome.given.get(key) ?? undefined;
    const checks = value === undefined ? unknownRuleOf(key) : valueIs(key, value, spec);
    const needs = this.#atomsOfCase(outcome.given);
    const operator = { needs, adds: [], deletes: [], cost: 0, once: undefined, label: { checks } };
    if (outcome.writes.has(key)) this.#addWrites(operator, skill, key, outcome);
    return operator;
  }

  #findingsOf(fact: Fact): Operator<Move>[] {
    const { key, spec, sensing, readers = [] } = fact;
    if (!sensing || !this.#isLookedAt(fact)) return [];
    const conditionOf = (atom: number): FactCondition => this.#conditions[atom] as FactCondition;
    const needs = [sensing.unsure, sensing.looked];
    const deletes = [...needs, ...readers];
    const guesses = this.#space?.findingsOf(key) ?? [];
    const tests = fact.tests.map(conditionOf);
    const distinct = new Map<string, Operator<Move>>();
    for (const value of guesses.length > 0 ? guesses : sampleValues(spec, tests)) {
      const adds = this.#atomsMetBy(fact, value);
      const label = { finds: adds.map(conditionOf) };
      if (adds.length > 0) distinct.set(adds.join(), { needs, adds, deletes, cost: 0, once: undefined, label });
    }
    return [...distinct.values()];
  }

  /** How a fact that matters may change in a way that no operator stands for. */
  #unforeseenChangeOf(fact: Fact): PlanLimit | undefined {
    const { key, spec, atoms, writers } = fact;
    if (spec.fusion !== "filter") return undefined;
    const isEvaluated = this.#space?.hasRead(key) === true;
    if (!isEvaluated && atoms.length === 0) return undefined;
    const mayAddUp = (skill: Skill): boolean =>
      !canReport(skill, spec) && mayWrite(spec, skill.name) && (skill.idempotent || writers.length > 1);
    const predictions = this.#predictionsOf(fact);
    return writers.some((skill, index) => (predictions[index] ?? null) === null && mayAddUp(skill))
      ? { kind: "evidence", key }
      : undefined;
  }

  #gap(): GroundTask["gap"] {
    const space = this.#space;
    const open = new Set<Fact>();
    let unforeseen: PlanLimit | undefined;
    this.#facts.forEach((fact) => {
      const limit = this.#unforeseenChangeOf(fact);
      if (limit) open.add(fact);
      unforeseen ??= limit;
    });
    if (this.#hasTimedCost) unforeseen ??= { kind: "time" };
    const limit = unforeseen ?? space?.limit;
    if (!limit) return undefined;
    const unforeseenKeys = [...open].map(({ key }) => key);
    if (space) for (const fact of this.#facts.values()) if (space.isOpen(fact.key)) open.add(fact);
    const isUndecided = ({ condition, skill }: RuleAtom): boolean =>
      !("conditions" in condition) && space?.isUndecided(condition, skill, unforeseenKeys) === true;
    const atoms = [
      ...this.#subjects.flatMap((fact, atom) => (fact && open.has(fact) ? atom : [])),
      ...[...this.#rules.values()].filter(isUndecided).map(({ atom }) => atom),
    ];
    const overflows = unforeseen ? undefined : space?.overflows;
    const edges = overflows?.every(({ part }) => this.#includedParts.has(part))
      ? overflows.map(({ given }) => this.#atomsOfCase(given))
      : undefined;
    return { limit, exactUpTo: unforeseen ? 0 : (space?.exactUpTo ?? 0), atoms, edges };
  }

  toTask(): GroundTask {
    const conditions = this.#conditions;
    const goal = this.#atomsOf(requirementsOf(this.#problem.goal), this.#problem.goalOwner?.skill);
    for (let atom = 0; atom < conditions.length; atom++) {
      const fact = this.#subjects[atom];
      if (fact) this.#includeSuppliers(atom, fact);
    }
    const operators: Operator<Move>[] = [];
    this.#problem.actions.forEach((action) => {
      const needs = this.#needs.get(action.skill);
      if (!needs) return;
      if (!this.#relevance?.effects.has(action.skill)) operators.push(this.#operatorOf(action, needs, NO_OUTCOMES));
      else for (const operator of this.#operatorsOfParts(action, needs)) operators.push(operator);
    });
    this.#facts.forEach((fact) => {
      if (fact.sensing) for (const finding of this.#findingsOf(fact)) operators.push(finding);
    });
    for (const { atom, ways } of this.#rules.values()) {
      const label = { checks: conditions[atom] as Condition };
      for (const needs of ways)
        operators.push({ needs, adds: [atom], deletes: this.#looksEndedBy(needs), cost: 0, once: undefined, label });
    }
    this.#deferred.finish(
      goal,
      operators,
      (atom) => this.#subjects[atom]?.key,
      (outcome) => this.#finishingOf(outcome),
    );
    const { omitted } = this.#problem;
    const gap = omitted ? { limit: omitted, exactUpTo: 0, atoms: [...conditions.keys()] } : this.#gap();
    const isPlainTask = !this.#space && ![...this.#running].some(({ parameters }) => parameters.length > 0);
    const task = { atomCount: conditions.length, initial: [...this.#initial], goal, operators };
    return withoutUnpriced({ ...task, conditions, isPlain: isPlainTask, gap });
  }
}

/** The task with everything granted that its gap could hide. What is out of reach even then is so for sure. */
export function withGapGranted(task: GroundTask): GroundTask {
  const { gap } = task;
  if (!gap) return task;
  const reached = gap.edges && relaxedReach(task).atoms;
  const isShut = reached && !gap.edges?.some((edge) => edge.every((atom) => reached[atom]));
  return isShut ? task : { ...task, initial: [...task.initial, ...gap.atoms] };
}

/** A problem as a task without negation or time: each distinct condition is an atom, true when the gate would say so. */
export const ground = (problem: Problem): GroundTask => new Grounding(problem).toTask();
