import { expect, test } from "vitest";
import { readFolder } from "../../../.scripts/bundled-folders";
import { projectOf } from "../../formats/formats.testkit";
import { labelOf } from "../../model";
import { Fold } from "../../session";
import { sessionOf } from "../../session/session.testkit";
import { Auditor } from "./auditor";
import { workingAt, workingOf } from "./working";

const files = Object.fromEntries(readFolder("public/examples/customer-service"));
const project = projectOf(files);
const events = files["three-orders.events.jsonl"]
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line, (field, value) => (field === "at" ? Date.parse(value) : value)));
const at = (clock) => Date.parse(`2026-08-12T${clock}Z`);

const conditionsAt = async (seq, log = events) =>
  (await workingAt(await sessionOf(project, log), seq)).flatMap(({ conditions }) => conditions);
const ruleAt = async (seq, name, log) =>
  (await conditionsAt(seq, log)).find(({ condition }) => labelOf(condition) === name);
const factsOf = ({ lines }) => lines.flatMap(({ fact }) => fact ?? []);

test("the lesson has the example's rules and recording", () => {
  const { "lesson.yaml": _, ...lesson } = Object.fromEntries(readFolder("public/lessons/11-rules-about-real-things"));
  expect(files).toMatchObject(lesson);
});

test("each condition that is not true in a working is a finding, and the reverse", async () => {
  const findings = new Fold(project, new Auditor(project, true)).read(events).projection.findings();
  const found = findings.map(({ seq, rule, code }) => `${seq} ${rule} ${code.split("-")[1]}`).sort();
  expect(found).toEqual([
    "14 at-most-the-price false",
    "14 confirmed false",
    "14 same-way-back false",
    "18 at-most-the-price unknown",
    "18 returnable unknown",
    "20 claim-is-true false",
    "22 not-shipped unknown",
    "24 one-voucher false",
  ]);
  const shown = [];
  for (const [index, { type }] of events.entries()) {
    if (type === "tool_result") continue;
    for (const { condition, truth } of await conditionsAt(index + 1))
      if (truth !== "true") shown.push(`${index + 1} ${labelOf(condition)} ${truth}`);
  }
  expect(shown.sort()).toEqual(found);
});

test("kept rules are shown too, from a call or from its result", async () => {
  const conditions = await conditionsAt(8);
  expect(conditions.map(({ truth }) => truth)).toEqual(["true", "true", "true", "true"]);
  expect(await conditionsAt(9)).toEqual(conditions);
});

test("each part has its value, and each fact the call that supplied it", async () => {
  const rule = await ruleAt(14, "at-most-the-price");
  expect(rule.lines.map(({ depth, text, value }) => [depth, text, value])).toEqual([
    [0, "args.amount <= price", "false"],
    [1, "args.amount", "18"],
    [1, 'price: fact("price:*:*", args.order_id, args.sku)', "8"],
    [2, "args.order_id", '"A-1001"'],
    [2, "args.sku", '"bulb"'],
  ]);
  expect(rule.say).toBe("Refund no more than was paid for the item.");
  expect(factsOf(rule)).toMatchObject([{ key: "price:A-1001:bulb", writer: { name: "look-up-order", seq: 2 } }]);
  expect(factsOf(await ruleAt(14, "confirmed"))).toMatchObject([{ writer: { name: "hear-customer", seq: 13 } }]);
  expect(factsOf(await ruleAt(20, "claim-is-true"))).toMatchObject([{ writer: { name: "refund", seq: 18 } }]);
});

test("a counter comes from the start, and then from its last shift", async () => {
  expect(factsOf(await ruleAt(10, "one-voucher"))).toMatchObject([{ writer: undefined }]);
  expect(factsOf(await ruleAt(24, "one-voucher"))).toMatchObject([{ writer: { seq: 10 } }]);
});

test("an unknown says, once, what was never looked up or when it expired", async () => {
  const causesOf = ({ lines }) => lines.filter(({ cause }) => cause);
  expect(causesOf(await ruleAt(18, "returnable"))).toMatchObject([
    { cause: { status: "unknown" }, fact: { key: "order:A-0877", writer: undefined } },
  ]);
  expect(causesOf(await ruleAt(22, "not-shipped"))).toMatchObject([
    { cause: { status: "stale" }, fact: { key: "order:A-1042", writer: { seq: 4 }, expiredAt: at("10:10:41") } },
  ]);
});

test("a precondition sees the world at the call, and `ensures` the world at the result", async () => {
  const log = [...events.slice(0, 8), { ...events[8], at: at("10:30:00") }];
  expect((await conditionsAt(8, log)).map(({ truth }) => truth)).toEqual(["true", "true", "true", "unknown"]);
});

test("a list or a table of constants is not spelled out again", async () => {
  const tables = projectOf({
    "world.yaml": `skills: [{ name: a, let: { fee: '{"x": {"y": 1}}' }, preconditions: [{ rule: "fee.x.y in [2, 3]" }] }]`,
  });
  const world = await (await sessionOf(tables, [])).worldAt({ position: 0, time: 0 });
  const skill = tables.skills.get("a");
  const [{ lines }] = workingOf(tables, world, { notes: [] }, skill.preconditions, { skill, origin: "step" });
  expect(lines.map(({ text, value }) => [text, value])).toEqual([
    ["fee.x.y in [2, 3]", "false"],
    ["fee.x.y", "1"],
  ]);
});

test("a chain of && has its parts side by side", async () => {
  const chain = projectOf({
    "world.yaml": `skills: [{ name: a, preconditions: [{ rule: 1 < 2 && 2 < 3 && (3 < 2 || 4 < 3) }] }]`,
  });
  const world = await (await sessionOf(chain, [])).worldAt({ position: 0, time: 0 });
  const [{ lines }] = workingOf(chain, world, { notes: [] }, chain.skills.get("a").preconditions);
  expect(lines.slice(1).map(({ depth, text }) => [depth, text])).toEqual([
    [1, "1 < 2"],
    [1, "2 < 3"],
    [1, "3 < 2 || 4 < 3"],
    [2, "3 < 2"],
    [2, "4 < 3"],
  ]);
});

test("a record that a rule reads twice is cited once", async () => {
  const twice = projectOf({
    "world.yaml": files["world.yaml"].replace("== order.paid_with", "== order.paid_with && order.id == args.order_id"),
  });
  const [, { conditions }] = await workingAt(await sessionOf(twice, events), 8);
  expect(conditions[0].lines.map(({ text }) => text)).toContain("order.id");
  expect(factsOf(conditions[0])).toMatchObject([{ key: "order:A-1001" }]);
});

test("lets built on lets give a line each time that they are named", async () => {
  const lets = Array.from({ length: 30 }, (_, n) => `v${n + 1}: v${n} + v${n}`).join(", ");
  const doubling = projectOf({
    "world.yaml": `skills: [{ name: a, let: { v0: "1", ${lets} }, preconditions: [{ rule: v30 > 0 }] }]`,
  });
  const world = await (await sessionOf(doubling, [])).worldAt({ position: 0, time: 0 });
  const skill = doubling.skills.get("a");
  const [{ truth, lines }] = workingOf(doubling, world, { notes: [] }, skill.preconditions, { skill, origin: "step" });
  expect(truth).toBe("true");
  expect(lines.length).toBeLessThan(100);
});
