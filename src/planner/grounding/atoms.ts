import type { Condition, FactCondition, Skill, Value } from "../../model";
import { Scope, truthOf } from "../../world";
import { isPlain, standalone } from "../needs";
import { meets, type PredictedValue, valueIs } from "../predicted-value";
import type { Problem } from "../problem";
import type { Fact, Facts } from "./facts";
import type { Case, ValueSpace } from "./value-space";

/** A rule's atom, with the sets of atoms that each make it true. */
export interface RuleAtom {
  atom: number;
  ways: number[][];
  facts: Set<Fact>;
  condition: Condition;
  skill: Skill | undefined;
}

const sameTest = (a: FactCondition, b: FactCondition): boolean =>
  a.op === b.op && (!("value" in a) || ("value" in b && a.value === b.value));

/** Numbers the atoms of a task: one for each distinct condition, exact value or rule. */
export class Atoms {
  readonly conditions: (Condition | undefined)[] = [];
  /** By atom: the fact that it is about. A rule's atom has none. */
  readonly subjects: (Fact | undefined)[] = [];
  readonly rules = new Map<number, RuleAtom>();
  readonly initial = new Set<number>();
  /** The atoms that hold for just one value, where `==` would also take 5 for "5". */
  readonly #exact = new Map<number, Value>();
  readonly #problem: Problem;
  readonly #facts: Facts;

  constructor(problem: Problem, facts: Facts) {
    this.#problem = problem;
    this.#facts = facts;
  }

  newAtom(condition: Condition | undefined, fact: Fact | undefined, holds: boolean): number {
    const atom = this.conditions.push(condition) - 1;
    this.subjects.push(fact);
    if (holds) this.initial.add(atom);
    return atom;
  }

  isMet(atom: number, value: PredictedValue | undefined, { spec }: Fact): boolean {
    const exact = this.#facts.space && this.#exact.get(atom);
    return exact === undefined ? meets(this.conditions[atom] as FactCondition, value, spec) : exact === value;
  }

  #atomOf(condition: FactCondition): number {
    const fact = this.#facts.factOf(condition.key);
    const { tests } = fact;
    for (let index = 0; index < tests.length; index++) {
      const atom = tests[index] as number;
      if (sameTest(this.conditions[atom] as FactCondition, condition)) return atom;
    }
    const { project, world } = this.#problem;
    const forced = this.#facts.predictFirst(fact);
    const holds =
      forced === undefined ? truthOf(project, world, condition) === "true" : meets(condition, forced, fact.spec);
    const atom = this.newAtom(condition, fact, holds);
    tests.push(atom);
    fact.atoms.push(atom);
    return atom;
  }

  atomsOfCase(given: Case): number[] {
    return [...given].map(([key, value]) => {
      const fact = this.#facts.factOf(key);
      if (value === null) return this.sensingOf(fact).unsure;
      fact.exactAtoms ??= new Map();
      const known = fact.exactAtoms.get(value);
      if (known !== undefined) return known;
      const atom = this.newAtom(valueIs(key, value, fact.spec), fact, this.#facts.startOf(fact) === value);
      this.#exact.set(atom, value);
      fact.exactAtoms.set(value, atom);
      fact.atoms.push(atom);
      return atom;
    });
  }

  #ruleAtomOf(condition: Condition, skill: Skill | undefined): number {
    const { project, world } = this.#problem;
    const space = this.#facts.space as ValueSpace;
    let ways: number[][];
    if (!("conditions" in condition)) ways = space.casesOf(condition, skill).map((given) => this.atomsOfCase(given));
    else {
      const parts = this.atomsOf(condition.conditions, skill);
      ways = condition.op === "any" ? parts.map((part) => [part]) : [parts];
    }
    const factsOf = (part: number): Fact | Fact[] => this.subjects[part] ?? [...(this.rules.get(part)?.facts ?? [])];
    const facts = new Set([...new Set(ways.flat())].flatMap(factsOf));
    // What a forced look finds is not settled yet.
    const holds = !this.#problem.first && ways.some((way) => way.every((part) => this.initial.has(part)));
    const atom = this.newAtom(
      standalone(new Scope(project, world, skill && this.#facts.actions.get(skill)), condition),
      undefined,
      holds,
    );
    for (const fact of facts) fact.readers = (fact.readers ?? new Set()).add(atom);
    this.rules.set(atom, { atom, ways, facts, condition, skill });
    return atom;
  }

  atomsOf(conditions: readonly Condition[], skill: Skill | undefined): number[] {
    const atoms: number[] = [];
    for (let index = 0; index < conditions.length; index++) {
      const condition = conditions[index] as Condition;
      const atom =
        !this.#facts.space || isPlain(condition)
          ? this.#atomOf(condition as FactCondition)
          : this.#ruleAtomOf(condition, skill);
      if (!atoms.includes(atom)) atoms.push(atom);
    }
    return atoms;
  }

  sensingOf(fact: Fact): NonNullable<Fact["sensing"]> {
    fact.sensing ??= {
      unsure: this.newAtom(undefined, fact, this.#facts.startOf(fact) === null),
      looked: this.newAtom(undefined, fact, this.#facts.hasLooked(fact)),
    };
    return fact.sensing;
  }

  atomsMetBy(fact: Fact, value: PredictedValue): number[] {
    fact.metBy ??= new Map();
    const known = fact.metBy.get(value);
    if (known) return known;
    const exact = value === null ? undefined : fact.exactAtoms?.get(value);
    const atoms = fact.tests.filter((atom) => this.isMet(atom, value, fact)).concat(exact ?? []);
    fact.metBy.set(value, atoms);
    return atoms;
  }

  /** A move that counts on a fact being unknown settles that the looks so far have found nothing. */
  looksEndedBy(needs: readonly number[]): number[] {
    return needs.flatMap((atom) => {
      const sensing = this.subjects[atom]?.sensing;
      return atom === sensing?.unsure ? sensing.looked : [];
    });
  }
}
