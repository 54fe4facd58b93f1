import { expect, test } from "vitest";
import { readProject } from "../../formats";
import type { Project } from "../../model";
import { Fold } from "../../session";
import { edited, filesOf, lint, skillFile } from "../analysis.testkit";
import { Auditor } from "../audit/auditor";
import { addFigures, type RuleFigures } from "../audit/figures";
import { editsForRules, skillNamesFor, statedRuleFor } from "./contracts";
import { type Call, eventsOf, learnFrom, plantRules, times } from "./learning.testkit";

const figuresUnder = (project: Project, episodes: Call[][]) =>
  episodes.reduce<RuleFigures[]>(
    (sum, calls) =>
      addFigures(sum, new Fold(project, new Auditor(project, false)).read(eventsOf(calls)).projection.figures()),
    [],
  );

/** Accepts every rule, one edit each, and holds the audit's figures against the learned ones. */
function acceptAll(texts: Record<string, string>, episodes: Call[][]) {
  const { rules } = learnFrom(episodes);
  expect(rules.length).toBeGreaterThan(0);
  let files: ReturnType<typeof edited> = filesOf(texts);
  for (const rule of rules) {
    expect(statedRuleFor(readProject(files), rule)).toBeUndefined();
    files = edited(files, editsForRules(readProject(files), [rule]));
  }
  const project = readProject(files);
  const figures = figuresUnder(project, episodes);
  for (const rule of rules) {
    const { held, broken } = rule;
    expect(figures).toContainEqual({ ...statedRuleFor(project, rule), checked: held + broken, broken, unknown: 0 });
  }
  return { files, project };
}

const pairs = (
  before: string,
  after: string,
  argument: string,
  valueAt = (index: number): unknown => index,
): Call[][] => [
  ...times(20, (index) => [before, after].map((tool) => ({ tool, args: { [argument]: valueAt(index) } }))),
  [{ tool: after, args: { [argument]: valueAt(99) } }],
];

test.each([1, 2, 3])("accepted rules are audited with the figures that were learned (seed %i)", (seed) => {
  const { files } = acceptAll({ "world.yaml": "" }, plantRules(seed, 80).episodes);
  expect(lint(files).filter(({ severity }) => severity !== "info")).toEqual([]);
});

test.each([
  ["text", (index: number) => `a, b = {${index}} %`],
  ["order-id", (index: number) => `${"long/".repeat(50)}${index}`],
  ["a.b", (index: number) => [index, "x"]],
  ["订单", (index: number) => index + 0.5],
])("the argument %s, with odd values and calls that lack it", (argument, valueAt) => {
  const [before, after] = ["mcp__shop__getOrder", "Cancel order"];
  const lacking = [{}, { [argument]: null }].map((args) => [before, after].map((tool) => ({ tool, args })));
  const { project } = acceptAll(skillFile("tidy"), [...pairs(before, after, argument, valueAt), ...lacking]);
  expect([...project.skills.keys()].sort()).toEqual(["cancel-order", "get-order", "tidy"]);
});

test("a skill for just that tool is used, and the rest of the file stays as it is", () => {
  const world = "# Ours\nskills:\n  - name: look-up # first\n    match: { tool: get }\n";
  const { files } = acceptAll({ "world.yaml": world }, pairs("get", "cancel", "id"));
  const text = new TextDecoder().decode(files[0]?.bytes);
  expect(text).toContain(
    '  - name: look-up # first\n    match: { tool: get }\n    postconditions: ["look-up.id:{id}"]\n',
  );
  expect(text).toContain("- name: after-look-up\n");
  expect(text).toContain("say: Call get for id {id} before cancel.\n");
});

test("a skill that stands for other calls too, or for some only, is not, and declared facts are avoided", () => {
  const world = `facts:
  "get-2.*": { type: number }
skills:
  - { name: get, match: { tool: [get, list] } }
  - { name: cancel, match: { tool: cancel, args: { id: "^1" } } }
`;
  expect([...skillNamesFor(readProject(filesOf({ "world.yaml": world })), ["get", "cancel"]).values()]).toEqual([
    "get-2",
    "cancel-2",
  ]);
  const listed = [
    { tool: "list", args: { id: 77 } },
    { tool: "cancel", args: { id: 77 } },
  ];
  acceptAll({ "world.yaml": world }, [...pairs("get", "cancel", "id"), listed]);
});

test("a rule that the project words in its own way is recognised, and a look-alike is not", () => {
  const stated = (precondition: string, argument: string | null = "id") => {
    const world = `version: 2
facts:
  "order:*": { type: record }
skills:
  - { name: look-up, match: { tool: get }, postconditions: [{ set: "order:{id}", to: output }, "seen:{id}"] }
  - { name: cancel, match: { tool: "can*" }, let: { order: 'fact("order:*", args.id)' }, preconditions: [${precondition}] }
`;
    return statedRuleFor(readProject(filesOf({ "world.yaml": world })), { before: "get", after: "cancel", argument })
      ?.rule;
  };
  expect(stated("{ name: open, rule: order.open }")).toBe("open");
  expect(stated('"seen:{id}"')).toBe("seen:{id}");
  expect(stated('"seen:{id}"', null)).toBe("seen:{id}");
  expect(stated("done:look-up", null)).toBe("done:look-up");
  for (const other of ["done:look-up", '"NOT seen:{id}"', '"seen:{other}"', '{ any: ["seen:{id}", urgent] }'])
    expect(stated(other)).toBeUndefined();
});
