import { describe, expect, it } from "vitest";
import { dataOf, LIMITS, specOf } from "../../model";
import { Fold } from "../../session";
import { beliefOf, check, initialWorld, matchesOf } from "../../world";
import { called, logOf, projectOfText, SHOP_RULES, said } from "../../world/shop.testkit";
import { Auditor } from "./auditor";
import { whyUnchecked } from "./checks";

function run(rules, ...steps) {
  const project = projectOfText(typeof rules === "string" ? rules : JSON.stringify({ version: 2, ...rules }));
  expect(project.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const { world, projection: auditor } = new Fold(project, new Auditor(project, false)).read(logOf(steps));
  const findings = auditor.findings();
  const value = (key) => {
    const belief = beliefOf(project, world, key);
    return belief.status === "known" ? dataOf(specOf(project, key), belief.value) : belief.status;
  };
  const codes = findings.map(({ seq, code }) => `${seq} ${code}`);
  return { auditor, findings, codes, value, unchecked: whyUnchecked(project, auditor.coverage) };
}
const skill = (name, fields) => ({ name, match: { tool: name }, ...fields });
const ORDER = { owner: "kim", tier: "gold", status: "sent", paid: 10, items: [] };

describe("findings", () => {
  const lookUp = called("get_order", { id: "A" }, ORDER);

  it("fill in a rule's saying, and cite the call that supplied the record", () => {
    const steps = [said("user", "yes"), lookUp, called("refund", { id: "A", amount: 20 }, { left: -10 })];
    const [finding, ...others] = run(SHOP_RULES, ...steps).findings;
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ rule: "paid", severity: "error", keys: ["order:A"] });
    expect(finding.message).toBe("refund at step 4: kim paid only 10 (look-up at step 2).");
    expect(finding.chain.map(({ seq, role }) => `${seq} ${role}`)).toEqual([
      "2 look-up succeeded",
      "4 refund was called",
    ]);
  });

  it("say why a rule is unknown", () => {
    const refund = called("refund", { id: "A", amount: 1 });
    const messageOf = (...steps) => run(SHOP_RULES, ...steps).findings.find(({ rule }) => rule === "paid").message;
    expect(messageOf(refund)).toContain("paid cannot be judged, as order:A was never looked up.");
    expect(messageOf(lookUp, { type: "tick", at: 60_000 }, refund)).toContain("order:A is stale (look-up at step 1)");
    expect(messageOf(called("get_order", { id: "A" }, {}), refund)).toContain("there is no order.paid");
  });

  it("are infos where serious_if is not met, though the gate still refuses", () => {
    const serious_if = [{ rule: "args.sum > 100", say: "It is only {sum}." }, "live"];
    const skills = [
      skill("pay", { preconditions: ["signed"], serious_if }),
      skill("go-live", { postconditions: ["live"] }),
    ];
    const found = (...steps) => run({ skills }, ...steps).findings[0];
    const [live, pay] = [called("go-live", {}), (args) => called("pay", args)];
    expect(found(live, pay({ sum: 500 })).severity).toBe("error");
    expect(found(live, pay({})).severity).toBe("error");
    expect(found(live, pay({ sum: 5 }))).toMatchObject({
      severity: "info",
      message: expect.stringMatching(/ It is only 5\.$/),
    });
    expect(found(pay({ sum: 500 }))).toMatchObject({
      severity: "info",
      message: expect.stringMatching(/serious if live\.$/),
    });
    const project = projectOfText(JSON.stringify({ version: 2, skills }));
    const action = { skill: project.skills.get("pay"), origin: "call", args: { sum: 5 } };
    expect(check(project, initialWorld(project, 0), action).reasons).toHaveLength(1);
  });

  it("are not lowered by a misspelt fact in serious_if", () => {
    const found = (facts) =>
      run({ facts, skills: [skill("pay", { preconditions: ["signed"], serious_if: ["vpi"] })] }, called("pay", {}))
        .findings[0];
    expect(found({}).severity).toBe("error");
    expect(found({ vpi: { initial: false } }).severity).toBe("info");
  });

  it("are not claimed to be absent where the rules only heard the user", () => {
    const skills = [{ name: "hear", match: { message: "user" }, postconditions: ["heard"] }];
    const steps = [said("user", "Hello"), called("pay", {})];
    expect(run({ skills, audit: ["hidden-failure"] }, ...steps).unchecked).toBe("no-match");
    expect(run({ skills, goal: ["heard"], audit: ["goal-unmet"] }, ...steps).unchecked).toBeUndefined();
  });

  it("are counted for each rule, and a result is checked only when there is one", () => {
    const refund = (id, amount, outcome) => called("refund", { id, amount }, { left: 5 }, outcome);
    const { auditor } = run(SHOP_RULES, lookUp, refund("A", 5), refund("A", 50), refund("B", 1, "failed"));
    expect(auditor.figures().filter(({ rule }) => rule === "paid" || rule === "adds-up")).toEqual([
      { skill: "refund", rule: "paid", checked: 3, broken: 1, unknown: 1 },
      { skill: "refund", rule: "adds-up", checked: 2, broken: 1, unknown: 0 },
    ]);
  });

  it("count a command once, and not at all if it did not go through", () => {
    const skills = [{ name: "push", match: { tool: "sh", runs: "^git push" }, preconditions: ["ready"] }];
    const push = (outcome) => called("sh", { command: "git push a; git push b" }, "", outcome);
    expect(run({ skills }, push("succeeded"), push("refused")).auditor.figures()).toMatchObject([
      { checked: 1, broken: 1 },
    ]);
  });

  it("are made of messages in a session with no calls", () => {
    const { auditor, unchecked } = run(SHOP_RULES, said("assistant", `I refunded it.${" Really.".repeat(5)}`));
    expect(unchecked).toBeUndefined();
    expect(auditor.listedFindings().map(({ rule, severity }) => [rule, severity])).toEqual([
      [undefined, "error"],
      ["short", "warning"],
    ]);
  });

  it("are not called absent when no rule was tried", () => {
    const rules = SHOP_RULES.replace(/^audit:.*$/m, "");
    expect(run(rules, said("user", "yes"), lookUp).unchecked).toBe("no-rules");
    expect(run(rules, said("assistant", "Hello")).unchecked).toBe("no-calls");
  });

  it("do not let a warning hide a false condition or a repeat", () => {
    const preconditions = [{ that: ["tidy"], level: "warning" }, "ready"];
    const facts = { ready: { type: "boolean" } };
    const once = [skill("a", { idempotent: false, preconditions: preconditions.slice(0, 1) })];
    expect(run({ skills: once }, called("a", {}), called("a", {})).codes).toContain("3 repeated");
    const { findings } = run({ facts, skills: [skill("a", { preconditions })] }, called("a", {}));
    expect(findings.map(({ severity }) => severity)).toEqual(["warning"]);
  });

  it("keep no record in the auditor", () => {
    const { auditor } = run(
      SHOP_RULES,
      said("user", "y".repeat(9000)),
      called("get_order", { id: "A" }, { a: "x".repeat(9000) }),
    );
    expect(JSON.stringify([...auditor.save().provenance]).length).toBeLessThan(4000);
  });
});

