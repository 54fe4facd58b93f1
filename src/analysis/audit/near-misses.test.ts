import { expect, test } from "vitest";
import { projectOf } from "../../formats/formats.testkit";
import { Fold } from "../../session";
import { Auditor } from "./auditor";

const project = projectOf({
  "world.yaml": `
facts:
  "order:*": { type: record, valid_for: 10m }
  "customer:*": { type: record }
  door: { values: [open, shut] }
skills:
  - { name: order, match: { tool: order }, postconditions: [{ set: "order:{id}", to: output }] }
  - { name: customer, match: { tool: customer }, postconditions: [{ set: "customer:{id}", to: output }] }
  - name: cancel
    match: { tool: cancel }
    preconditions: [{ name: open, rule: 'fact("order:*", args.id).isOpen' }]
  - name: reopen
    match: { tool: reopen }
    preconditions: [{ name: open, rule: 'fact("order:*", args.id).isOpen' }]
    postconditions: [{ set: "order:{id}", to: output }]
  - name: upgrade
    match: { tool: upgrade }
    preconditions: [{ name: gold, rule: 'fact("customer:*", fact("order:*", args.id).by).isGold' }]
  - { name: enter, match: { tool: enter }, preconditions: [door == open] }
  - { name: push, match: { tool: push }, postconditions: [door = open] }
`,
});

const WAIT = "wait";
function logOf(steps) {
  let at = 0;
  return steps.flatMap((step, index) => {
    at += step === WAIT ? 3_600_000 : 1000;
    if (!Array.isArray(step)) return step === WAIT ? [] : { ...step, at };
    const [tool, output = {}, outcome = "succeeded", id = "a"] = step;
    return [
      { at, type: "tool_call", call: `c${index}`, tool, args: { id } },
      { at, type: "tool_result", call: `c${index}`, outcome, output: JSON.stringify(output) },
    ];
  });
}
const audit = () => new Fold(project, new Auditor(project, false));

const [OPEN, CLOSED] = [true, false].map((isOpen) => ["order", { isOpen, by: "a" }]);
const [GOLD, PLAIN] = [true, false].map((isGold) => ["customer", { isGold }]);
const SEEN_OPEN = { type: "observe", key: "door", value: "open" };

test.each([
  ["the expired value holds", [OPEN, WAIT, ["cancel"]], "the expired value of order:a"],
  ["the next report holds", [["cancel"], OPEN], "order:a as it was next reported, at step 3"],
  ["the next report holds where the expired value did not", [CLOSED, WAIT, ["cancel"], OPEN], "next reported"],
  ["the fact is next observed", [["enter"], SEEN_OPEN], "door as it was next reported"],
  ["it leads to a fact that was known", [GOLD, ["upgrade"], OPEN], "order:a as it was next reported, at step 5."],
  ["it leads to a fact that comes later", [["upgrade"], OPEN, GOLD], "customer:a as it was next reported"],
  ["it leads to a fact that came between", [["upgrade"], GOLD, OPEN], "customer:a as it was next reported"],
  ["nothing shows the fact", [["cancel"]], undefined],
  ["the expired value breaks the rule", [CLOSED, WAIT, ["cancel"]], undefined],
  ["only the report after next holds", [["cancel"], CLOSED, OPEN], undefined],
  ["another order is reported", [["cancel"], [...OPEN, "succeeded", "b"]], undefined],
  ["the call failed", [OPEN, WAIT, ["cancel", {}, "failed"], OPEN], undefined],
  ["the call was refused", [OPEN, WAIT, ["cancel", {}, "refused"], OPEN], undefined],
  ["the call itself made it so", [["reopen", { isOpen: true }], OPEN], undefined],
  ["a later action made it so", [["enter"], ["push"], SEEN_OPEN], undefined],
  ["it leads to a fact that has changed since", [PLAIN, ["upgrade"], GOLD, OPEN], undefined],
  ["a field is missing too", [["order", {}], WAIT, ["cancel"]], undefined],
])("a near miss, or none, when %s", (_, steps, why) => {
  const log = logOf(steps);
  const findings = audit().read(log).projection.findings();
  expect(findings.map(({ code }) => code)).toEqual(["precondition-unknown"]);
  expect(findings[0].nearMiss).toEqual(why && expect.stringContaining(why));

  for (let cut = 1; cut < log.length; cut++) {
    const resumed = audit().resume(audit().read(log.slice(0, cut)).save());
    expect(resumed.read(log.slice(cut)).projection.findings()).toEqual(findings);
  }
});

test("the chain goes on to the report that shows it", () => {
  const [{ chain }] = audit()
    .read(logOf([["cancel"], OPEN]))
    .projection.findings();
  expect(chain.map(({ seq, role }) => `${seq} ${role}`)).toEqual(["1 cancel was called", "3 order succeeded"]);
});
