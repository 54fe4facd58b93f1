import { describe, expect, test } from "vitest";
import { formatCondition, formatEffect } from "../../model";
import { projectOf, RULES } from "../formats.testkit";
import { needs, saidOf, skillFile, textsAfter } from "./edit.testkit";

const after = (text, ...edits) => textsAfter({ "world.yaml": text }, ...edits)["world.yaml"];
const skill = (name, rest) => ({ kind: "skill", name, ...rest });
const rename = (name, to) => ({ op: "rename", kind: "fact", name, to });
const RULE = JSON.stringify({ name: "few", rule: 'max(args.n, 1) < fact("most")', say: "Too many, sorry." });
const COMPUTED = JSON.stringify({ set: "order:{id}", to: "output" });
const PLAIN =
  "# A shop\nversion: 1\nskills:\n  - name: a\n    match: { tool: a }\n    preconditions:\n      - k # first\n";
const refund = projectOf({ "world.yaml": RULES }).skills.get("refund");

describe("in world.yaml", () => {
  test("a rule is added as YAML, and removing it leaves all but the version as it was", () => {
    const added = after(PLAIN, needs("a", RULE));
    const raised = PLAIN.replace("version: 1", "version: 2");
    expect(added).toBe(
      `${raised}      - name: few\n        rule: max(args.n, 1) < fact("most")\n        say: Too many, sorry.\n`,
    );
    expect(after(added, needs("a", RULE))).toBe(added);
    expect(after(added, needs("a", RULE, "remove-item"))).toBe(raised);
  });

  test("a computed effect is written like its neighbour", () => {
    const text = after(
      RULES,
      skill("hear", { op: "add-item", field: "postconditions", item: '{"set":"said","to":"text"}' }),
    );
    expect(text).toBe(RULES.replace("  - name: look", "      - { set: said, to: text }\n  - name: look"));
  });

  test("replacing a rule changes only the part that differs", () => {
    const item = formatCondition(refund.preconditions[2]);
    const edit = skill("refund", {
      op: "replace-item",
      field: "preconditions",
      item,
      replacement: item.replace("<=", "<"),
    });
    expect(after(RULES, edit)).toBe(RULES.replace("amount <=", "amount <"));
  });

  test("let and match are changed field by field", () => {
    const value = { order: 'fact("order:*", args.id)', most: "min(order.total, 50)", half: "most / 2" };
    expect(after(RULES, skill("refund", { op: "set", field: "let", value }))).toBe(
      RULES.replace("100)", "50)\n      half: most / 2"),
    );
    const match = skill("hear", { op: "set", field: "match", value: { message: "user", text: "ok" } });
    expect(after(RULES, match)).toBe(RULES.replace("message: user", "message: user, text: ok"));
  });

  test("an expression that is wrong in its place is refused", () => {
    expect(saidOf({ "world.yaml": PLAIN }, needs("a", '{"rule":"output.n > 1"}'))).toMatch(/before the call/);
    expect(
      saidOf(
        { "world.yaml": RULES },
        skill("refund", { op: "set", field: "let", value: { order: 'fact("order:*", args.id)' } }),
      ),
    ).toMatch(/named most/);
  });

  test("version 2 is written once it is needed, at the top", () => {
    const record = { op: "add", kind: "fact", name: "order:*", fields: { type: "record" } };
    expect(after(PLAIN, needs("a", "seen:{id}"))).toContain("version: 1");
    expect(after("# Mine\ngoal: [a]\n", record)).toMatch(/^# Mine\nversion: 2\ngoal/);
    expect(textsAfter({}, record)["world.yaml"]).toMatch(/^version: 2\n/);
    const json = textsAfter({ "world.json": '{\n  "goal": ["a"]\n}\n' }, record)["world.json"];
    expect(JSON.parse(json)).toEqual({ version: 2, goal: ["a"], facts: { "order:*": { type: "record" } } });
  });
});

describe("in a SKILL.md", () => {
  const start = { "a/SKILL.md": skillFile("a", 'metadata:\n  ctxfst-preconditions: "k, j"\n') };
  const edits = [
    skill("a", { op: "set", field: "match", value: { tool: "a" } }),
    skill("a", { op: "set", field: "let", value: { n: 'size(fact("order:*", args.id).parts)', half: "n / 2.0" } }),
    needs("a", RULE),
    needs("a", JSON.stringify({ any: ["x", { rule: "args.s == 'it}s, \"so\"'" }] })),
    needs("a", "last"),
    skill("a", { op: "add-item", field: "postconditions", item: COMPUTED }),
    skill("a", { op: "add-item", field: "ensures", item: '{"rule":"output.n == half"}' }),
  ];
  const contractOf = (texts) => {
    const { diagnostics, skills } = projectOf(texts);
    const { lets, preconditions, postconditions, ensures, match } = skills.get("a");
    return {
      diagnostics,
      lets,
      match,
      ensures,
      needs: preconditions.map(formatCondition),
      makes: postconditions.map(formatEffect),
    };
  };

  test("the portable form holds maps as text, and converts both ways", () => {
    const portable = textsAfter(start, ...edits);
    expect(contractOf(portable)).toMatchObject({
      diagnostics: [],
      needs: ["k", "j", RULE, edits[3].item, "last"],
      makes: [COMPUTED],
    });
    const spelt = textsAfter(portable, { op: "convert", form: "ctxfst" });
    expect(spelt["a/SKILL.md"]).toContain("  - name: few\n");
    expect(contractOf(spelt)).toEqual(contractOf(portable));
    expect(contractOf(textsAfter(spelt, { op: "convert", form: "portable" }))).toEqual(contractOf(portable));
    expect(saidOf(portable, { op: "convert", form: "ctxfst" })[0]).toMatch(
      /the rule few.*order:\{id\} = output.*let; ensures/,
    );
    expect(contractOf(textsAfter(portable, needs("a", RULE, "remove-item"))).needs).toEqual([
      "k",
      "j",
      edits[3].item,
      "last",
    ]);
  });

  test("a rename changes only the key, in either form", () => {
    const portable = textsAfter(start, ...edits);
    const typed = {
      "a/SKILL.md": skillFile(
        "a",
        `metadata:\n  ctxfst-preconditions: >-\n    k,\n    {rule: 'known("order:*", 1)',\n    name:  n}\n`,
      ),
    };
    for (const texts of [portable, textsAfter(portable, { op: "convert", form: "ctxfst" }), typed]) {
      expect(textsAfter(texts, rename("order:*", "sale:*"))["a/SKILL.md"]).toBe(
        texts["a/SKILL.md"].replaceAll("order:", "sale:"),
      );
    }
  });
});

describe("rename and remove", () => {
  const long = `${RULES}${"# padding\n".repeat(400)}`;
  test.each([
    ["order:*", "sale:*", /order:(?=[*{])/g, "sale:"],
    ["tier:*", "rank:*", /tier:/g, "rank:"],
    ["agreed", "consent", /(?<=set: |\[)agreed/g, "consent"],
    ["looks", "views", /looks/g, "views"],
  ])("%s to %s changes only those bytes, and keeps anchors", (from, to, pattern, replacement) => {
    for (const text of [RULES, long]) expect(after(text, rename(from, to))).toBe(text.replace(pattern, replacement));
  });

  test("a family takes its members along, and keeps its number of *", () => {
    const text = `${RULES}goal: ["tier:7 == gold", { rule: 'known("tier:8")' }]\n`;
    expect(after(text, rename("tier:*", "rank:*"))).toBe(text.replaceAll("tier:", "rank:"));
    expect(saidOf({ "world.yaml": RULES }, rename("order:*", "order"))).toMatch(/as many \*/);
  });

  test("a skill's flag is followed into an expression", () => {
    const text = `${RULES}goal: [{ rule: 'fact("done:look")' }]\n`;
    expect(after(text, skill("look", { op: "rename", to: "see" }))).toContain(`'fact("done:see")'`);
  });

  test("removing a family removes what reads it, also through let, and says so", () => {
    const edit = { op: "remove", kind: "fact", name: "order:*" };
    const text = after(RULES, edit);
    const { diagnostics, skills } = projectOf({ "world.yaml": text });
    expect(diagnostics).toEqual([]);
    expect(text).not.toContain("order");
    expect(text).toContain("[*agreed]");
    expect(skills.get("refund").preconditions[1].conditions.map(formatCondition)).toEqual(["tier:{id} == gold"]);
    expect(saidOf({ "world.yaml": RULES }, edit)).toEqual([
      "What read order:* went with it: order in let, most in let and the rule open.",
    ]);
  });
});
