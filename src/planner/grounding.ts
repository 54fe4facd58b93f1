import {
  addTo,
  admitLiteral,
  doneKey,
  type Effect,
  type FactCondition,
  type FactSpec,
  isDoneKey,
  runningKey,
  type Skill,
  specOf,
  type Value,
} from "../model";
import { beliefOf, truthOf } from "../world";
import { plainNeedsOf } from "./needs";
import { meets, type PredictedValue, predictValue } from "./predicted-value";
import type { Problem } from "./problem";
import type { Operator, Task } from "./search/task";
import { sampleValues } from "./witness";

/**
 * Running a skill, or settling what an earlier look found. The finding is a free move of its own, so that a skill
 * which observes many facts needs no operator for each combination of their values.
 */
export type Move = { skill: Skill } | { finds: readonly FactCondition[] };

export interface GroundTask extends Task<Move> {
  /** By atom. Undefined for the atoms that keep track of sensing. */
  conditions: readonly (FactCondition | undefined)[];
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
  /** Atoms: the fact is not known; it has been looked at since it was last written. */
  sensing: { unsure: number; looked: number } | undefined;
}

const sameTest = (a: FactCondition, b: FactCondition): boolean =>
  a.op === b.op && (!("value" in a) || ("value" in b && a.value === b.value));

/** Builds the task of a problem. It works back from the goal, so skills that cannot matter cost one visit. */
class Grounding {
  readonly #problem: Problem;
  readonly #facts = new Map<string, Fact>();
  readonly #conditions: (FactCondition | undefined)[] = [];
  readonly #initial: number[] = [];
  readonly #needs = new Map<Skill, number[]>();
  #byDoneKey: Map<string, Skill[]> | undefined;

  constructor(problem: Problem) {
    this.#problem = problem;
    for (const skill of problem.skills) this.#index(skill);
  }

