import { describe, expect, it } from "vitest";
import { parseExpression } from "./compile";
import { Evaluation } from "./evaluation";
import { plainOf } from "./values";

const FACTS = { "order:A%201": { paid: 40, lines: [{ n: 1 }, { n: 5 }, { n: 2 }] }, limit: 10.5 };
const ARGS = { id: "A 1", n: 3, s: "one\ntwo", ids: ["A 1", "B"], none: null, long: "a".repeat(200_000) };

function evaluation(lets = {}, args = ARGS) {
  const scope = {
    variable: (name) => ({ args: { value: args }, now: { value: new Date("2026-05-04T06:00Z") } })[name],
    fact: (key) => (key in FACTS ? { value: FACTS[key] } : { cause: { kind: "fact", key, status: "unknown" } }),
    lets: new Map(Object.entries(lets).map(([name, source]) => [name, parseExpression(source).value])),
  };
  return new Evaluation(scope, true);
}

function run(source, using = evaluation()) {
  const parsed = parseExpression(source);
  expect(parsed.problem).toBeUndefined();
  const { value, cause } = using.evaluate(parsed.value);
  return cause ?? plainOf(value);
}

it.each([
  ["args.n * 2 + 0.5", 6.5],
  ["args.n % 2 == 1 && size(args.ids) == 2.0 && args.n in [1, 3]", true],
  ["args.n > 2 ? 1 : 0.5", 1],
  ["max(0, args.n - 5) + min(1.5, size(args.ids))", 1.5],
  ['fact("order:*", args.id).paid', 40],
  ['known("order:*", "B") || known("limit")', true],
  ['has(fact("order:*", args.id).paid) && !has(args.x)', true],
  ["args.ids[args.n - 2]", "B"],
  ['{"a": {"b": 2}}["a"].b', 2],
  ['args.s.matches("(?i)^ONE") && !args.s.matches("^two") && matches(args.s, "(?m)^two$")', true],
  ['args.s.matches("e.t") || !args.s.matches("(?s)e.t")', false],
  ['now - timestamp("2026-05-01 06:00") == duration("3d") && timestamp(0) < now', true],
  ['duration("1h30m") > duration("89m")', true],
  ["cel.bind(_run, args.n, _run + _run)", 6],
  ["args.none == null && type(args.id) == string", true],
  ['measureEdit({"path": "a.go", "old_str": args.s, "new_str": "two"}).logic + 1', 2],
  ["measureEdit(args) == null", true],
  ['args.ids.map(i, i + "!").join(",")', "A 1!,B!"],
])("%s is %j", (source, expected) => expect(run(source)).toEqual(expected));

describe("unknown", () => {
  const never = { kind: "fact", key: "order:B", status: "unknown" };
  it.each([
    ['true || fact("order:*", "B")', true],
    ['fact("order:*", "B").paid > 1 && false', false],
    ['fact("order:*", "B").paid > 1 || false', never],
    ['args.ids.exists(i, fact("order:*", i).paid == 40)', true],
    ['args.ids.all(i, fact("order:*", i).paid == 40)', never],
    ['["B", "A 1"].all(i, fact("order:*", i).paid == 0)', false],
    ["args.x.y > 1", { kind: "missing", part: "args.x" }],
    ["args.ids[7]", { kind: "missing", part: "args.ids[7]" }],
    ["(args.id + 1) * 2", { kind: "error", part: "args.id + 1", problem: "no such overload: string + int" }],
    [
      "measureEdit(args.s)",
      { kind: "error", part: "measureEdit(args.s)", problem: "measureEdit takes a call's arguments" },
    ],
    ["args.constructor", { kind: "missing", part: "args.constructor" }],
    ["args.__proto__", { kind: "missing", part: "args.__proto__" }],
  ])("%s is %j", (source, expected) => expect(run(source)).toEqual(expected));
});

describe("no expression hangs", () => {
  const ten = "[0,1,2,3,4,5,6,7,8,9]";
  const doubled = (first, twice) =>
    Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`x${n}`, n === 0 ? first : twice(`x${n - 1}`)]));
  it.each([
    ["nested loops", [..."abcdefghijkl"].reduce((body, v) => `${ten}.all(${v}, ${body})`, "true"), {}],
    ["a doubling list", "size(x59) > 0", doubled("[1]", (x) => `${x} + ${x}`)],
    ["a doubling text", "size(x59) > 0", doubled('"a"', (x) => `${x} + ${x}`)],
    ["a doubling tree", "x59 == [x58, x57]", doubled("[1]", (x) => `[${x}, ${x}]`)],
    ["a slow search", 'args.long.lastIndexOf(args.long.substring(100000) + "b") > 0', {}],
  ])("%s runs out of steps", (_, source, lets) => {
    const quick = new Evaluation({ ...evaluationScope(lets) });
    expect(run(source, quick)).toEqual({ kind: "steps" });
  });
  const evaluationScope = (lets) => ({
    variable: () => ({ value: ARGS }),
    lets: new Map(Object.entries(lets).map(([name, source]) => [name, parseExpression(source).value])),
  });

  it("matches in linear time", () => expect(run('(args.long + "!").matches("^(a+)+$")')).toBe(false));
});

it.each([
  ["args.n >", "it ends too soon", 8],
  ["args.n > 1 && nope(1)", "nope", 14],
  ['"a" + true', "string + bool", 0],
  ["1 < fact(args.id)", "a key in quotes", 9],
  ['fact("a:*:*", 1)', "takes 2 after it, not 1", 5],
  ['args.s.matches("(a)\\\\1")', "refers back", 15],
  ["_(1, 2, 3)", "no function _", 0],
  [`${"(".repeat(500)}1${")".repeat(500)}`, "limit of 60 levels", expect.any(Number)],
  [`"${"a".repeat(4000)}"`, "4000 characters", 0],
])("refuses %#", (source, problem, offset) => {
  expect(parseExpression(source)).toEqual({ ok: false, problem: expect.stringContaining(problem), offset });
});

it("lists the names and facts that it reads", () => {
  expect(parseExpression('xs.all(x, fact("a:*", x) > y)').value).toMatchObject({
    names: [{ name: "xs" }, { name: "y", start: 27 }],
    facts: [{ key: "a:*", start: 15, end: 20 }],
  });
});

it("shows each part with its value, and the turn that decided a loop", () => {
  const using = evaluation({ order: 'fact("order:*", args.id)' });
  run("order.lines.all(l, (l.n + 1) * 2 < 9)", using);
  const lines = ({ text, value, key, parts }, depth = 0) => [
    `${" ".repeat(depth)}${text} = ${value.slice(0, 8)}${key ? ` from ${key}` : ""}`,
    ...parts.flatMap((part) => lines(part, depth + 1)),
  ];
  expect(lines(using.working)).toEqual([
    "order.lines.all(l, (l.n + 1) * 2 < 9) = false",
    ' order.lines = [{"n":1}',
    '  order = {"paid":',
    '   fact("order:*", args.id) = {"paid": from order:A%201',
    '    args.id = "A 1"',
    " (l.n + 1) * 2 < 9 = false",
    "  (l.n + 1) * 2 = 12",
    "   l.n + 1 = 6",
    "    l.n = 5",
  ]);
});
