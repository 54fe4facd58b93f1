import {
  type Action,
  admitLiteral,
  type Condition,
  costExpressionOf,
  doneKey,
  type Effect,
  type FactCondition,
  runningKey,
  type Skill,
  type Value,
} from "../../model";
import { actionCost } from "../../world";
import type { Move } from "../ground-task";
import { plainNeedsOf } from "../needs";
import { valueIs } from "../predicted-value";
import type { Problem } from "../problem";
import type { Operator } from "../search/task";
import { sampleValues } from "../witness";
import { looksOf } from "./action-index";
import type { Atoms } from "./atoms";
import type { DeferredShifts } from "./deferred-shifts";
import type { Fact, Facts } from "./facts";
import type { Outcome, Part, ValueSpace } from "./value-space";

/** How many operators an action with shifts may have, and all such actions together. */
const MOST_COMBINATIONS = { each: 1000, inAll: 10_000 };

const unknownRuleOf = (key: string): Condition => ({
  op: "rule",
  name: `${key} is unknown`,
  expression: { source: `!known(${JSON.stringify(key)})`, names: [], facts: [] },
});

/** Turns actions, and what a look may find, into operators on the atoms that matter. */
export class Operators {
  readonly #problem: Problem;
  readonly #facts: Facts;
  readonly #atoms: Atoms;
  readonly #deferred: DeferredShifts;

  constructor(problem: Problem, facts: Facts, atoms: Atoms, deferred: DeferredShifts) {
    this.#problem = problem;
    this.#facts = facts;
    this.#atoms = atoms;
    this.#deferred = deferred;
  }

