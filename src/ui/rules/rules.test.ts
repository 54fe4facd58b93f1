import { describe, expect, test } from "vitest";
import { emptyApp } from "../../app/app.testkit";
import { importRecording } from "../../app/import/import-recording";
import { askRecordings } from "../../app/overview/recordings-worker";
import { edit, undo } from "../../app/project/editing";
import { addProject } from "../../app/project/library";
import { currentBench, ownProject } from "../../app/session/workbench";
import { readProject, writeEventLog } from "../../formats";
import { filesOf } from "../../formats/edit/edit.testkit";
import { formatCondition, parseCondition } from "../../model";
import { formOf } from "../inspector/form-values";
import { conditionOf, draftOf, effectTextOf, emptyRule, placeIn, problemIn } from "./drafts";
import { expressionOffers } from "./expression-offers";
import { skillFor } from "./picked-field";
import { proposeMemory } from "./remembering";
import { constantFor, expressionOf, firstRequirement, operandsFor, testsFor } from "./requirement";
import { declarationOf, editsAt, targetOf, twinsOf } from "./target";

const WORLD = `version: 2
facts:
  "loan:*": { type: record }
skills:
  - name: look-up
    match: { tool: get_loan }
    postconditions: [{ set: "loan:{loan_id}", to: output }]
  - name: renew
    match: { tool: renew_loan }
    let: { loan: 'fact("loan:*", args.which)' }
`;
const LOAN = {
  id: "L1",
  weeks_left: 3,
  due: "2026-03-01",
  open: true,
  note: null,
  tags: ["rare"],
  "shelf mark": { room: 'the "old" wing' },
  books: [{ title: "Tides", copies: [{ fee: 2 }, { fee: 2 }] }],
};

const callOf = (tool, args) => ({ type: "tool_call", call: "c", at: 0, tool, args });
function pick(call, output, root, ...path) {
  const value = path.reduce((holder, step) => holder[step], root === "args" ? call.args : output);
  return { call, output, root, path, value };
}
const inLoan = (...path) => pick(callOf("get_loan", { loan_id: "L1" }), LOAN, "output", ...path);
const rule = (source) => parseCondition(JSON.stringify({ rule: source }), { placeholders: true }).value;

/** Each call is its tool, its arguments and its output. With no output it fails. */
const logOf = (...calls) =>
  calls.flatMap(([tool, args, output], index) => {
    const [at, call] = [Date.UTC(2026, 0, 1, 0, index), `c${index}`];
    const outcome = output ? "succeeded" : "failed";
    return [
      { at, type: "tool_call", call, tool, args },
      { at, type: "tool_result", call, outcome, output: JSON.stringify(output ?? "no") },
    ];
  });

async function library(world = WORLD) {
  const { app } = await emptyApp();
  await addProject(app, "library", { kind: "new" }, filesOf({ "world.yaml": world }));
  const logs = {
    careful: logOf(
      ["get_loan", { loan_id: "L1" }, LOAN],
      ["renew_loan", { which: "L1", weeks: 2 }, { weeks: 2 }],
      ["renew_loan", { which: "L1", weeks: 5 }],
    ),
    hasty: logOf(["renew_loan", { which: "L1", weeks: 1 }, { weeks: 4 }]),
  };
  for (const [name, events] of Object.entries(logs))
    await importRecording(app, [{ path: `${name}.jsonl`, blob: new Blob([writeEventLog(events)]) }]);
  const project = () => ownProject(currentBench(app));
  const { rules } = await askRecordings(app, async ({ rules }) => ({ rules }));
  return { app, project, rules, skill: (name) => project().skills.get(name) };
}

const countsOf = ({ verdicts }) => [verdicts.true.count, verdicts.false.count, verdicts.unknown.count];

describe("trying a rule", () => {
  test("counts the calls of every session, each in its own world, and says where they are", async () => {
    const { rules, skill } = await library();
    const trial = await rules.trial(skill("renew"), "preconditions", rule("args.weeks <= loan.weeks_left"));
    expect(countsOf(trial)).toEqual([1, 1, 1]);
    expect(trial.verdicts.false.calls).toMatchObject([{ sessionName: expect.stringContaining("careful"), seq: 5 }]);
    expect(trial.verdicts.false.calls[0].values).toBe("args.weeks = 5, loan.weeks_left = 3");
    expect(trial.verdicts.unknown.calls).toMatchObject([{ seq: 1, cause: expect.stringContaining("loan:L1") }]);
    expect(countsOf(await rules.trial(skill("renew"), "ensures", rule("output.weeks == args.weeks")))).toEqual([
      1, 1, 0,
    ]);
  });

  test("counts only the sessions that have such a call, and shows the item that broke a loop", async () => {
    const { rules, skill } = await library();
    const trial = await rules.trial(skill("look-up"), "ensures", rule('output.books.all(b, b.title == "Dunes")'));
    expect(trial.sessionCount).toBe(1);
    expect(trial.verdicts.false.calls[0].values).toContain('b.title = "Tides"');
  });

  test("drops a trial that a newer one has outdated", async () => {
    const { rules, skill } = await library();
    const asked = ["args.weeks < 2", "args.weeks < 3"].map((each) =>
      rules.trial(skill("renew"), "preconditions", rule(each)),
    );
    const [first, second] = await Promise.all(asked);
    expect(first).toBeUndefined();
    expect(countsOf(second)).toEqual([2, 1, 0]);
  });
});

