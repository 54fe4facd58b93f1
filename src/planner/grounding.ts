import {
  type Action,
  addTo,
  admitLiteral,
  type Condition,
  doneKey,
  type Effect,
  type FactCondition,
  type FactSpec,
  isDoneKey,
  isPlainSkill,
  mayWrite,
  requirementsOf,
  runningKey,
  type Skill,
  specOf,
  stepOf,
  type Value,
} from "../model";
import { beliefOf, Scope, truthOf } from "../world";
import type { Atoms, Foresight } from "./atoms";
import { isPlain, observedKeysOf, plainNeedsOf, standalone } from "./needs";
import type { PlanLimit } from "./plan";
import {
  canReport,
  knownValueOf,
  meets,
  type PredictedValue,
  predictValue,
  type Resolution,
  resolveNow,
  valueIs,
} from "./predicted-value";
import type { Problem } from "./problem";
import { type Relevance, relevanceOf } from "./relevance";
import type { Operator, Task } from "./search/task";
import { type Case, type Outcome, ValueSpace } from "./value-space";
import { sampleValues } from "./witness";

/**
 * Running an action, waiting some milliseconds, settling what an earlier look found, or seeing that a condition holds.
 * The last two are free moves of their own, so that an action needs no operator for each combination of the facts
 * that it observes or asks about.
 */
export type Move = { action: Action } | { waits: number } | { finds: readonly FactCondition[] } | { checks: Condition };

export interface GroundTask extends Task<Move> {
  /** By atom. Undefined for the atoms that keep track of sensing. */
  conditions: readonly (Condition | undefined)[];
  /** Whether it has only one-line conditions and constant effects. */
  isPlain: boolean;
  /** Set if the task lacks some plans. Each costs at least `exactUpTo`, and differs only in making some of `atoms` true. */
  gap: { limit: PlanLimit; exactUpTo: number; atoms: readonly number[] } | undefined;
}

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
  /** Those of `atoms` that hold for just one value. */
  exactAtoms: Map<Value, number> | undefined;
  /** Atoms: the fact is not known; it has been looked at since it was last written. */
  sensing: { unsure: number; looked: number } | undefined;
  /** The atoms of rules that read it. A write deletes them, and a free move finds again those that still hold. */
  readers: Set<number> | undefined;
  isForeseen: boolean | undefined;
}

/** A rule's atom, with the sets of atoms that each make it true. */
interface RuleAtom {
  atom: number;
  ways: number[][];
  facts: Set<Fact>;
  condition: Condition;
  skill: Skill | undefined;
}

