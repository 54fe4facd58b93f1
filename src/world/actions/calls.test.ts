import { expect, it } from "vitest";
import { shellCommands } from "../on-demand";
import { projectOf, stateAfter } from "../world.testkit";
import { activeStates } from "../world-state";
import { matchSignature } from "./signature";

const shell = (command, failsIf) => ({ tools: ["sh"], args: { command }, failsIf });
const skills = {
  commit: { match: shell("git commit"), pre: ["passing"] },
  test: { match: shell("go test", "^FAIL"), post: ["passing"], onFailure: ["NOT passing", "broken"] },
  look: { match: { tools: ["look"] }, post: ["seen:{order.id}"] },
  cancel: { match: { tools: ["cancel"] }, pre: ["seen:{id}"] },
  charge: { match: { tools: ["charge"] }, idempotent: false },
};
const project = projectOf({ skills });

const call = (tool, args = {}, id = "c") => ({ at: 0, type: "tool_call", call: id, tool, args });
const result = (outcome, output = "") => ({ at: 0, type: "tool_result", call: "c", outcome, output });
const ran = (command, outcome = "succeeded", output = "") => [call("sh", { command }), result(outcome, output)];
const trueAfter = (events) => activeStates(stateAfter(project, events).world);
const objections = (events) =>
  stateAfter(project, events)
    .notes.filter(({ kind }) => kind === "call-check")
    .map(({ code, skill, callSeq }) => `${callSeq} ${skill} ${code}`);

it.each([
  ["succeeded", "ok", ["passing"]],
  ["unknown", "ok", ["passing"]],
  ["succeeded", "ok\n\u001b[31mFAIL", ["broken"]],
  ["failed", "", ["broken"]],
  ["running", "FAIL", []],
  ["refused", "", []],
])("writes back a result that is %s with %j", (outcome, output, active) => {
  expect(trueAfter(ran("go test", outcome, output))).toEqual(active);
});

it("applies nothing until the real result arrives", () => {
  expect(trueAfter([call("sh", { command: "go test" })])).toEqual([]);
  expect(trueAfter([...ran("go test", "running"), result("succeeded")])).toEqual(["passing"]);
});

it("checks at the call, even one that is refused or never answered", () => {
  expect(objections([...ran("git commit", "refused"), call("sh", { command: "git commit" })])).toEqual([
    "1 commit precondition-false",
    "3 commit precondition-false",
  ]);
});

it("follows the order of a chained script", () => {
  expect(objections(ran("go test && git commit"))).toEqual([]);
  expect(objections(ran("go test && git commit", "failed", "FAIL"))).toEqual([]);
  expect(objections(ran("go test | tail && git commit", "succeeded", "FAIL"))).toEqual(["1 commit precondition-false"]);
  expect(objections(ran("git commit && go test"))).toEqual(["1 commit precondition-false"]);
});

it("fills placeholders, and takes a missing argument as missing evidence", () => {
  const looked = [call("look", { order: { id: "A 1" } }), result("succeeded")];
  expect(objections([...looked, call("cancel", { id: "A 1" }), call("cancel", { id: "A-1" }), call("cancel")])).toEqual(
    ["4 cancel precondition-false", "5 cancel precondition-unknown"],
  );
});

it("notes a repeat after a success, but not after a failure", () => {
  const charges = ["failed", "succeeded", "succeeded"].flatMap((outcome) => [call("charge"), result(outcome)]);
  expect(objections(charges)).toEqual(["5 charge repeated"]);
});

it("keeps a bounded number of unanswered calls", () => {
  const calls = Array.from({ length: 1000 }, (_, index) => call("charge", {}, `c${index}`));
  expect(stateAfter(project, calls).world.calls.size).toBe(256);
});

it("lets calls that match no skill go first", () => {
  const idle = Array.from({ length: 1000 }, (_, index) => call("unlisted", {}, `c${index}`));
  expect(stateAfter(project, [call("charge", {}, "first"), ...idle]).world.calls.has("first")).toBe(true);
});

it("keeps the rules' signature until a pattern changes", () => {
  const signatureWith = (test) => matchSignature(projectOf({ skills: { ...skills, test } }));
  expect(signatureWith({ ...skills.test, post: ["green"] })).toBe(matchSignature(project));
  expect(signatureWith({ ...skills.test, match: shell("go test", "^panic") })).not.toBe(matchSignature(project));
});

it.each([
  ["cd a && CI=1 timeout 60 ./bin/jest 2>&1 | tail", ["cd a", "jest 2>&1", "tail"]],
  ['echo "then; git commit" # git push', ["echo …"]],
  ["cat > a <<'END'\ngit commit\nEND\nls", ["cat > a", "ls"]],
  ["git commit -m \"$(cat <<'END'\ndon't \"go test)\nEND\n)\" && git push", ["cat", "git commit -m …", "git push"]],
  ["bash -lc 'if go test; then git push; fi'", ["go test", "git push"]],
  ["(cd a; make \\\n test) || true", ["cd a", "make test", "true"]],
  ['echo "`git push`" `date`', ["git push", "date", "echo … …"]],
  ["echo $((1<<2))\ngit push", ["echo …", "git push"]],
  ["echo $'it\\'s so'; git push", ["echo …", "git push"]],
])("finds the commands of %j", (script, commands) => {
  expect(shellCommands(script).map(({ text }) => text)).toEqual(commands);
});
