import type { FieldPath } from "./field-path";
import { isContainer } from "./record";

/** One field that differs between two records. JSON has no undefined, so that means that the field is not there. */
interface FieldChange {
  path: FieldPath;
  before: unknown;
  after: unknown;
}

interface RecordDiff {
  /** The first few, in the order of the fields. */
  changes: FieldChange[];
  count: number;
}

/** A path as a chain, so that a deep record does not cost a copy of it for each field. */
interface Pair {
  parent: Pair | undefined;
  step: string | number;
  before: unknown;
  after: unknown;
}

const fieldOf = (data: object, name: string): unknown =>
  Object.hasOwn(data, name) ? (data as Record<string, unknown>)[name] : undefined;

function pathOf(pair: Pair): (string | number)[] {
  const steps: (string | number)[] = [];
  for (let at = pair; at.parent; at = at.parent) steps.push(at.step);
  return steps.reverse();
}

/** Below this depth, lists are compared by position, which keeps the cost in step with the size. */
const ALIGNED_DEPTH = 6;

/** The items that both lists end with are left out, so that one item put in or taken out is one change. */
function itemPairs(parent: Pair, before: readonly unknown[], after: readonly unknown[], depth: number): Pair[] {
  let [left, right] = [before.length, after.length];
  const endsAlike = (): boolean => diffFrom(before[left - 1], after[right - 1], 0, ALIGNED_DEPTH).count === 0;
  if (left !== right && depth < ALIGNED_DEPTH)
    while (left > 0 && right > 0 && endsAlike()) [left, right] = [left - 1, right - 1];
  return Array.from({ length: Math.max(left, right) }, (_, step) => ({
    parent,
    step,
    before: step < left ? before[step] : undefined,
    after: step < right ? after[step] : undefined,
  }));
}

/** The fields in which two pieces of JSON differ, of which the first `most` are listed. The order of a map's fields is no difference. */
export const diffRecords = (before: unknown, after: unknown, most: number): RecordDiff =>
  diffFrom(before, after, most, 0);

function diffFrom(before: unknown, after: unknown, most: number, depth: number): RecordDiff {
  const diff: RecordDiff = { changes: [], count: 0 };
  // Without recursion, since a record may be nested thousands deep.
  const pending: [Pair, number][] = [[{ parent: undefined, step: "", before, after }, depth]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [pair, level] = next;
    const { before: a, after: b } = pair;
    if (a === b) continue;
    if (!isContainer(a) || !isContainer(b) || Array.isArray(a) !== Array.isArray(b)) {
      if (diff.count++ < most) diff.changes.push({ path: pathOf(pair), before: a, after: b });
      continue;
    }
    const parts = Array.isArray(a)
      ? itemPairs(pair, a, b as unknown[], level)
      : [...new Set([...Object.keys(b), ...Object.keys(a)])].map((step) => ({
          parent: pair,
          step,
          before: fieldOf(a, step),
          after: fieldOf(b, step),
        }));
    for (const part of parts.reverse()) pending.push([part, level + 1]);
  }
  return diff;
}
