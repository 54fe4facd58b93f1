import { byCodePoint, valuesDiffer } from "../model";
import type { Session } from "../session";
import { advanceDraft, type Belief, beliefOf, cloneRecord, cloneWorld, reduceDraft } from "../world";

export interface FactChange {
  key: string;
  before: Belief;
  after: Belief;
}

const CONFIDENCE_TOLERANCE = 0.005;

const differs = ({ before, after }: FactChange): boolean =>
  valuesDiffer(before.value, after.value) ||
  before.status !== after.status ||
  Math.abs(before.confidence - after.confidence) >= CONFIDENCE_TOLERANCE;

/**
 * The facts that each event from `firstSeq` to `lastSeq` changed, by event. Both sides are read at the event's time, so
 * that what time alone did is not put down to it.
 */
export async function factChanges(
  session: Session,
  firstSeq: number,
  lastSeq: number,
): Promise<Map<number, FactChange[]>> {
  const { project, index } = session;
  const world = await session.worldAt({ position: firstSeq - 1, time: index.clockAt(firstSeq - 1) });
  // Kept one event behind by copying only the facts that were written.
  const earlier = cloneWorld(world);
  const written = new Set<string>();
  const listener = { wrote: (key: string) => written.add(key) };
  function catchUp(): void {
    for (const key of written) {
      const record = world.facts.get(key);
      if (record) earlier.facts.set(key, cloneRecord(record));
      else earlier.facts.delete(key);
    }
    written.clear();
  }
  const changes = new Map<number, FactChange[]>();
  for await (const events of session.read(firstSeq - 1, lastSeq)) {
    for (const event of events) {
      const time = index.clockAt(world.position + 1);
      advanceDraft(project, world, time, listener);
      catchUp();
      reduceDraft(project, world, [event], listener);
      const sides = [...written].sort(byCodePoint).map((key) => ({
        key,
        before: beliefOf(project, earlier, key, time),
        after: beliefOf(project, world, key, time),
      }));
      changes.set(world.position, sides.filter(differs));
      catchUp();
    }
  }
  return changes;
}
