import { expect, it } from "vitest";
import { sessionOf } from "../session/session.testkit";
import { observe, projectOf, ran } from "../world/world.testkit";
import { compareSessions } from "./comparison";

const project = projectOf({
  goal: ["inside"],
  facts: { door: { values: ["open", "closed"], validForMs: 5000 } },
  skills: { enter: { pre: ["door == open"], post: ["inside"] } },
});
const compare = async (a, b) => compareSessions(await sessionOf(project, a), await sessionOf(project, b));
const run = (start = 0) => [{ at: start, type: "tick" }, observe(start, "door", "open"), ran(start + 1000, "enter")];

it("finds nothing between two runs that differ only in their day, ids and ticks", async () => {
  const later = run(9e9).map((event, index) => ({ ...event, id: `e${index}` }));
  expect(await compare(run(), later.toSpliced(2, 0, { at: 9e9 + 1, type: "tick" }))).toEqual({
    divergence: undefined,
    differences: [],
    unlisted: 0,
  });
});

it("names the first event that differs, and what ends differently", async () => {
  const { divergence, differences } = await compare(run(), run().with(2, ran(1000, "enter", "failed")));
  expect(divergence).toMatchObject({ isTimeOnly: false, sides: [{ seq: 3 }, { seq: 3, event: { result: "failed" } }] });
  expect(differences).toEqual([
    { kind: "goal", subject: "Goal", sides: ["inside: reached", "inside: not reached"] },
    { kind: "skill", subject: "enter", sides: ["done", "failed"] },
    { kind: "fact", subject: "inside", sides: ["true", "false"] },
  ]);
});

it("falls back on timing, which can make a fact expire", async () => {
  const { divergence, differences } = await compare(run(), run().with(2, ran(9000, "enter")));
  expect(divergence.isTimeOnly).toBe(true);
  expect(differences.map(({ subject, sides }) => [subject, ...sides])).toEqual([
    ["enter ran past the gate", "never", "once"],
    ["door", "open", "stale"],
  ]);
});

it("treats the end of one log as a divergence", async () => {
  expect((await compare(run(), run().slice(0, 2))).divergence.sides[1]).toEqual({ seq: 3, event: undefined });
});

it("shows numbers with enough digits to tell them apart", async () => {
  const { differences } = await compare([observe(0, "meter", 8913.051)], [observe(0, "meter", 8913.052)]);
  expect(differences).toEqual([{ kind: "fact", subject: "meter", sides: ["8913.051", "8913.052"] }]);
});
