import { type Condition, requirementsOf, type Skill } from "../../model";
import type { GroundTask, Move } from "../ground-task";
import type { PredictedValue } from "../predicted-value";
import type { Problem } from "../problem";
import type { Operator } from "../search/task";
import { Atoms } from "./atoms";
import { DeferredShifts } from "./deferred-shifts";
import { type Fact, Facts } from "./facts";
import { gapOf } from "./gap";
import { keepTask, keptTaskFor } from "./kept-task";
import { Operators } from "./operators";
import { withoutUnpriced } from "./unpriced";
import type { Outcome, Part } from "./value-space";

const NO_OUTCOMES: readonly Outcome[] = [];

/** Builds the task of a problem. It works back from the goal, so skills that cannot matter cost one visit. */
class Grounding {
  readonly #problem: Problem;
  readonly #facts: Facts;
  readonly #atoms: Atoms;
  readonly #operators: Operators;
  readonly #deferred = new DeferredShifts((holds) => this.#atoms.newAtom(undefined, undefined, holds));
  readonly #needs = new Map<Skill, number[]>();
  readonly #includedParts = new Set<Part>();
  /** By key: the values that each part's outcomes give it, until the part's actions have been included. */
  readonly #computedValues = new Map<string, Map<Part, Set<PredictedValue>>>();

  constructor(problem: Problem, facts: Facts) {
    this.#problem = problem;
    this.#facts = facts;
    this.#atoms = new Atoms(problem, this.#facts);
    this.#operators = new Operators(problem, this.#facts, this.#atoms, this.#deferred);
    for (const part of this.#facts.users.keys()) {
      for (const [key, value] of part.outcomes.flatMap(({ writes }) => [...writes])) {
        const byPart = this.#computedValues.get(key) ?? new Map<Part, Set<PredictedValue>>();
        byPart.set(part, (byPart.get(part) ?? new Set<PredictedValue>()).add(value));
        this.#computedValues.set(key, byPart);
      }
    }
  }

  #include(skill: Skill): void {
    if (this.#needs.has(skill)) return;
    this.#needs.set(
      skill,
      this.#atoms.atomsOf(this.#facts.space ? requirementsOf(skill.preconditions) : skill.preconditions, skill),
    );
    const parts = this.#facts.space?.parts.get(skill);
    if (!parts) return;
    for (const part of [parts.core, ...parts.shifts]) {
      if (!this.#includedParts.has(part)) for (const { given } of part.outcomes) this.#atoms.atomsOfCase(given);
      this.#includedParts.add(part);
    }
  }

  #supplies(value: PredictedValue | undefined, atom: number, fact: Fact): boolean {
    return atom === fact.sensing?.unsure ? value === null : this.#atoms.isMet(atom, value, fact);
  }

  #includeComputing(atom: number, fact: Fact): void {
    const computed = this.#computedValues.get(fact.key);
    for (const [part, values] of computed ?? []) {
      if (![...values].some((value) => this.#supplies(value, atom, fact))) continue;
      computed?.delete(part);
      for (const skill of this.#facts.users.get(part) ?? []) this.#include(skill);
    }
  }

  #includeSuppliers(atom: number, fact: Fact): void {
    const { writers, sensing } = fact;
    if (atom === sensing?.looked) {
      for (const skill of fact.observers) this.#include(skill);
      return;
    }
    const predictions = this.#facts.predictionsOf(fact);
    for (let index = 0; index < writers.length; index++)
      if (this.#supplies(predictions[index], atom, fact)) this.#include(writers[index] as Skill);
    if (this.#computedValues.size > 0) this.#includeComputing(atom, fact);
    if (!sensing && this.#facts.isLookedAt(fact)) this.#atoms.sensingOf(fact);
  }

  toTask(): GroundTask {
    const conditions = this.#atoms.conditions;
    const goal = this.#atoms.atomsOf(requirementsOf(this.#problem.goal), this.#problem.goalOwner?.skill);
    for (let atom = 0; atom < conditions.length; atom++) {
      const fact = this.#atoms.subjects[atom];
      if (fact) this.#includeSuppliers(atom, fact);
    }
    const operators: Operator<Move>[] = [];
    this.#problem.actions.forEach((action) => {
      const needs = this.#needs.get(action.skill);
      if (!needs) return;
      if (!this.#facts.relevance?.effects.has(action.skill))
        operators.push(this.#operators.operatorOf(action, needs, NO_OUTCOMES));
      else for (const operator of this.#operators.operatorsOfParts(action, needs)) operators.push(operator);
    });
    this.#facts.byKey.forEach((fact) => {
      if (fact.sensing) for (const finding of this.#operators.findingsOf(fact)) operators.push(finding);
    });
    for (const { atom, ways } of this.#atoms.rules.values()) {
      const label = { checks: conditions[atom] as Condition };
      for (const needs of ways)
        operators.push({
          needs,
          adds: [atom],
          deletes: this.#atoms.looksEndedBy(needs),
          cost: 0,
          once: undefined,
          label,
        });
    }
    this.#deferred.finish(
      goal,
      operators,
      (atom) => this.#atoms.subjects[atom]?.key,
      (outcome) => this.#operators.finishingOf(outcome),
    );
    const { omitted } = this.#problem;
    const gap = omitted
      ? { limit: omitted, exactUpTo: 0, atoms: [...conditions.keys()] }
      : gapOf(this.#facts, this.#atoms, this.#includedParts);
    const isPlain = !this.#facts.space && ![...this.#facts.running].some(({ parameters }) => parameters.length > 0);
    const initial = [...this.#atoms.initial];
    return withoutUnpriced({ atomCount: conditions.length, initial, goal, operators, conditions, isPlain, gap });
  }
}

/** A problem as a task without negation or time: each distinct condition is an atom, true when the gate would say so. */
export function ground(problem: Problem): GroundTask {
  const kept = keptTaskFor(problem);
  if (kept) return kept;
  const facts = new Facts(problem);
  const task = new Grounding(problem, facts).toTask();
  keepTask(problem, facts, task);
  return task;
}
