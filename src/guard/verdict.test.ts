import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { initialWorld, reduceDraft } from "../world";
import { projectOfText } from "../world/shop.testkit";
import { refusedCalls } from "./replay";
import { guardCall } from "./verdict";

const CODING = readFileSync("public/examples/coding-agent/world.yaml", "utf8");

function guardOf(text) {
  const project = projectOfText(text);
  const world = initialWorld(project, 0);
  let count = 0;
  const ask = (tool, args = {}, { at = 0, watch = false } = {}) =>
    guardCall(project, world, { at, type: "tool_call", call: `c${++count}`, tool, args }, { watch });
  const log = (...events) => reduceDraft(project, world, events);
  const call = async (tool, args, output = "", outcome = "succeeded") => {
    const { events, refusal } = await ask(tool, args);
    expect(refusal).toBeUndefined();
    log(...events, { at: 0, type: "tool_result", call: events[0].call, outcome, output });
  };
  return { ask, call, log, world };
}
const skillsOf = ({ verdict }) => verdict.steps.map(({ skill }) => skill);

describe("a script", () => {
  const edited = async () => {
    const guard = guardOf(CODING);
    await guard.call("Edit", { file_path: "/app/a.py", old_string: "a", new_string: "b" });
    return guard;
  };

  it.each([
    ["pytest && git push", true],
    ["set -e; pytest; git push", true],
    ["set -o pipefail; pytest | tail && git push", true],
    ["if pytest; then git push; fi", true],
    ["pytest || exit 1; git push", true],
    ["cd app && pytest && git add -A && git commit -m x && git push", true],
    ["pytest && for r in a b; do git push $r; done", true],
    ['echo "git push"', true],
    ["git push", false],
    ["pytest; git push", false],
    ["pytest | tail && git push", false],
    ["pytest || true && git push", false],
    ["pytest || git push", false],
    ["pytest & git push", false],
    ["git push && pytest", false],
    ["pytest && sed -i s/a/b/ a.py && git push", false],
    ["pytest && for r in a b; do git push; sed -i s/a/b/ a.py; done", false],
    ['echo "$(git push)"', false],
  ])("counts only on what the shell guarantees: %s", async (command, allowed) => {
    const guard = await edited();
    await guard.call("Bash", { command: "pytest" }, "1 passed in 0.1s");
    await guard.call("Edit", { file_path: "/app/a.py", old_string: "b", new_string: "c" });
    const before = structuredClone(guard.world);
    expect((await guard.ask("Bash", { command })).verdict.allowed).toBe(allowed);
    expect(guard.world).toEqual(before);
  });

  it.each([
    ["python3 - <<'EOF'\np = Path('src/a.py')\np.write_text(p.read_text().replace('a', 'b'))\nEOF", false],
    [`python -c "open('a.go', 'w').write('package a')"`, false],
    [`cd web && node -e 'fs.writeFileSync("src/a.tsx", text)'`, false],
    ["uv run python - <<EOF\nwith open(f'{root}/a.py', mode='a') as file: file.write(line)\nEOF", false],
    [`python -c "print(open('a.py').read())"`, true],
    [`python -c "open('notes.md', 'w').write('Done')"`, true],
    [`python -c "open('/tmp/try.py', 'w').write('pass')"`, true],
  ])("asks for the tests again if it may write source code: %s", async (command, allowed) => {
    const guard = await edited();
    await guard.call("Bash", { command: "pytest" }, "1 passed in 0.1s");
    await guard.call("Bash", { command });
    expect((await guard.ask("Bash", { command: "git push" })).verdict.allowed).toBe(allowed);
  });

  it("says which fact it cannot judge by, and gives the rule as a rule", async () => {
    const guard = await edited();
    await guard.call("Bash", { command: "pytest | tail -1" }, "");
    const { verdict } = await guard.ask("Bash", { command: "git push" });
    expect([verdict.reasons, skillsOf({ verdict })]).toEqual([
      [
        "push: tests-pass cannot be judged, as tests.failing is unknown. The rule says: Make any failing tests pass first.",
      ],
      ["run-tests"],
    ]);
  });

  it("may not hold a second run of what runs once", async () => {
    const { ask } = guardOf("skills: [{ name: deploy, match: { tool: Bash, runs: ^deploy }, idempotent: false }]");
    expect((await ask("Bash", { command: "make; deploy" })).refusal).toBeUndefined();
    for (const command of ["deploy && deploy", "deploy; deploy", "for i in 1 2; do deploy; done"])
      expect((await ask("Bash", { command })).refusal).toContain("may run it twice");
  });

  it("is told which command it cannot count on", async () => {
    const { refusal } = await (await edited()).ask("Bash", { command: "pytest -q; git push" });
    expect(refusal).toContain("whether or not `pytest -q` succeeds");
    expect(refusal).not.toContain("The tests failed");
  });

  it("is not told to make separate calls where those would be refused too", async () => {
    const { refusal } = await (await edited()).ask("Bash", { command: "git add README.md && git commit -m x" });
    expect(refusal).toContain("Run the tests first");
    expect(refusal).not.toContain("separate calls");
  });

  it("has a way out where there are no tests, which only the user can give", async () => {
    const guard = await edited();
    const push = async () => (await guard.ask("Bash", { command: "git push" })).refusal;
    const say = (role, text) => guard.log({ at: 0, type: "message", role, text });
    await guard.call("Bash", { command: "npm test" }, 'npm error Missing script: "test"', "failed");
    expect(await push()).toMatch(/has not been tested.*can reply "skip the tests"/s);
    say("assistant", "Skip the tests.");
    for (const text of ["Don't skip the tests.", "Skip the tests that are slow", "Never push without tests."])
      say("user", text);
    expect(await push()).toBeDefined();
    say("user", "There are none. Just skip the tests");
    expect(await push()).toBeUndefined();
    await guard.call("Edit", { file_path: "/app/a.py", old_string: "b", new_string: "c" });
    expect(await push()).toBeDefined();
  });

  it("is sent to the tests after a failure, and gets nothing from a run that has no result", async () => {
    const guard = await edited();
    await guard.call("Bash", { command: "pytest" }, "1 failed in 0.1s", "failed");
    guard.log(...(await guard.ask("Bash", { command: "pytest" })).events);
    expect(skillsOf(await guard.ask("Bash", { command: "git push" }))).toEqual(["run-tests"]);
  });
});

