import { expect, test } from "vitest";
import { projectOf } from "../formats/formats.testkit";
import { BUG_FIXING, countTokens, machineFor } from "../simulation/model-cycle.testkit";
import { observe, ran } from "../world/world.testkit";
import { measureTokenUse, tokenEstimator } from ".";

const project = projectOf({ "world.yaml": BUG_FIXING });
const measure = (events, { agent = undefined, onRead = () => undefined } = {}) =>
  measureTokenUse({
    project,
    agent,
    countTokens,
    onRead,
    async *read() {
      for (let from = 0; from < events.length; from += 3) yield events.slice(from, from + 3);
    },
  });
const call = (context_tokens?, agent?) => ({ at: 0, type: "model_call", context_tokens, agent });
const said = (text) => ({ at: 0, type: "message", role: "user", text });
const printed = (output, agent?) => ({ at: 0, type: "tool_result", outcome: "succeeded", output, agent });
const column = ({ points }, field) => points.map((point) => point[field]);

test("recorded usage is taken as it is, with sub-agents apart and compactions marked", async () => {
  const log = [
    call(100),
    call(9000, "scout"),
    printed("found it", "scout"),
    call(300),
    { at: 0, type: "compaction" },
    call(50),
  ];
  const main = await measure(log);
  expect(main).toMatchObject({
    calls: 3,
    recordedCalls: 3,
    compactions: [2],
    peak: { history: 300, isRecorded: true },
  });
  expect(column(main, "historyTotal")).toEqual([100, 400, 450]);
  expect(column(main, "seq")).toEqual([1, 4, 6]);
  expect(new Set(column(main, "view")).size).toBe(1);
  expect(column(await measure(log, { agent: "scout" }), "history")).toEqual([9000]);
});

test("with no usage, the whole texts are counted, on top of the last recorded figure", async () => {
  const output = "a line of output\n".repeat(5000);
  const use = await measure([said("one two"), call(), printed(output), call(), call(70_000), said("three"), call()]);
  expect(column(use, "history")).toEqual([2, 2 + countTokens(output), 70_000, 70_001]);
  expect(column(use, "isRecorded")).toEqual([false, false, true, false]);
  const [bare, withOutput, cleared] = column(use, "view");
  expect(withOutput - bare).toBeGreaterThan(900);
  expect(withOutput - bare).toBeLessThanOrEqual(project.registers.budgets.R_Working);
  expect(cleared).toBe(bare);
});

test("a model's cycles give the logged prompts, and the history pays once for an output's two calls", async () => {
  const machine = machineFor(BUG_FIXING, () => '<tool_call name="reproduce"/>');
  await machine.cycle(2);
  const { events } = machine.replay;
  const use = await measure(events);
  expect(column(use, "view")).toEqual(events.filter(({ type }) => type === "prompt").map(({ tokens }) => tokens));
  const [first, second, third] = use.points;
  expect(use.largestView).toBe(second.view);
  expect(first.history).toBe(first.view);
  expect(second.history).toBeGreaterThan(100_000);
  expect(third.historyTotal).toBe(first.history + second.history);
});

test("with no model calls, steps stand in, else reports", async () => {
  const report = observe(0, "branch", "main");
  expect(await measure([report, ran(1, "reproduce"), report])).toMatchObject({ basis: "skill", calls: 1 });
  expect(await measure([report, report])).toMatchObject({ basis: "report", calls: 2 });
  expect(await measure([])).toMatchObject({ calls: 0, points: [] });
});

test("a long session is sampled, with its peak and total exact, and can be stopped", async () => {
  const log = Array.from({ length: 1001 }, (_, index) => call(index === 1 ? 5000 : 10));
  const use = await measure(log);
  expect(use).toMatchObject({ stride: 3, peak: { history: 5000 } });
  expect(use.points).toHaveLength(336);
  expect(use.points[1]).toMatchObject({ call: 2, history: 5000 });
  expect(use.points.at(-1)).toMatchObject({ call: 1001, historyTotal: 15_000 });
  const onRead = (count) => (count > 1100 ? Promise.reject(new Error("stop")) : undefined);
  await expect(measure(log, { onRead })).rejects.toThrow("stop");
});

test("past two million characters, a sample is scaled up", () => {
  let counted = 0;
  const estimate = tokenEstimator(({ length }) => {
    counted += length;
    return length / 4;
  });
  const sizes = [...Array(200).fill(40_000), 30_000_000];
  expect(sizes.reduce((sum, size) => sum + estimate("x".repeat(size)), 0)).toBeCloseTo(9_500_000, -1);
  expect(counted).toBeLessThan(3_000_000);
});