  #index(skill: Skill): void {
    const { postconditions, observes, name } = skill;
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
      sensing: undefined,
    };
    this.#facts.set(key, fact);
    return fact;
  }

  #skillsDoneAt(key: string): Skill[] {
    if (!this.#byDoneKey) {
      this.#byDoneKey = new Map();
      for (const skill of this.#problem.skills) addTo(this.#byDoneKey, doneKey(skill.name), skill);
    }
    return this.#byDoneKey.get(key) ?? [];
  }

  #predict(skill: Skill, { key, spec, writers }: Fact): PredictedValue | undefined {
    const { project, world, first } = this.#problem;
    if (spec.fusion !== "filter") return predictValue(world, skill, key, spec);
    // Today's belief is a floor only if nothing else in a plan can move it, not even time.
    const isSteady =
      writers.every((writer) => writer === skill) && (first ?? skill) === skill && spec.halfLifeMs === undefined;
    const { distribution, expiresAt } = beliefOf(project, world, key);
    const values = spec.values ?? [];
    const even = 1 / values.length;
    const ceiling = Number.isFinite(expiresAt) ? even : 1;
    const priorOf = (value: Value): number => Math.min(distribution?.[values.indexOf(value)] ?? even, ceiling);
    return predictValue(world, skill, key, spec, isSteady ? priorOf : undefined);
  }

  #predictFirst(fact: Fact): PredictedValue | undefined {
    return this.#problem.first && this.#predict(this.#problem.first, fact);
  }

  #newAtom(condition: FactCondition | undefined, holds: boolean): number {
    const atom = this.#conditions.push(condition) - 1;
    if (holds) this.#initial.push(atom);
    return atom;
  }

  #atomOf(condition: FactCondition): number {
    const fact = this.#factOf(condition.key);
    const { atoms } = fact;
    for (let index = 0; index < atoms.length; index++) {
      const atom = atoms[index] as number;
      if (sameTest(this.#conditions[atom] as FactCondition, condition)) return atom;
    }
    const { project, world } = this.#problem;
    const forced = this.#predictFirst(fact);
    const holds =
      forced === undefined ? truthOf(project, world, condition) === "true" : meets(condition, forced, fact.spec);
    const atom = this.#newAtom(condition, holds);
    atoms.push(atom);
    return atom;
  }

  #atomsOf(conditions: readonly FactCondition[]): number[] {
    const atoms: number[] = [];
    for (let index = 0; index < conditions.length; index++) {
      const atom = this.#atomOf(conditions[index] as FactCondition);
      if (!atoms.includes(atom)) atoms.push(atom);
    }
    return atoms;
  }

  #include(skill: Skill): void {
    if (!this.#needs.has(skill)) this.#needs.set(skill, this.#atomsOf(plainNeedsOf(skill.preconditions)));
  }

  #includeSuppliers(condition: FactCondition): void {
    const fact = this.#factOf(condition.key);
    const { writers, spec } = fact;
    fact.predictions ??= writers.map((skill) => this.#predict(skill, fact));
    for (let index = 0; index < writers.length; index++) {
      if (meets(condition, fact.predictions[index], spec)) this.#include(writers[index] as Skill);
    }
    if (!fact.sensing) this.#includeSensing(fact);
  }

  #includeSensing(fact: Fact): void {
    const { project, world, first } = this.#problem;
    const hasLooked = first?.observes.includes(fact.key) ?? false;
    if ((fact.observers.length === 0 && !hasLooked) || fact.spec.kind === "machine") return;
    const forced = this.#predictFirst(fact);
    const isUnsure = forced === undefined ? beliefOf(project, world, fact.key).status !== "known" : forced === null;
    fact.sensing = { unsure: this.#newAtom(undefined, isUnsure), looked: this.#newAtom(undefined, hasLooked) };
    for (const skill of fact.observers) this.#include(skill);
    for (const skill of fact.writers) if (this.#predict(skill, fact) === null) this.#include(skill);
  }

  #addWrites(operator: Operator<Move>, skill: Skill, key: string): void {
    const fact = this.#facts.get(key);
    if (!fact || fact.atoms.length === 0) return;
    const predicted = this.#predict(skill, fact);
    if (predicted === undefined) return;
    const { atoms, spec, sensing } = fact;
    const pin =
      spec.type === "list" && plainNeedsOf(skill.preconditions).find((need) => need.key === key && need.op === "==");
    const before = pin && "value" in pin ? admitLiteral(spec, pin.value) : undefined;
    if (before === undefined) {
      for (let index = 0; index < atoms.length; index++) {
        const atom = atoms[index] as number;
        (meets(this.#conditions[atom] as FactCondition, predicted, spec) ? operator.adds : operator.deletes).push(atom);
      }
    } else {
      // A skill that needs `room == hall` has no need to delete every other room.
      const after = this.#atomsMetBy(fact, predicted);
      for (const atom of after) operator.adds.push(atom);
      for (const atom of this.#atomsMetBy(fact, before)) if (!after.includes(atom)) operator.deletes.push(atom);
    }
    if (!sensing) return;
    (predicted === null ? operator.adds : operator.deletes).push(sensing.unsure);
    if (!skill.observes.includes(key)) operator.deletes.push(sensing.looked);
  }

  #atomsMetBy(fact: Fact, value: PredictedValue): number[] {
    fact.metBy ??= new Map();
    const atoms =
      fact.metBy.get(value) ??
      fact.atoms.filter((atom) => meets(this.#conditions[atom] as FactCondition, value, fact.spec));
    fact.metBy.set(value, atoms);
    return atoms;
  }

  #operatorOf(skill: Skill, needs: number[]): Operator<Move> {
    const { world, priceOf } = this.#problem;
    const { postconditions, observes, name } = skill;
    const once = skill.idempotent ? undefined : skill;
    const operator: Operator<Move> = { needs, adds: [], deletes: [], cost: priceOf(skill), once, label: { skill } };
    for (let index = 0; index < postconditions.length; index++) {
      this.#addWrites(operator, skill, (postconditions[index] as Effect).key);
    }
    if (this.#byDoneKey) this.#addWrites(operator, skill, doneKey(name));
    if (world.running.has(name)) this.#addWrites(operator, skill, runningKey(name));
    for (let index = 0; index < observes.length; index++) {
      const sensing = this.#factOf(observes[index] as string).sensing;
      if (sensing) operator.adds.push(sensing.looked);
    }
    return operator;
  }

  #findingsOf(fact: Fact): Operator<Move>[] {
    const { atoms, spec, sensing } = fact;
    if (!sensing) return [];
    const conditionOf = (atom: number): FactCondition => this.#conditions[atom] as FactCondition;
    const needs = [sensing.unsure, sensing.looked];
    const distinct = new Map<string, Operator<Move>>();
    for (const value of sampleValues(spec, atoms.map(conditionOf))) {
      const adds = this.#atomsMetBy(fact, value);
      const label = { finds: adds.map(conditionOf) };
      if (adds.length > 0) distinct.set(adds.join(), { needs, adds, deletes: needs, cost: 0, once: undefined, label });
    }
    return [...distinct.values()];
  }

  toTask(): GroundTask {
    const conditions = this.#conditions;
    const goal = this.#atomsOf(plainNeedsOf(this.#problem.goal));
    for (let atom = 0; atom < conditions.length; atom++) {
      const condition = conditions[atom];
      if (condition) this.#includeSuppliers(condition);
    }
    const operators: Operator<Move>[] = [];
    this.#problem.skills.forEach((skill) => {
      const needs = this.#needs.get(skill);
      if (needs) operators.push(this.#operatorOf(skill, needs));
    });
    this.#facts.forEach((fact) => {
      if (fact.sensing) for (const finding of this.#findingsOf(fact)) operators.push(finding);
    });
    return { atomCount: conditions.length, initial: this.#initial, goal, operators, conditions };
  }
}

/** A problem as a task without negation or time: each distinct condition is an atom, true when the gate would say so. */
export const ground = (problem: Problem): GroundTask => new Grounding(problem).toTask();
