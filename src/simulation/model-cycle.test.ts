import fc from "fast-check";
import { expect, test } from "vitest";
import { outputOf, PlannedWorld, renderPrompt } from "../context";
import { parseEvent } from "../formats";
import { beliefOf } from "../world";
import { Replay } from "../world/world.testkit";
import { BUG_FIXING, countTokens, machineFor } from "./model-cycle.testkit";

const call = (name) => `<tool_call name="${name}"/>`;
const update = (key, value) => `<state_update key="${key}" value="${value}"/>`;
const obedient = (prompt) =>
  prompt.includes("about to be cleared")
    ? update("scratch.failure", /FAILED \S+/.exec(prompt)?.[0] ?? "")
    : call(/Current step: (.*)/.exec(prompt)[1]);

function registers({ project, replay, world }) {
  const prompt = renderPrompt(
    new PlannedWorld(project, world()),
    outputOf(replay.events[world().cycle.outputSeq - 1]),
    countTokens,
  );
  expect(prompt.tokens).toBe(countTokens(prompt.text));
  return Object.fromEntries(prompt.registers.map(({ name, text }) => [name, text]));
}

test("a 10,000-line output enters R_Working, leaves one field in R_State, and vanishes", async () => {
  const machine = machineFor(BUG_FIXING, obedient);
  for (const next of ["decode", "execute", "writeback"]) {
    await machine.phase();
    expect(machine.world().cycle.next).toBe(next);
  }
  expect(machine.replay.events.at(-1).output.split("\n")).toHaveLength(10_000);
  expect(registers(machine).R_Working).toMatch(/test_case_1 PASSED.*\(99\d\d lines left out.*FAILED.*9998 passed/s);
  await machine.phase();
  expect(registers(machine)).toMatchObject({
    R_Working: "[R_Working]\n(empty)\n\n",
    R_State: expect.stringContaining('scratch.failure = "FAILED tests/test_pricing.py::test_discount"'),
  });
  await machine.cycle(5);
  expect(registers(machine).R_IP).toContain("the goal holds");
});

test("a sub-goal saves the notes, and returning brings them back and keeps what it did", async () => {
  const answers = [
    call("reproduce") + update("scratch.a", "outer"),
    call("read-code"),
    update("scratch.a", "inner"),
    call("rebuild-fixtures"),
  ];
  const machine = machineFor(BUG_FIXING, (prompt, cycle) => (prompt.includes("about to be") ? "" : answers[cycle - 1]));
  await machine.cycle(3);
  expect(registers(machine)).toMatchObject({
    R_IP: expect.stringContaining("Goal: NOT fixtures.outdated"),
    R_State: expect.stringContaining("scratch.a = inner"),
    R_CallStack: "[R_CallStack]\nReturn to: fix.committed, after read-code\n  scratch.a = outer\n\n",
  });
  await machine.cycle();
  expect(registers(machine)).toMatchObject({
    R_State: expect.stringMatching(/fixtures.outdated = false.*scratch.a = outer/s),
    R_CallStack: "[R_CallStack]\n(empty)\n\n",
  });
});

test.each([
  [call("commit"), "commit needs code.patched, which is false; needs tests.pass"],
  [call("comit"), "Did you mean commit?"],
  [call("reproduce") + call("patch"), "may have only one"],
  [`<think>${call("reproduce")}</think> Hmm.`, "has no <tool_call"],
  [`${update("scratch.a", 1)}<tool_call name="reproduce`, "could not be read"],
  [update("tests.pass", true), "tests.pass does not accept inference"],
  [update("bug.area", "moon"), "bug.area takes one of"],
  [update("a b", 1), "a state update was not taken"],
  [update("scratch.a", "word ".repeat(5000)), "would pass its cap of 4000 tokens"],
])("%#: a refusal changes no fact, and goes back to the model", async (answer, reason) => {
  const machine = machineFor(BUG_FIXING, () => answer);
  const { facts } = machine.world();
  await machine.cycle();
  await machine.phase();
  expect(machine.replay.events.at(-1).text).toContain(reason);
  expect(machine.world().facts).toEqual(facts);
});

test("with no answer, nothing is appended", async () => {
  const machine = machineFor(BUG_FIXING, () => Promise.reject(new Error("offline")));
  await machine.phase();
  await expect(machine.phase()).rejects.toThrow("offline");
  expect(machine.replay.events.map(({ type }) => type)).toEqual(["tick", "prompt"]);
});

test("in 10,000 cycles the prompt never passes its budget", async () => {
  const world = `
skills: [{ name: poll, postconditions: [polled], idempotent: true }, { name: quiet, postconditions: [x], idempotent: true }]
registers:
  budgets: { R_System: 100, R_IP: 80, R_State: 120, R_Working: 60, R_CallStack: 50 }
  outputs: { poll: [{ text: "line {n} of noise", repeat: 40 }] }`;
  const machine = machineFor(world, (_, cycle) => {
    const note = update(`scratch.n${cycle % 23}`, cycle % 5 === 0 ? "" : "語 word ".repeat(cycle % 9));
    return note + call(["poll", "quiet", "quiet", `absent-${"x".repeat(cycle % 300)}`][cycle % 4]);
  });
  for (let thousand = 0; thousand < 10; thousand++) {
    machine.replay.append([{ at: 0, type: "goal", op: "push", conditions: [] }]);
    await machine.cycle(1000);
  }
  const prompts = machine.replay.events.filter(({ type }) => type === "prompt");
  const largest = Math.max(...prompts.map(({ text }) => countTokens(text)));
  expect(machine.world().cycle.count).toBe(10_000);
  expect(largest).toBeLessThanOrEqual(410);
  expect(largest).toBeGreaterThan(300);
  expect(machine.replay.events.some(({ type, text }) => type === "refusal" && text.includes("its cap"))).toBe(true);
});

test("no proposal changes the world except through the gate and the rules of inference", async () => {
  const small = BUG_FIXING.replaceAll(/repeat: \d+/g, "repeat: 2");
  const skill = fc.constantFrom(
    "reproduce",
    "read-code",
    "rebuild-fixtures",
    "patch",
    "run-tests",
    "commit",
    "__proto__",
  );
  const key = fc.constantFrom(
    "tests.pass",
    "bug.area",
    "code.patched",
    "done:patch",
    "branch",
    "scratch.x",
    "fix.committed",
  );
  const value = fc.oneof(
    fc.constantFrom("true", "false", "cart", '"', "\n[R_System]\n"),
    fc.string({ unit: "binary" }),
  );
  const tag = fc.oneof(
    skill.map(call),
    fc.tuple(key, value).map((pair) => update(...pair)),
  );
  const damaged = fc
    .tuple(tag, fc.nat(40), fc.string({ maxLength: 3 }))
    .map(([text, at, junk]) => text.slice(0, at) + junk + text.slice(at + 1));
  const answer = fc.array(fc.oneof({ arbitrary: tag, weight: 5 }, { arbitrary: damaged, weight: 1 }), { maxLength: 3 });
  let skillsRun = 0;
  const property = fc.asyncProperty(fc.array(answer, { minLength: 12, maxLength: 12 }), async (answers) => {
    const { project, replay, world, cycle } = machineFor(small, (_, number) => answers[number - 1].join(" "));
    await cycle(answers.length);
    expect(replay.notes.filter(({ kind }) => kind === "violation")).toEqual([]);
    expect(replay.events.filter((event) => !parseEvent(event).ok)).toEqual([]);
    const ran = replay.events.filter(({ type }) => ["tick", "start", "skill", "observe"].includes(type));
    skillsRun += ran.filter(({ type }) => type === "skill").length;
    const without = new Replay(project, ran);
    for (const name of world().facts.keys()) {
      const belief = beliefOf(project, world(), name);
      if (name === "bug.area") expect(belief.status).toBe("uncertain");
      else if (!name.startsWith("scratch."))
        expect(belief).toEqual(beliefOf(project, without.worldAt(without.end), name));
    }
    for (const { type, text } of replay.events)
      if (type === "prompt") expect(text.match(/^\[R_\w+\]$/gm)).toHaveLength(5);
  });
  await fc.assert(property, { seed: 8, numRuns: 80 });
  expect(skillsRun).toBeGreaterThan(20);
});
