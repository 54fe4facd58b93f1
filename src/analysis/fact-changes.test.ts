import fc from "fast-check";
import { expect, it } from "vitest";
import { logs, project, sessionOf } from "../session/session.testkit";
import { beliefOf } from "../world";
import { factChanges } from "./fact-changes";

it("finds in one pass what comparing the worlds around each event finds", async () => {
  const property = fc.asyncProperty(logs, async (events) => {
    const session = await sessionOf(project, events);
    const changes = await factChanges(session, 1, events.length);
    for (let seq = 1; seq <= events.length; seq++) {
      const time = session.index.clockAt(seq);
      const worlds = await Promise.all([seq - 1, seq].map((position) => session.worldAt({ position, time })));
      const keys = [...new Set(worlds.flatMap(({ facts }) => [...facts.keys()]))].sort();
      const expected = keys.flatMap((key) => {
        const [before, after] = worlds.map((world) => beliefOf(project, world, key, time));
        const isSame = before.value === after.value && before.status === after.status;
        return isSame && Math.abs(before.confidence - after.confidence) < 0.005 ? [] : { key, before, after };
      });
      expect(changes.get(seq)).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
