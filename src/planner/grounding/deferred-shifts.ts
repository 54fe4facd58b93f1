import type { Move } from "../ground-task";
import type { Operator } from "../search/task";
import type { Outcome, Part } from "./value-space";

const keyOf = ({ effects }: Part): string => effects[0]?.key as string;

/**
 * Shifts that an action only starts, and a free move finishes. Counters then add to the number of operators, where
 * they would multiply it. Nothing else may touch a counter in between.
 */
export class DeferredShifts {
  readonly #newAtom: (holds: boolean) => number;
  /** By key: the atom that holds while no shift of it is under way. */
  readonly #settled = new Map<string, number>();
  readonly #underWay = new Map<Part, number>();

  constructor(newAtom: (holds: boolean) => number) {
    this.#newAtom = newAtom;
  }

  /** Makes an operator start a shift. `readers` are the atoms of the rules that read the counter. */
  leave(operator: Operator<Move>, part: Part, readers: Iterable<number> = []): void {
    const settled = this.#settled.get(keyOf(part)) ?? this.#newAtom(true);
    const underWay = this.#underWay.get(part) ?? this.#newAtom(false);
    this.#settled.set(keyOf(part), settled);
    this.#underWay.set(part, underWay);
    operator.needs.push(settled);
    operator.deletes.push(settled, ...readers);
    operator.adds.push(underWay);
  }

  /** Makes the goal and the operators wait for the counters that they touch, and adds the moves that finish the shifts. */
  finish(
    goal: number[],
    operators: Operator<Move>[],
    subjectOf: (atom: number) => string | undefined,
    operatorOf: (outcome: Outcome) => Operator<Move>,
  ): void {
    if (this.#settled.size === 0) return;
    const awaitedBy = (atoms: readonly number[]): number[] =>
      atoms.flatMap((atom) => this.#settled.get(subjectOf(atom) ?? "") ?? []);
    for (const operator of operators) {
      const { needs, adds, deletes } = operator;
      operator.needs = [...new Set([...needs, ...awaitedBy([...needs, ...adds, ...deletes])])];
    }
    goal.push(...new Set(awaitedBy(goal)));
    for (const [part, underWay] of this.#underWay) {
      for (const outcome of part.outcomes) {
        const operator = operatorOf(outcome);
        operator.needs.push(underWay);
        operator.deletes.push(underWay);
        operator.adds.push(this.#settled.get(keyOf(part)) as number);
        operators.push(operator);
      }
    }
  }
}