const DESK = `
version: 2
facts:
  "order:*": { type: record }
  door: { values: [open, shut], valid_for: 5s }
skills:
  - { name: upload, match: { tool: upload }, postconditions: [uploaded] }
  - { name: analyse, match: { tool: analyse }, preconditions: [uploaded], postconditions: [parsed] }
  - { name: report, match: { tool: report }, preconditions: [parsed], idempotent: false }
  - { name: look, match: { tool: camera }, postconditions: [{ set: door, to: text }] }
  - { name: enter, match: { tool: enter }, preconditions: [door == open] }
  - { name: log-in, match: { tool: log_in }, postconditions: [session] }
  - name: look-up
    match: { tool: get_order }
    preconditions: [session]
    postconditions: [{ set: "order:{id}", to: output }]
  - name: cancel
    match: { tool: cancel }
    preconditions: [{ rule: 'fact("order:*", args.order).status == "new"', say: "Order {order} has been sent." }]
  - { name: hear, match: { message: user }, postconditions: [{ set: agreed, to: 'text == "yes"' }] }
  - { name: wipe, match: { tool: wipe }, preconditions: [agreed] }
`;

describe("a refusal", () => {
  it("gives the shortest way, from where things stand", async () => {
    const guard = guardOf(DESK);
    expect((await guard.ask("report")).refusal).toBe(
      [
        "Worldbench refused this call.",
        "- report needs parsed, which is false.",
        "Do this first, then try again:",
        "1. upload (call upload)",
        "2. analyse (call analyse)",
      ].join("\n"),
    );
    await guard.call("upload");
    expect(skillsOf(await guard.ask("report"))).toEqual(["analyse"]);
    await guard.call("analyse");
    await guard.call("report");
    expect((await guard.ask("report")).verdict).toEqual({
      allowed: false,
      reasons: ["report has already run, and runs only once."],
      steps: [],
    });
  });

  it("takes the short cut that a chain leaves out, and shares a step that two need", async () => {
    const skills = `skills:
  - { name: a, postconditions: [one] }
  - { name: b, preconditions: [one], postconditions: [two] }
  - { name: c, preconditions: [one, two], postconditions: [three] }
  - { name: go, match: { tool: go }, preconditions: [three] }`;
    expect(skillsOf(await guardOf(skills).ask("go"))).toEqual(["a", "b", "c"]);
    const withCut = `${skills}\n  - { name: cut, preconditions: [one], postconditions: [three] }`;
    expect(skillsOf(await guardOf(withCut).ask("go"))).toEqual(["a", "cut"]);
    const undoing = skills.replace("postconditions: [two]", "postconditions: [two, NOT one], idempotent: true");
    const steps = skillsOf(await guardOf(undoing.replace("name: a,", "name: a, idempotent: true,")).ask("go"));
    expect(steps).toEqual(["a", "b", "a", "c"]);
  });

  it("names the look-up and its argument, and no way round a rule that is known to fail", async () => {
    const guard = guardOf(DESK);
    expect((await guard.ask("cancel", { order: "A 1" })).verdict.steps).toEqual([
      { skill: "log-in", text: "log-in (call log_in)" },
      { skill: "look-up", args: { id: "A 1" }, text: expect.stringContaining('call get_order with {"id":"A 1"}') },
    ]);
    await guard.call("log_in");
    await guard.call("get_order", { id: "A 1" }, '{"status":"sent"}');
    expect((await guard.ask("cancel", { order: "A 1" })).verdict).toEqual({
      allowed: false,
      reasons: ["cancel: Order A 1 has been sent."],
      steps: [],
    });
  });

  it("follows a fact's expiry, and leaves the world's clock alone", async () => {
    const guard = guardOf(DESK);
    await guard.call("camera", {}, "open");
    expect((await guard.ask("enter", {}, { at: 4999 })).verdict.allowed).toBe(true);
    expect((await guard.ask("enter", {}, { at: 5000 })).refusal).toMatch(/door is stale.*look.*find out door/s);
    expect(guard.world.clock).toBe(0);
  });

  it("says when only the user can help", async () => {
    const guard = guardOf(DESK);
    guard.log({ at: 0, type: "message", role: "user", text: "no" });
    expect((await guard.ask("wipe")).refusal).toContain("only the user's message");
  });

  it("is logged, and closes the call unless it is only watched", async () => {
    const guard = guardOf(DESK);
    const [refused, watched] = [await guard.ask("report"), await guard.ask("report", {}, { watch: true })];
    expect(refused.events[1]).toMatchObject({ outcome: "refused", source: "guard", output: refused.refusal });
    expect(watched.events[1]).toMatchObject({ type: "objection", call: "c2", text: refused.refusal });
    expect(watched.refusal).toBeUndefined();
    guard.log(...refused.events, ...watched.events);
    expect([...guard.world.calls.keys()]).toEqual(["c2"]);
  });
});

it("a replay refuses the calls that the guard refused, for the same reasons", async () => {
  const guard = guardOf(CODING);
  const [log, refused] = [[], []];
  const edit = ["Edit", { file_path: "/app/a.py", old_string: "a", new_string: "b" }];
  const calls = ["git push", "pytest; git push", "pytest && git push"].map((command) => ["Bash", { command }]);
  for (const [index, [tool, args]] of [calls[0], edit, ...calls, edit, ...calls].entries()) {
    const { events, verdict, refusal } = await guard.ask(tool, args, { watch: index === 2 });
    if (!verdict.allowed) refused.push({ seq: log.length + 1, call: events[0], reasons: verdict.reasons });
    if (!refusal) events.push({ at: 0, type: "tool_result", call: events[0].call, outcome: "succeeded", output: "" });
    guard.log(...events);
    log.push(...events);
  }
  expect(refused.length).toBeGreaterThan(2);
  expect(await refusedCalls(projectOfText(CODING), [log.slice(0, 5), log.slice(5)])).toEqual(refused);
});
