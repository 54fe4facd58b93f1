import { expect, test } from "vitest";
import { loadTokenizer } from "../../context";
import { beliefOf, initialWorld, reduce } from "../../world";
import { projectOf } from "../../world/world.testkit";
import { cycleEngine } from "../model-cycle-engine";
import { RUN_START, runScenario } from "./run";
import { scenarioOf } from "./scenario.testkit";

const rule = (source, fields = {}) => JSON.stringify({ rule: source, ...fields });
const shop = projectOf({
  goal: ["refunded"],
  facts: { order: { type: "record" }, till: { type: "number", initial: 100 } },
  skills: {
    chat: { post: ["chatted"], cost: 1 },
    look: { post: [{ set: "order", to: "output" }], idempotent: true },
    refund: {
      let: { total: 'fact("order").total' },
      pre: [
        rule("total <= 50", { name: "small", say: "Refunds stop at 50, not {total}." }),
        rule("false", { level: "warning" }),
      ],
      post: ["refunded", "till -= {total}", "refunds += 1"],
    },
  },
});
const order = (total) => JSON.stringify({ total, note: 'a "b", c = d' });
const run = (fields) => runScenario(shop, scenarioOf({ truth: { order: order(30) }, ...fields }), 1);
const started = ({ events }) => events.flatMap(({ type, skill }) => (type === "start" ? skill : []));
const causes = ({ breaches }) => breaches.map(({ cause }) => cause);

test("a skill's output reads a record from the hidden world, which takes shifts and computed effects", async () => {
  const paidOut = [rule('fact("till") == 100 - fact("order").total && fact("refunds") == 1')];
  const result = await run({ expect: ["truth", "belief"].map((of) => ({ kind: "eventually", of, that: paidOut })) });
  expect(result.breaches).toEqual([]);
  expect(started(result)).toEqual(["look", "refund"]);
  expect(beliefOf(shop, reduce(shop, initialWorld(shop, RUN_START), result.events), "order").value).toBe(order(30));
});

test("a rule that is false of the truth fails the skill, and is named", async () => {
  const events = [{ at: 0, type: "observe", key: "order", value: { total: 10 } }];
  const { breaches } = await run({ truth: { order: order(80) }, events });
  expect(breaches[0].cause).toBe("refund ran on a wrong belief: small");
  expect(breaches[0].detail).toContain('order was {"total":80');
});

test("a rule that keeps the gate closed is blamed", async () => {
  expect(causes(await run({ truth: { order: order(80) } }))).toEqual(["small was false, so refund could not run"]);
});

test("a change's when may be a rule, and an expectation breaks on the truth and the belief apart", async () => {
  const low = [rule('fact("till") < 60', { name: "low" })];
  const result = await run({
    changes: [{ kind: "reaction", afterMs: 1000, when: [rule('fact("refunds") > 0')], set: ["till -= 20"] }],
    expect: [
      { kind: "never", that: low },
      { kind: "never", of: "belief", that: low },
      { kind: "at", atMs: 10_000, that: [JSON.stringify({ any: ["till == 50", "chatted"] })] },
    ],
  });
  expect(result.breaches).toMatchObject([{ cause: "expected never low", detail: "after 3s, till was 50" }]);
});

test("a sensor reports a record, and an agent at rest wakes when a rule comes true", async () => {
  const result = await run({
    truth: { order: order(80) },
    goal: [...shop.goal],
    sensors: { feed: { key: "order", periodMs: 5000 } },
    changes: [{ kind: "timed", atMs: 12_000, set: [`order = '${order(20)}'`] }],
  });
  expect(result.breaches).toEqual([]);
  expect(result.tookMs).toBe(16_000);
});

test("a refusal starts with what the rule says", async () => {
  const world = reduce(shop, initialWorld(shop, 0), [{ at: 0, type: "observe", key: "order", value: { total: 80 } }]);
  const events = await cycleEngine(shop, await loadTokenizer()).call(world, '<tool_call name="refund"/>');
  expect(events.find(({ type }) => type === "refusal").text).toBe(
    "Refunds stop at 50, not 80. refund needs small, which is false",
  );
});
