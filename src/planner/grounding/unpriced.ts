import { formatAction } from "../../model";
import type { GroundTask } from "../ground-task";
import { relaxedReach } from "../search/simplify";

/**
 * Takes out the operators whose cost is NaN. What they would have supplied goes into the gap, so the goal is not called
 * unreachable for want of a cost. Those that can never run stay, at no cost, to show why they cannot.
 */
export function withoutUnpriced(task: GroundTask): GroundTask {
  if (!task.operators.some(({ cost }) => Number.isNaN(cost))) return task;
  const { gap, initial } = task;
  const canRun = relaxedReach({ ...task, initial: [...initial, ...(gap?.atoms ?? [])] }).operators;
  const dropped = new Set(task.operators.filter(({ cost }, index) => Number.isNaN(cost) && canRun[index]));
  const operators = task.operators.flatMap((operator) =>
    dropped.has(operator) ? [] : { ...operator, cost: operator.cost || 0 },
  );
  const [{ label } = { label: undefined }] = dropped;
  if (!label || !("action" in label)) return { ...task, operators };
  const atoms = [...(gap?.atoms ?? []), ...[...dropped].flatMap(({ adds }) => adds)];
  const limit = gap?.limit ?? { kind: "cost", action: formatAction(label.action) };
  return { ...task, operators, gap: { limit, exactUpTo: gap?.exactUpTo ?? Number.POSITIVE_INFINITY, atoms } };
}
