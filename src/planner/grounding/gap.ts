import { mayWrite, type Skill } from "../../model";
import type { GroundTask } from "../ground-task";
import type { PlanLimit } from "../plan";
import { canReport } from "../predicted-value";
import { relaxedReach } from "../search/simplify";
import type { Atoms, RuleAtom } from "./atoms";
import type { Fact, Facts } from "./facts";
import type { Part } from "./value-space";

/** How a fact that matters may change in a way that no operator stands for. */
function unforeseenChangeOf(facts: Facts, fact: Fact): PlanLimit | undefined {
  const { key, spec, atoms, writers } = fact;
  if (spec.fusion !== "filter") return undefined;
  const isEvaluated = facts.space?.hasRead(key) === true;
  if (!isEvaluated && atoms.length === 0) return undefined;
  const mayAddUp = (skill: Skill): boolean =>
    !canReport(skill, spec) && mayWrite(spec, skill.name) && (skill.idempotent || writers.length > 1);
  const predictions = facts.predictionsOf(fact);
  return writers.some((skill, index) => (predictions[index] ?? null) === null && mayAddUp(skill))
    ? { kind: "evidence", key }
    : undefined;
}

/** What the task leaves out, if anything, and the atoms that this could make true. */
export function gapOf(facts: Facts, atoms: Atoms, includedParts: ReadonlySet<Part>): GroundTask["gap"] {
  const space = facts.space;
  const open = new Set<Fact>();
  let unforeseen: PlanLimit | undefined;
  facts.byKey.forEach((fact) => {
    const limit = unforeseenChangeOf(facts, fact);
    if (limit) open.add(fact);
    unforeseen ??= limit;
  });
  if (facts.hasTimedCost) unforeseen ??= { kind: "time" };
  const limit = unforeseen ?? space?.limit;
  if (!limit) return undefined;
  const unforeseenKeys = [...open].map(({ key }) => key);
  if (space) for (const fact of facts.byKey.values()) if (space.isOpen(fact.key)) open.add(fact);
  const isUndecided = ({ condition, skill }: RuleAtom): boolean =>
    !("conditions" in condition) && space?.isUndecided(condition, skill, unforeseenKeys) === true;
  const hidden = [
    ...atoms.subjects.flatMap((fact, atom) => (fact && open.has(fact) ? atom : [])),
    ...[...atoms.rules.values()].filter(isUndecided).map(({ atom }) => atom),
  ];
  const overflows = unforeseen ? undefined : space?.overflows;
  const edges = overflows?.every(({ part }) => includedParts.has(part))
    ? overflows.map(({ given }) => atoms.atomsOfCase(given))
    : undefined;
  return { limit, exactUpTo: unforeseen ? 0 : (space?.exactUpTo ?? 0), atoms: hidden, edges };
}

/** The task with everything granted that its gap could hide. What is out of reach even then is so for sure. */
export function withGapGranted(task: GroundTask): GroundTask {
  const { gap } = task;
  if (!gap) return task;
  const reached = gap.edges && relaxedReach(task).atoms;
  const isShut = reached && !gap.edges?.some((edge) => edge.every((atom) => reached[atom]));
  return isShut ? task : { ...task, initial: [...task.initial, ...gap.atoms] };
}