const NO_EFFECTS: Resolution = { effects: [], before: () => null };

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
  readonly #rules: RuleAtom[] = [];
  readonly #relevance: Relevance | undefined;
  readonly #space: ValueSpace | undefined;
  readonly #outcomes = new Map<Skill, Outcome[]>();
  /** By key: the values that each skill's outcomes give it. */
  readonly #computedValues = new Map<string, Map<Skill, Set<PredictedValue>>>();
  readonly #forced: Resolution | undefined;
  readonly #initial: number[] = [];
  readonly #needs = new Map<Skill, number[]>();
  #byDoneKey: Map<string, Skill[]> | undefined;

  constructor(problem: Problem) {
    this.#problem = problem;
    const { project, world, goal } = problem;
    const [skills, first] = [problem.actions.map(({ skill }) => skill), problem.first?.skill];
    for (const skill of skills) this.#index(skill);
    if (goal.every(isPlain) && skills.every(isPlainSkill) && (!first || isPlainSkill(first))) return;
    this.#forced = first && resolveNow(project, world, first);
    this.#relevance = relevanceOf({ skills, goal, goalOwner: problem.goalOwner?.skill });
    this.#space = new ValueSpace(problem, this.#relevance, {
      startOf: (key) => this.#startOf(this.#factOf(key)),
      constantsOf: (key) => this.#predictionsOf(this.#factOf(key)).filter((value) => value !== undefined),
      isLookedAt: (key) => this.#isLookedAt(this.#factOf(key)),
      predict: (skill, key, resolution) => this.#predict(skill, this.#factOf(key), resolution),
    });
    for (const outcome of this.#space.outcomes) {
      addTo(this.#outcomes, outcome.skill, outcome);
      for (const [key, value] of outcome.writes) {
        const bySkill = this.#computedValues.get(key) ?? new Map<Skill, Set<PredictedValue>>();
        bySkill.set(outcome.skill, (bySkill.get(outcome.skill) ?? new Set<PredictedValue>()).add(value));
        this.#computedValues.set(key, bySkill);
      }
    }
  }

  #looksOf(skill: Skill): readonly string[] {
    const keys = observedKeysOf(skill);
    if (keys === skill.observes) return keys;
    return keys.filter((key) => skill.observes.includes(key) || canReport(skill, specOf(this.#problem.project, key)));
  }

  #index(skill: Skill): void {
    const { postconditions, name } = skill;
    const observes = this.#looksOf(skill);
    for (let index = 0; index < postconditions.length; index++) {
      this.#factOf((postconditions[index] as Effect).key).writers.push(skill);
    }
    if (observes.length > 0) for (const key of observes) this.#factOf(key).observers.push(skill);
    if (this.#problem.world.running.has(name)) this.#factOf(runningKey(name)).writers.push(skill);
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
      exactAtoms: undefined,
      sensing: undefined,
      readers: undefined,
      isForeseen: undefined,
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
    if (holds) this.#initial.push(atom);
    return atom;
  }

  #isMet(atom: number, value: PredictedValue | undefined, { spec }: Fact): boolean {
    const exact = this.#space && this.#exact.get(atom);
    return exact === undefined ? meets(this.#conditions[atom] as FactCondition, value, spec) : exact === value;
  }

  #atomOf(condition: FactCondition): number {
    const fact = this.#factOf(condition.key);
    const { atoms } = fact;
    for (let index = 0; index < atoms.length; index++) {
      const atom = atoms[index] as number;
      if (sameTest(this.#conditions[atom] as FactCondition, condition) && !this.#exact.has(atom)) return atom;
    }
    const { project, world } = this.#problem;
    const forced = this.#predictFirst(fact);
    const holds =
      forced === undefined ? truthOf(project, world, condition) === "true" : meets(condition, forced, fact.spec);
    const atom = this.#newAtom(condition, fact, holds);
    atoms.push(atom);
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
    const factsOf = (part: number): Fact | Fact[] =>
      this.#subjects[part] ?? [...(this.#rules.find(({ atom }) => atom === part)?.facts ?? [])];
    const facts = new Set([...new Set(ways.flat())].flatMap(factsOf));
    const initial = new Set(this.#initial);
    // What a forced look finds is not settled yet.
    const holds = !this.#problem.first && ways.some((way) => way.every((part) => initial.has(part)));
    const atom = this.#newAtom(
      standalone(new Scope(project, world, skill && stepOf(skill)), condition),
      undefined,
      holds,
    );
    for (const fact of facts) fact.readers = (fact.readers ?? new Set()).add(atom);
    this.#rules.push({ atom, ways, facts, condition, skill });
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
    for (const { given } of this.#outcomes.get(skill) ?? []) this.#atomsOfCase(given);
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
    for (const [skill, values] of this.#computedValues.get(key) ?? [])
      if (!this.#needs.has(skill) && [...values].some(supplies)) this.#include(skill);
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
    const atoms = fact.metBy.get(value) ?? fact.atoms.filter((atom) => this.#isMet(atom, value, fact));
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

  #operatorOf(action: Action, gate: number[], outcome?: Outcome): Operator<Move> {
    const { skill } = action;
    const { world, priceOf } = this.#problem;
    const { postconditions, name } = skill;
    const observes = this.#looksOf(skill);
    const once = skill.idempotent ? undefined : skill;
    const needs = outcome ? [...new Set([...gate, ...this.#atomsOfCase(outcome.given)])] : gate;
    const operator: Operator<Move> = { needs, adds: [], deletes: [], cost: priceOf(action), once, label: { action } };
    if (outcome) for (const key of outcome.writes.keys()) this.#addWrites(operator, skill, key, outcome);
    else {
      for (let index = 0; index < postconditions.length; index++)
        this.#addWrites(operator, skill, (postconditions[index] as Effect).key, outcome);
    }
    if (this.#byDoneKey) this.#addWrites(operator, skill, doneKey(name), outcome);
    if (world.running.has(name)) this.#addWrites(operator, skill, runningKey(name), outcome);
    for (let index = 0; index < observes.length; index++) {
      const { sensing, readers } = this.#factOf(observes[index] as string);
      if (!sensing) continue;
      operator.adds.push(sensing.looked);
      if (readers) operator.deletes.push(...readers);
    }
    if (outcome) operator.deletes.push(...this.#looksEndedBy(needs).filter((atom) => !operator.adds.includes(atom)));
    return operator;
  }

  #findingsOf(fact: Fact): Operator<Move>[] {
    const { key, atoms, spec, sensing, readers = [] } = fact;
    if (!sensing || !this.#isLookedAt(fact)) return [];
    const conditionOf = (atom: number): FactCondition => this.#conditions[atom] as FactCondition;
    const needs = [sensing.unsure, sensing.looked];
    const deletes = [...needs, ...readers];
    const guesses = this.#space?.findingsOf(key) ?? [];
    const tests = atoms.filter((atom) => !this.#exact.has(atom)).map(conditionOf);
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
    if (spec.kind !== "machine" && spec.fusion !== "filter") return undefined;
    const isEvaluated = this.#space?.hasRead(key) === true;
    if (fact.isForeseen && !isEvaluated) return undefined;
    if (spec.kind === "machine")
      return isEvaluated || atoms.some((atom) => !this.#initial.includes(atom)) ? { kind: "machine", key } : undefined;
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
    const limit = unforeseen ?? space?.limit;
    if (!limit) return undefined;
    const unforeseenKeys = [...open].map(({ key }) => key);
    if (space) for (const fact of this.#facts.values()) if (space.isOpen(fact.key)) open.add(fact);
    const isUndecided = ({ condition, skill }: RuleAtom): boolean =>
      !("conditions" in condition) && space?.isUndecided(condition, skill, unforeseenKeys) === true;
    const atoms = [
      ...this.#subjects.flatMap((fact, atom) => (fact && open.has(fact) ? atom : [])),
      ...this.#rules.filter(isUndecided).map(({ atom }) => atom),
    ];
    return { limit, exactUpTo: unforeseen ? 0 : (space?.exactUpTo ?? 0), atoms };
  }

  #writes(key: string, value: PredictedValue): Pick<Operator, "adds" | "deletes"> {
    const fact = this.#factOf(key);
    const { atoms, sensing, readers = [] } = fact;
    const adds = atoms.filter((atom) => this.#isMet(atom, value, fact));
    const deletes = [...atoms.filter((atom) => !adds.includes(atom)), ...readers];
    if (sensing) {
      (value === null ? adds : deletes).push(sensing.unsure);
      deletes.push(sensing.looked);
    }
    return { adds, deletes };
  }

  toTask(foresee: ((atoms: Atoms) => Foresight) | undefined): GroundTask {
    const foresight = foresee?.({
      atomOf: (condition) => this.#atomsOf([condition], undefined)[0] as number,
      newAtom: (holds) => this.#newAtom(undefined, undefined, holds),
      writes: (key, value) => this.#writes(key, value),
    });
    const conditions = this.#conditions;
    const goal = this.#atomsOf(requirementsOf(this.#problem.goal), this.#problem.goalOwner?.skill);
    for (let atom = 0; atom < conditions.length; atom++) {
      const fact = this.#subjects[atom];
      if (!fact) continue;
      this.#includeSuppliers(atom, fact);
      if (foresight) fact.isForeseen ??= foresight.include(fact.key);
    }
    const operators: Operator<Move>[] = [];
    this.#problem.actions.forEach((action) => {
      const { skill } = action;
      const needs = this.#needs.get(skill);
      if (!needs) return;
      if (!this.#relevance?.effects.has(skill)) operators.push(this.#operatorOf(action, needs));
      else
        for (const outcome of this.#outcomes.get(skill) ?? []) operators.push(this.#operatorOf(action, needs, outcome));
    });
    this.#facts.forEach((fact) => {
      if (fact.sensing) for (const finding of this.#findingsOf(fact)) operators.push(finding);
    });
    for (const operator of foresight?.operators() ?? []) operators.push(operator);
    for (const { atom, ways } of this.#rules) {
      const label = { checks: conditions[atom] as Condition };
      for (const needs of ways)
        operators.push({ needs, adds: [atom], deletes: this.#looksEndedBy(needs), cost: 0, once: undefined, label });
    }
    const task = { atomCount: conditions.length, initial: this.#initial, goal, operators };
    return { ...task, conditions, isPlain: !this.#space, gap: this.#gap() };
  }
}

/** The task with everything granted that its gap could hide. What is out of reach even then is so for sure. */
export const withGapGranted = (task: GroundTask): GroundTask =>
  task.gap ? { ...task, initial: [...task.initial, ...task.gap.atoms] } : task;

/** A problem as a task without negation or time: each distinct condition is an atom, true when the gate would say so. */
export const ground = (problem: Problem, foresee?: (atoms: Atoms) => Foresight): GroundTask =>
  new Grounding(problem).toTask(foresee);
