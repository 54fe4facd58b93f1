import fc from "fast-check";
import { expect, it } from "vitest";
import { project, sessionOf } from "../../session/session.testkit";
import { conversationEntries } from "./entries";

const call = (id, command = "ls", extra = {}) => ({
  type: "tool_call",
  call: id,
  tool: "sh",
  args: { command },
  ...extra,
});
const result = (id, outcome = "succeeded", extra = {}) => ({
  type: "tool_result",
  call: id,
  outcome,
  output: "",
  ...extra,
});
const says = (role, text, extra = {}) => ({ type: "message", role, text, ...extra });
const open = (events) =>
  sessionOf(
    project,
    events.map((event, at) => ({ at, ...event })),
  );
const entriesOf = async (...events) => conversationEntries(await open(events), 1, 1000);

it("folds results into their calls, with the facts that they changed", async () => {
  const entries = await entriesOf(
    says("user", "Test it."),
    { type: "model_call" },
    call("a", "test"),
    call("b"),
    result("b"),
    result("a", "failed"),
  );
  expect(entries.map(({ covers, position, opensTurn }) => [covers, position, opensTurn])).toEqual([
    [[1, 2], 1, true],
    [[3, 6], 6, true],
    [[4, 5], 5, false],
  ]);
  expect(entries[1].changes).toMatchObject([{ key: "lit", before: { value: true }, after: { value: false } }]);
  expect(entries[2].changes).toEqual([]);
});

it("gives a result that comes after a sub-agent's work a row of its own, and still tells its call how it ended", async () => {
  const agent = { agent: "helper" };
  const entries = await entriesOf(
    call("a", "test"),
    result("a", "running"),
    says("user", "Look around.", agent),
    call("b", "ls", agent),
    result("b", "succeeded", agent),
    result("a", "failed"),
  );
  expect(entries.map(({ covers, partner }) => [covers, partner?.seq])).toEqual([
    [[1, 2], 6],
    [[3], undefined],
    [[4, 5], 5],
    [[6], 1],
  ]);
  expect(entries.map(({ changeCount }) => changeCount)).toEqual([1, 0, 0, 1]);
});

it("shows with a call what a watching guard had against it", async () => {
  const entries = await entriesOf(call("a"), { type: "objection", call: "a", text: "Test first." }, result("a"));
  expect(entries).toMatchObject([{ covers: [1, 2, 3], objection: "Test first." }]);
});

it("leaves long texts in the log, but not the short ones that follow them", async () => {
  const write = { ...call("a"), args: { content: "x".repeat(1e6), file_path: "a.txt" } };
  const entries = await entriesOf(says("user", "Short."), write, result("a", "succeeded", { output: "y".repeat(1e6) }));
  expect(JSON.stringify(entries).length).toBeLessThan(10_000);
  expect(entries).toMatchObject([
    { isCut: false },
    { isCut: true, event: { args: { file_path: "a.txt" } }, partner: { isCut: true } },
  ]);
});

it("has a row for a whole stretch of ticks", async () => {
  const session = await open(Array(300).fill({ type: "tick" }));
  expect(await conversationEntries(session, 129, 256)).toMatchObject([{ seq: 256 }]);
});

it("gives the same rows wherever the log is cut, and covers each event once", async () => {
  const id = fc.constantFrom("a", "b", "c");
  const event = fc.oneof(
    fc.tuple(id, fc.constantFrom("ls", "test")).map(([name, command]) => [call(name, command)]),
    fc.tuple(id, fc.constantFrom("succeeded", "failed", "running")).map(([name, outcome]) => [result(name, outcome)]),
    fc.constant([{ type: "model_call" }, says("assistant", "Hm.")]),
    fc.boolean().map((value) => [{ type: "observe", key: "door", value }]),
  );
  const property = fc.asyncProperty(
    fc.array(event, { minLength: 100, maxLength: 150 }),
    fc.integer({ min: 10, max: 90 }),
    async (rest, cut) => {
      const session = await open([says("user", "Go."), ...rest.flat()]);
      const whole = await conversationEntries(session, 1, 1000);
      expect([
        ...(await conversationEntries(session, 1, cut)),
        ...(await conversationEntries(session, cut + 1, 1000)),
      ]).toEqual(whole);
      expect(whole.flatMap(({ covers }) => covers).sort((a, b) => a - b)).toEqual(
        Array.from({ length: session.index.length }, (_, index) => index + 1),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 12 });
});
