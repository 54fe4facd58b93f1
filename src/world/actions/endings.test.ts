import { expect, it } from "vitest";
import { beliefOf } from "../belief/belief";
import { withoutText } from "../redaction/without-text";
import { projectOf, stateAfter } from "../world.testkit";

const tools = ["sh", "PowerShell"];
const skills = {
  edit: { match: { tools, runs: "^sed -i" }, post: ["untested"] },
  test: {
    match: { tools, runs: "^go test", prints: "^(ok|FAIL) ", failsIf: "^FAIL", voidIf: "^no tests" },
    post: ["NOT failing", "NOT untested"],
    onFailure: ["failing", "NOT untested"],
  },
  commit: { match: { tools, runs: "^git commit" }, pre: ["NOT untested"] },
};
const project = projectOf({ skills });

const ran = (command, outcome = "succeeded", output = "", tool = "sh") => [
  { at: 0, type: "tool_call", call: "c", tool, args: { command } },
  { at: 0, type: "tool_result", call: "c", outcome, output },
];
const told = (events) =>
  stateAfter(project, events)
    .notes.filter(({ kind }) => kind.startsWith("call-"))
    .map(({ skill, result, code }) => `${skill} ${result ?? code}`)
    .join(", ");

it.each([
  ["cd a && go test && echo done", "failed", "", "test failed"],
  ["cd a && go test", "failed", "sh: cd: a: No such file or directory", "test unknown"],
  ["go test | tail -1", "succeeded", "", "test unknown"],
  ["go test | tail -1", "succeeded", "ok a", "test success"],
  ["go test | tail -1", "failed", "", "test failed"],
  ["go test", "failed", "ok a", "test failed"],
  ["go test", "succeeded", "no tests", ""],
  ["go test && git commit", "failed", "FAIL a", "test failed"],
  ["go test && git commit; ls", "succeeded", "ok a", "test success, commit success"],
  ["git add a && git commit && git log", "failed", "", "commit unknown"],
  ["go test a | tail; echo; go test b | tail", "succeeded", "FAIL a\nok b", "test failed"],
  ["go test | tail; git stash; go test | tail", "succeeded", "FAIL a\nok a", "test failed, test unknown"],
  ["sed -i s a.go; ./verify | tail", "succeeded", "ok a", "edit success, test success"],
  ["./verify > new.log; tail new.log", "succeeded", "FAIL a", "test failed"],
  ["cat old.log", "succeeded", "ok a", ""],
  ["make; cat old.log", "succeeded", "ok a", "test unknown"],
  ["sed -i s a.go; git commit", "succeeded", "ok a", "edit success, test success, commit success"],
  ["sed -i s a.go; git commit", "succeeded", "", "edit success, commit precondition-false, commit success"],
])("reads %j, which %s with %j, with or without its text", (command, outcome, output, expected) => {
  const events = ran(command, outcome, output);
  expect(told(events)).toBe(expected);
  expect(told(events.map(withoutText(project)))).toBe(expected);
});

it("lets the later command of a script have the last word on a declared fact", () => {
  const pooled = projectOf({ facts: { untested: { initial: false } }, skills });
  const { world } = stateAfter(pooled, ran("sed -i s a.go; go test"));
  expect(beliefOf(pooled, world, "untested")).toMatchObject({ status: "known", value: false });
});

it("reads the script of a PowerShell tool as PowerShell", () => {
  expect(told(ran("& C:\\go\\go.exe test", "failed", "", "PowerShell"))).toBe("test failed");
});

it("writes what the possible outcomes agree on, and makes the rest unknown", () => {
  const after = (...events) => {
    const { world } = stateAfter(project, events.flat());
    return ["failing", "untested"].map((key) => beliefOf(project, world, key).status);
  };
  expect(after(ran("sed -i s a.go"), ran("go test | tail -0"))).toEqual(["unknown", "known"]);
  expect(after(ran("sed -i s a.go"), ran("make && go test", "failed"))).toEqual(["unknown", "unknown"]);
  expect(after(ran("make && go test", "failed"))).toEqual(["unknown", "known"]);
});

const gated = (pre) =>
  projectOf({
    skills: {
      check: { match: { tools, runs: "^check" }, post: ["checked"] },
      ship: { match: { tools, runs: "^ship" }, pre },
    },
  });

it.each([
  ["check", "succeeded", true],
  ["check && ls", "succeeded", true],
  ["check | tail", "succeeded", false],
  ["check; ls", "succeeded", false],
  ["check || true", "succeeded", false],
  ["check && grep x y", "failed", false],
])("opens a gate after %j only if the exit code proves it", (command, outcome, opens) => {
  for (const key of ["checked", "done:check"]) {
    const rules = gated([key]);
    const events = ran(command, outcome);
    for (const log of [events, events.map(withoutText(rules))])
      expect(beliefOf(rules, stateAfter(rules, log).world, key).value === true).toBe(opens);
  }
});

it("doubts a change to a file only if its tool complained", () => {
  expect(told(ran("sed -i s a.go; ls", "succeeded", "sed: can't read a.go"))).toBe("edit unknown");
});
