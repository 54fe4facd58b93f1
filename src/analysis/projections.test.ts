import fc from "fast-check";
import { expect, it } from "vitest";
import { Fold } from "../session";
import { FactHistoryBuilder } from "../session/fact-history";
import { logs, project } from "../session/session.testkit";
import { Replay } from "../world/world.testkit";
import { Auditor } from "./audit/auditor";
import { Lanes } from "./timeline/lanes";
import { TokenMeter } from "./token-use";
import { takeCensus } from "./token-use-census";

const WINDOW = { from: 0, to: 100, bucket: 1e-4, placeOf: (step) => step };
const audited = { ...project, audit: ["goal-unmet", "hidden-failure", "repeated-failure"] };
const censusOf = (events) => takeCensus({ read: () => [events], agent: undefined, onRead: () => undefined });

it.each([
  ["audit", () => new Auditor(audited, false), (auditor) => [auditor.findings(), auditor.coverage, auditor.matched]],
  [
    "lanes",
    (events) => new Lanes(audited, new Replay(audited, events)),
    (lanes) =>
      lanes.list().map((lane) => [lane, lanes.track(lane.id).pieces(WINDOW), lanes.factTrack(lane.name)?.stale.all()]),
  ],
  ["fact history", () => new FactHistoryBuilder(audited, "door"), (builder) => builder.historyAt(40)],
  [
    "token use",
    async (events) => new TokenMeter(audited, await censusOf(events), ({ length }) => length),
    ({ use }) => use,
  ],
])("%s: saving and resuming at any point equals a full fold", async (_, create, resultOf) => {
  const property = fc.asyncProperty(logs, fc.nat(), async (events, point) => {
    const newFold = async () => new Fold(audited, await create(events), events[0].at);
    const split = point % (events.length + 1);
    const whole = (await newFold()).read(events.slice(0, split));
    const snapshot = whole.save();
    whole.read(events.slice(split));
    const resumed = (await newFold()).resume(snapshot);
    expect(resumed.position).toBe(split);
    resumed.read(events.slice(split));
    expect(resumed.save()).toEqual(whole.save());
    expect(resultOf(resumed.projection)).toEqual(resultOf((await newFold()).read(events).projection));
  });
  await fc.assert(property, { seed: 11, numRuns: 40 });
});