describe("require that", () => {
  test("every comparison that is offered can be judged on the call that it came from", async () => {
    const { rules, skill } = await library();
    const paths = [
      [],
      ...Object.keys(LOAN).map((name) => [name]),
      ["shelf mark", "room"],
      ["books", 0, "copies", 1, "fee"],
    ];
    for (const picked of paths.map((path) => inLoan(...path))) {
      for (const each of testsFor(picked.value)) {
        const choice = { ...firstRequirement(picked), test: each.label, constant: constantFor(each, picked.value) };
        const source = expressionOf(picked, choice);
        const isDenial = /\bnot\b|less than|more than/.test(each.label);
        expect(countsOf(await rules.trial(skill("look-up"), "ensures", rule(source))), source).toEqual(
          isDenial ? [0, 1, 0] : [1, 0, 0],
        );
      }
    }
  });

  test.each([
    ["all", "output.books.all(book, book.copies.all(copy, copy.fee == 2))"],
    ["exists", "output.books.exists(book, book.copies.exists(copy, copy.fee == 2))"],
    ["one", "output.books[0].copies[1].fee == 2"],
  ])("a field inside lists, for %s", (quantifier, source) => {
    const picked = inLoan("books", 0, "copies", 1, "fee");
    expect(expressionOf(picked, { ...firstRequirement(picked), quantifier })).toBe(source);
  });

  test("a remembered record is offered under the argument that keys it, whatever that is called", async () => {
    const { rules, skill, project } = await library();
    const picked = pick(callOf("renew_loan", { which: "L1", weeks: 2 }), undefined, "args", "weeks");
    const operands = operandsFor(project(), picked, await rules.recordedData(skill("renew")));
    expect(operands.filter(({ type }) => type === "number").map(({ expression }) => expression)).toEqual(
      expect.arrayContaining(['fact("loan:*", args.which).weeks_left', "loan.weeks_left", "size(loan.books)"]),
    );
    expect(operands.map(({ expression }) => expression)).not.toContain("args.weeks");
  });

  test("a family with two keys is offered when the call has both as arguments", async () => {
    const world = `${WORLD}    postconditions: [{ set: "fee:{which}:{output.weeks}", to: "2" }]\n`;
    const { rules, skill, project } = await library(world);
    const picked = pick(callOf("renew_loan", { which: "L1", weeks: 2 }), undefined, "args", "weeks");
    expect(operandsFor(project(), picked, await rules.recordedData(skill("renew")))).toContainEqual(
      expect.objectContaining({ label: "fee:{which}:{weeks}", expression: 'fact("fee:*:*", args.which, args.weeks)' }),
    );
  });

  test("a skill for every tool is not where one tool's rule goes", () => {
    const project = readProject(filesOf({ "world.yaml": 'skills: [{ name: get-loan, match: { tool: "*" } }]' }));
    expect(skillFor(project, inLoan().call)).toMatchObject({ name: "get-loan-2", match: { tools: ["get_loan"] } });
  });
});