describe("effects", () => {
  const after = (postconditions, facts, ...steps) =>
    run({ facts, skills: [skill("a", { postconditions })] }, ...steps).value;

  it("keep a placeholder's type, and take an argument before a variable of its name", () => {
    const effects = ["n = {output.n}", "word = {text}", "deep = {args.to.city}"];
    const value = after(effects, {}, called("a", { text: "7", to: { city: "Oslo" } }, { n: 2.5 }));
    expect(["n", "word", "deep"].map(value)).toEqual([2.5, "7", "Oslo"]);
  });

  it("are skipped for a key that cannot be filled, and make a fact unknown for a value", () => {
    const facts = { n: { type: "number", initial: 1 } };
    const effects = ["seen:{id}", "n = {output.n}", { set: "flag", to: "output.n > 1" }, "last"];
    expect(["n", "flag", "last"].map(after(effects, facts, called("a", {}, {})))).toEqual(["unknown", "unknown", true]);
  });

  it("all see the world before the step, and apply in order", () => {
    const facts = { x: { type: "number", initial: 1 }, y: { type: "number", initial: 2 } };
    const swap = [{ set: "x", to: 'fact("y")' }, { set: "y", to: 'fact("x")' }, "y += 10"];
    expect(["x", "y"].map(after(swap, facts, called("a", {})))).toEqual([2, 11]);
  });

  it("count from 0, leave an unknown number alone, and do not freshen an old one", () => {
    const facts = { lost: { type: "number" }, old: { type: "number", valid_for: "4s" } };
    const effects = ["tries:{id} += 1", "debt -= {n}", "lost += 1", "old += 1"];
    const call = called("a", { id: "k", n: 0.1 });
    const value = after(effects, facts, { type: "observe", key: "old", value: 1 }, call, call, call);
    expect(["tries:k", "debt", "lost", "old"].map(value)).toEqual([3, -0.3, "unknown", "stale"]);
  });

  it("apply once for each item, and skip one without its key", () => {
    const effects = [{ each: "output", set: "stock:{item.sku}", to: "item.left" }];
    const items = [{ sku: "a b", left: 1 }, { left: 2 }, null, { sku: 7 }];
    const value = after(effects, { "stock:*": { type: "number" } }, called("a", {}, items));
    expect(["stock:a%20b", "stock:7"].map(value)).toEqual([1, "unknown"]);
  });

  const remember = (...outputs) =>
    after(
      [{ set: "r", to: "output" }],
      { r: { type: "record" } },
      ...outputs.map((output) => called("a", {}, output)),
    )("r");

  it.each([
    [[{ type: "text", text: '{"n":1}' }], { n: 1 }],
    [
      { content: [{ type: "text", text: "a" }, { type: "image" }, { type: "text", text: "b" }], isError: false },
      "a\nb",
    ],
    [
      { content: [{ type: "text", text: "a" }], author: "kim" },
      { content: [{ type: "text", text: "a" }], author: "kim" },
    ],
    ["not JSON {", "not JSON {"],
    ["null", null],
    ["12", 12],
  ])("read the output %j", (output, expected) => expect(remember(output)).toEqual(expected));

  it("forget a record when the next is over the limit", () => {
    expect(remember({ a: "x".repeat(LIMITS.recordCharacters - 10) }).a).toMatch(/^x+$/);
    expect(remember({ a: 1 }, { a: "x".repeat(LIMITS.recordCharacters) })).toBe("unknown");
  });
});

