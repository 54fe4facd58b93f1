import { expect, test } from "vitest";
import { readProject } from "../../formats";
import { edited, filesOf } from "../../formats/edit/edit.testkit";
import { RULES } from "../../formats/formats.testkit";
import { lintProject } from "./lint";

const lintOf = (files) => lintProject(readProject(files), files);
const lint = (text) => lintOf(filesOf({ "world.yaml": text }));
const said = (text) => lint(text).map(({ code, message, fix }) => `${code}: ${message}. ${fix}`);

test("a world of rules, records and counters is clean", () => {
  expect(said(RULES)).toEqual([]);
});

test.each([
  ['known("order:*"', 'known("ordre:*"', /^no-producer: refund and cancel read ordre:\*.*Did you mean order:\*/],
  [`'fact("order:*"`, `'fact("ordre:*"`, /^no-producer: .*Did you mean order:\*/],
  ['"tier:{id} == gold"', '"teir:{id} == gold"', /^no-producer: refund reads teir:\*.*Did you mean tier:\*/],
  ['"tier:{id} == gold"', '"tier:{id} == glod"', /^bad-value: .*Did you mean gold/],
  ['set: "order:{item.id}"', 'set: "ordre:{item.id}"', /^near-duplicate-key: ordre:\* and order:\*/],
])("%s as %s is found once, and its repair mends it", (good, bad, expected) => {
  const text = RULES.replace(good, bad);
  expect(said(text)).toEqual([expect.stringMatching(expected)]);
  const { edits } = lint(text)[0].repair;
  expect(edited(filesOf({ "world.yaml": text }), ...edits)).toEqual(filesOf({ "world.yaml": RULES }));
});

test.each([
  [
    "args.amount <= most",
    'fact("tier:*", args.id) in ["gold", "basik"]',
    /^bad-value: refund compares tier:\* with "basik".*basic/,
  ],
  ["min(order.total, 100)", `'fact("tier:*", 1)'\n      top: most != "glod"`, /^bad-value: .*Did you mean gold/],
  [
    '"tier:{id} = {output.tier}"',
    `{ set: "tier:{id}", to: 'output.vip ? "golden" : "basic"' }`,
    /^bad-value: look sets/,
  ],
  ["output.paid == args.amount", `'known("ledger")'`, /^no-producer: refund reads ledger, which nothing supplies/],
  ["args.amount <= most", 'fact("done:lok")', /^no-producer: .*Did you mean done:look/],
  ["args.amount <= most", 'fact("scratch.idea")', /^never-runs/],
  ["looks >= 1", "args.amount > 5", /^no-producer: .*write rule: before it/],
  ["looks >= 1", "args.amount != 5", /^no-producer: .*write rule: before it/],
  ["{ type: record }", "{ type: record, owners: [look] }", /^not-owner: cancel writes order:\{item.id\}/],
  ["looks += 1", 'looks += 1\n      - "tier:{id} += 1"', /^bad-value: look says tier:\{id\} \+= 1/],
])("%s as %s is found", (good, bad, expected) => {
  expect(said(RULES.replace(good, bad))).toEqual([expect.stringMatching(expected)]);
});

test.each([
  ["what a skill ensures of its own effect", "{ name: a, match: { tool: a }, ensures: [x], postconditions: [x, g] }"],
  [
    "a warning about its own effect",
    "{ name: a, preconditions: [{ level: warning, that: [x] }], postconditions: [x, g] }",
  ],
  ["alternatives that exclude each other", "{ name: a, preconditions: [{ any: [g, NOT g] }], postconditions: [g] }"],
  [
    "a counter",
    "{ name: a, idempotent: true, postconditions: [n += 1, n += 2] }, { name: b, preconditions: [n == 6], postconditions: [g] }",
  ],
  [
    "a computed value",
    "{ name: a, postconditions: [{ set: n, to: 2 + 2 }] }, { name: b, preconditions: [n == 4], postconditions: [g] }",
  ],
  [
    "a member of a family",
    "{ name: a, match: { tool: a }, postconditions: ['k:{id}'] }, { name: b, preconditions: ['k:7'], postconditions: [g] }",
  ],
  [
    "a repeated rule name",
    "{ name: a, preconditions: [{ name: r, rule: 1 < 2 }, { name: r, rule: 2 < 3 }], postconditions: [g] }",
  ],
  [
    "a loop's variable that hides a let",
    `{ name: a, let: { v: 'fact("t")' }, preconditions: [{ rule: '["z"].all(v, v == "z")' }], postconditions: [g] }`,
  ],
])("%s raises no alarm", (_, skills) => {
  expect(said(`goal: [g]\nfacts: { t: { values: [p, q] } }\nskills: [${skills}]\n`)).toEqual([]);
});