describe("remember this", () => {
  const empty = readProject([]);
  const made = (args, output) => pick(callOf("lend", args), output, "output");
  test.each([
    [inLoan(), "loan:{loan_id}", "record"],
    [inLoan("weeks_left"), "loan.weeks_left:{loan_id}", "number"],
    [made({ member_id: "M", title: "Tides", weeks: 2 }, { loan_id: "L2" }), "loan:{output.loan_id}", "record"],
    [pick(callOf("get_hours", {}), "9 to 5", "output"), "hours", "text"],
  ])("proposes a key and a type (%#)", (picked, key, type) => {
    expect(proposeMemory(empty, picked)).toMatchObject({ key, type });
  });

  test("a field of a list's item is remembered for every item that can be told apart", () => {
    const fee = (...lines) => pick(callOf("get_loan", { loan_id: "L1" }), { lines }, "output", "lines", 0, "fee");
    expect(proposeMemory(empty, fee({ code: "a", fee: 1 }, { code: "b", fee: 1 }))).toEqual({
      key: "loan.fee:{loan_id}:{item.code}",
      each: "output.lines",
      if: "",
      to: "item.fee",
      type: "number",
    });
    const alike = fee({ code: "a", fee: 1 }, { code: "a", fee: 2 });
    expect(proposeMemory(empty, alike)).toMatchObject({ each: "", to: "output.lines[0].fee" });
  });

  test("makes the skill, the family and the effect in one undo step", async () => {
    const { app, project } = await library("goal: [done]\n");
    const before = currentBench(app).files;
    const task = { kind: "remember", picked: inLoan() };
    const [target, draft] = [targetOf(project(), task), proposeMemory(project(), task.picked)];
    const edits = editsAt(project(), target, effectTextOf(draft, target.skill, target.field));
    await edit(app, "remembering", [...declarationOf(project(), draft), ...edits.value]);
    expect(project().diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(project().families).toMatchObject([{ key: "loan:*", type: "record" }]);
    expect(project().skills.get("get-loan").postconditions).toMatchObject([
      { key: "loan:{loan_id}", to: { source: "output" } },
    ]);
    await undo(app);
    expect(currentBench(app).files).toEqual(before);
  });
});

describe("an item that skills share through a YAML anchor", () => {
  const SHARED = `version: 2
skills:
  - name: lend
    match: { tool: lend }
    let:
      most: &most '1 + 2'
    preconditions:
      - &short
        name: short
        rule: args.weeks < 3
  - name: renew
    match: { tool: renew_loan }
    let: { most: *most }
    preconditions: [*short]
`;
  test.each(
    ["lend", "renew"].flatMap((name) => [
      [name, "preconditions", '{"name":"short","rule":"args.weeks < 3"}', '{"name":"short","rule":"args.weeks < 4"}'],
      [
        name,
        "preconditions",
        '{"name":"short","rule":"args.weeks < 3"}',
        '{"name":"brief","level":"warning","any":["a","b"]}',
      ],
      [name, "let", "most: 1 + 2", "most: 2 + 2"],
    ]),
  )("is changed in all of them from %s (%s, %#)", async (name, field, item, text) => {
    const { app, project } = await library(SHARED);
    const target = targetOf(project(), { kind: "rule", subject: { kind: "skill", name }, field, item });
    const targets = [target, ...twinsOf(project(), target)];
    await edit(
      app,
      "changing",
      targets.flatMap((each) => editsAt(project(), each, text).value),
    );
    for (const name of ["lend", "renew"])
      expect(formOf(project(), { kind: "skill", name }).values[field]).toEqual([text]);
  });
});

describe("the expression editor", () => {
  test("completes from the recorded calls", async () => {
    const { rules, skill, project } = await library();
    const context = {
      ...placeIn(skill("renew"), "ensures"),
      project: project(),
      data: await rules.recordedData(skill("renew")),
    };
    const first = (before) => expressionOffers(before, context).offers[0];
    expect(first("args.we")).toEqual({ word: "weeks", hint: "1" });
    expect(first("1 < output.")).toMatchObject({ word: "weeks" });
    expect(first("size(lo")).toMatchObject({ word: "loan" });
    expect(first('fact("lo').word).toBe('loan:*", args.which)');
    expect(first('fact("loan:*", args.which).du')).toEqual({ word: "due", hint: '"2026-03-01"' });
    expect(first("loan.books[0].ti")).toMatchObject({ word: "title" });
    expect(first("loan.books.all(b, b.copies.exists(c, c.")).toMatchObject({ word: "fee" });
    expect(first("loan.books.ex")).toMatchObject({ word: "exists(" });
    expect(first('loan.due == "ar')).toBeUndefined();
  });

  const skill = readProject(filesOf({ "world.yaml": WORLD })).skills.get("renew");
  test.each([
    ["args.weeks <= laon.weeks_left", "laon", "Did you mean loan?"],
    ["args.weeks == output.weeks", "output", "Ensures"],
    ["args.weeks <", "<", "ends too soon"],
  ])("marks the error in %s", (source, marked, words) => {
    const { from, to, message } = problemIn(source, placeIn(skill, "preconditions"));
    expect([source.slice(from, to), message]).toEqual([marked, expect.stringContaining(words)]);
  });

  test("a nested rule comes back from its draft as it was, and an empty one is no rule", () => {
    const text =
      '{"name":"a","level":"warning","any":["NOT late",{"name":"b","that":[{"rule":"loan.open"}]}],"say":"No."}';
    const place = placeIn(skill, "preconditions");
    expect(formatCondition(conditionOf(draftOf(parseCondition(text, { placeholders: true }).value), place).value)).toBe(
      text,
    );
    expect(conditionOf(emptyRule(), place)).toBeUndefined();
  });
});