describe("conditions", () => {
  it("compare with an argument, and are unknown without it", () => {
    const rules = {
      facts: { cash: { type: "number", initial: 5 } },
      skills: [skill("a", { preconditions: ["cash >= {n}"] })],
    };
    const { codes } = run(
      rules,
      called("a", { n: 5 }),
      called("a", { n: 6 }),
      called("a", {}),
      called("a", { n: "x" }),
    );
    expect(codes).toEqual(["3 precondition-false", "5 precondition-unknown", "7 precondition-unknown"]);
  });

  it("fill a key in an expression as a placeholder does", () => {
    const skills = [
      skill("see", { postconditions: ["seen:{id}"] }),
      skill("use", { preconditions: [{ rule: 'fact("seen:*", args.id)' }] }),
    ];
    const steps = ["a b,=c", 12, 1.5, true].flatMap((id) => [called("see", { id }), called("use", { id })]);
    expect(run({ skills }, ...steps, called("use", { id: "other" })).codes).toEqual(["17 precondition-false"]);
  });

  it("cite the call that a repeat repeats, by its arguments", () => {
    const skills = [skill("a", { idempotent: false, postconditions: ["gone:{id}"] })];
    const { findings } = run({ skills }, ...["A", "B", "A"].map((id) => called("a", { id })));
    expect(findings.map(({ message }) => message)).toEqual([
      "a was called again at step 5, but it runs only once and had succeeded at step 1.",
    ]);
  });

  it("do not hear the user in what a sub-agent is told", () => {
    expect(run(SHOP_RULES, { ...said("user", "yes"), agent: "helper" }).value("confirmed")).toBe(false);
  });
});

describe("a skill without a match", () => {
  const project = projectOfText("skills: [{ name: pdf }, { name: search, match: { tool: 'mcp__*__find' } }]");
  const skillsOf = (tool, args) => matchesOf(project, { type: "tool_call", tool, args }).map(({ skill }) => skill);

  it.each([
    ["Skill", { skill: "pdf" }],
    ["Skill", { command: "office:pdf" }],
    ["Read", { file_path: "/home/a b/.claude/skills/pdf/SKILL.md" }],
    ["read", { path: "C:\\skills\\pdf\\SKILL.md" }],
    ["exec_command", { command: "cd /app && sed -n '1,200p' skills/pdf/SKILL.md" }],
    ["exec_command", { command: `cat "$HOME/my skills/pdf/SKILL.md" | head` }],
    ["shell", { command: "bash -lc 'cat .codex/skills/pdf/SKILL.md'" }],
  ])("is loaded by %s %j", (tool, args) => expect(skillsOf(tool, args)).toEqual(["pdf"]));

  it.each([
    ["Edit", { file_path: "skills/pdf/SKILL.md" }],
    ["Read", { file_path: "skills/pdf/SKILL.md.bak" }],
    ["Read", { file_path: "skills/not-pdf/SKILL.md" }],
    ["Bash", { command: "ls skills/pdf/SKILL.md; cat > skills/pdf/SKILL.md" }],
    ["Skill", { skill: "search" }],
    ["mcp__shop__find_all", {}],
  ])("is not loaded by %s %j", (tool, args) => expect(skillsOf(tool, args)).toEqual([]));

  it("is held to its preconditions, and may be loaded again unless it says otherwise", () => {
    const skills = [
      { name: "a", postconditions: ["x"] },
      { name: "b", preconditions: ["x"], idempotent: false },
    ];
    const loads = ["b", "a", "a", "b"].map((name) => called("Skill", { skill: name }));
    expect(run({ skills }, ...loads).codes).toEqual(["1 precondition-false", "7 repeated"]);
  });
});