  /** The value that a skill's preconditions leave a fact with a list of values no choice but to have. */
  #pinnedValue({ preconditions }: Skill, { key, spec }: Fact): Value | undefined {
    if (spec.type !== "list") return undefined;
    const needs = this.#facts.space ? plainNeedsOf(preconditions) : (preconditions as FactCondition[]);
    const pin = needs.find((need) => need.key === key && need.op === "==");
    return pin && "value" in pin ? admitLiteral(spec, pin.value) : undefined;
  }

  #addWrites(operator: Operator<Move>, skill: Skill, key: string, outcome: Outcome | undefined): void {
    const fact = this.#facts.byKey.get(key);
    if (!fact || (fact.atoms.length === 0 && !fact.sensing)) return;
    const predicted = outcome?.writes.has(key) ? outcome.writes.get(key) : this.#facts.predict(skill, fact);
    if (predicted === undefined) return;
    const { atoms, sensing, readers } = fact;
    const before = outcome?.given.has(key) ? outcome.given.get(key) : this.#pinnedValue(skill, fact);
    if (before === undefined) {
      for (let index = 0; index < atoms.length; index++) {
        const atom = atoms[index] as number;
        (this.#atoms.isMet(atom, predicted, fact) ? operator.adds : operator.deletes).push(atom);
      }
    } else {
      // A skill that needs `room == hall` has no need to delete every other room.
      const after = this.#atoms.atomsMetBy(fact, predicted);
      for (const atom of after) operator.adds.push(atom);
      for (const atom of this.#atoms.atomsMetBy(fact, before)) if (!after.includes(atom)) operator.deletes.push(atom);
    }
    if (readers) operator.deletes.push(...readers);
    if (!sensing) return;
    (predicted === null ? operator.adds : operator.deletes).push(sensing.unsure);
    if (!looksOf(this.#problem.project, skill).includes(key)) operator.deletes.push(sensing.looked);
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
  operatorOf(action: Action, gate: number[], outcomes: readonly Outcome[]): Operator<Move> {
    const { skill } = action;
    const { postconditions, name } = skill;
    const observes = looksOf(this.#problem.project, skill);
    const once = skill.idempotent ? undefined : skill;
    const isConstant = outcomes.length === 0;
    const needs = isConstant
      ? gate
      : [...new Set([...gate, ...outcomes.flatMap(({ given }) => this.#atoms.atomsOfCase(given))])];
    const cost = outcomes[0]?.cost;
    const label = cost === undefined ? { action } : { action, cost };
    const operator: Operator<Move> = { needs, adds: [], deletes: [], cost: this.#priceOf(action, cost), once, label };
    for (const outcome of outcomes)
      for (const key of outcome.writes.keys()) this.#addWrites(operator, skill, key, outcome);
    for (let index = 0; isConstant && index < postconditions.length; index++)
      this.#addWrites(operator, skill, (postconditions[index] as Effect).key, undefined);
    if (this.#facts.byDoneKey) this.#addWrites(operator, skill, doneKey(name), outcomes[0]);
    if (this.#facts.running.has(skill)) this.#addWrites(operator, skill, runningKey(name), outcomes[0]);
    for (let index = 0; index < observes.length; index++) {
      const { sensing, readers } = this.#facts.factOf(observes[index] as string);
      if (!sensing) continue;
      operator.adds.push(sensing.looked);
      if (readers) operator.deletes.push(...readers);
    }
    if (!isConstant)
      operator.deletes.push(...this.#atoms.looksEndedBy(needs).filter((atom) => !operator.adds.includes(atom)));
    return operator;
  }

  /** One operator for each combination of its parts' outcomes. A shift that would make too many is left to a free move. */
  operatorsOfParts(action: Action, gate: number[]): Operator<Move>[] {
    const { parts } = this.#facts.space as ValueSpace;
    const { core, shifts } = parts.get(action.skill) ?? {};
    if (!core || !shifts) return [];
    const most = Math.min(MOST_COMBINATIONS.each, MOST_COMBINATIONS.inAll / parts.size);
    let combinations = core.outcomes.map((outcome) => [outcome]);
    const deferred: Part[] = [];
    for (const part of shifts) {
      const isNoMore = combinations.length <= 1 && this.#facts.users.get(part)?.length === 1;
      if (!isNoMore && combinations.length * part.outcomes.length > most) deferred.push(part);
      else combinations = combinations.flatMap((others) => part.outcomes.map((outcome) => [...others, outcome]));
    }
    return combinations.map((outcomes) => {
      const operator = this.operatorOf(action, gate, outcomes);
      for (const part of deferred)
        this.#deferred.leave(operator, part, this.#facts.factOf(part.effects[0]?.key as string).readers);
      return operator;
    });
  }

  finishingOf(outcome: Outcome): Operator<Move> {
    const { skill, effects } = outcome.part;
    const { key, spec } = this.#facts.factOf(effects[0]?.key as string);
    const value = outcome.writes.get(key) ?? outcome.given.get(key) ?? undefined;
    const checks = value === undefined ? unknownRuleOf(key) : valueIs(key, value, spec);
    const needs = this.#atoms.atomsOfCase(outcome.given);
    const operator = { needs, adds: [], deletes: [], cost: 0, once: undefined, label: { checks } };
    if (outcome.writes.has(key)) this.#addWrites(operator, skill, key, outcome);
    return operator;
  }

  findingsOf(fact: Fact): Operator<Move>[] {
    const { key, spec, sensing, readers = [] } = fact;
    if (!sensing || !this.#facts.isLookedAt(fact)) return [];
    const conditionOf = (atom: number): FactCondition => this.#atoms.conditions[atom] as FactCondition;
    const needs = [sensing.unsure, sensing.looked];
    const deletes = [...needs, ...readers];
    const guesses = this.#facts.space?.findingsOf(key) ?? [];
    const tests = fact.tests.map(conditionOf);
    const distinct = new Map<string, Operator<Move>>();
    for (const value of guesses.length > 0 ? guesses : sampleValues(spec, tests)) {
      const adds = this.#atoms.atomsMetBy(fact, value);
      const label = { finds: adds.map(conditionOf) };
      if (adds.length > 0) distinct.set(adds.join(), { needs, adds, deletes, cost: 0, once: undefined, label });
    }
    return [...distinct.values()];
  }
}
