import { describe, expect, it } from "vitest";
import type { ProjectEdit, Subject } from "../../../model";
import { readProject, readZip, writeZip } from "../..";
import { DOCUMENT, WORLD } from "../../formats.testkit";
import { filesOf, needs, saidOf, skillFile, textsAfter } from "../edit.testkit";

const world = (text: string, ...edits: ProjectEdit[]): string | undefined =>
  textsAfter({ "world.yaml": text }, ...edits)["world.yaml"];
const rename = (kind: Subject["kind"], name: string, to: string): ProjectEdit => ({ op: "rename", kind, name, to });
const addSkill = (name: string): ProjectEdit => ({ op: "add", kind: "skill", name });
const GRAPH =
  '{"nodes": [{"id": "state:hot"}, {"id": "entity:pour"}], "edges": [{"source": "entity:pour", "target": "state:hot", "relation": "REQUIRES"}]}';

describe("adding", () => {
  it("builds a project from nothing, each edit on the one before", () => {
    const texts = textsAfter(
      {},
      { op: "add", kind: "skill", name: "tea", fields: { cost: "low", description: "Brew." } },
      needs("tea", "hot"),
      { op: "add-item", kind: "world", name: "", field: "goal", item: "done:tea" },
      { op: "set", kind: "fact", name: "hot", field: "valid_for", value: "5s" },
    );
    expect(texts).toEqual({
      "skills/tea/SKILL.md":
        '---\nname: tea\ndescription: Brew.\nmetadata:\n  ctxfst-cost: "low"\n  ctxfst-preconditions: "hot"\n---\n',
      "world.yaml": "version: 1\ngoal: [done:tea]\nfacts:\n  hot: { valid_for: 5s }\n",
    });
  });

  it("puts a skill beside the others, in a safe folder of its own", () => {
    const texts = textsAfter(
      { ".agents/tea/SKILL.md": skillFile("tea") },
      ...["../x: y", "Tea", "con", ".."].map(addSkill),
    );
    expect(Object.keys(texts)).toEqual(
      ["Tea-2", "con-skill", "skill", "tea", "x-y"].map((name) => `.agents/${name}/SKILL.md`),
    );
  });

  it.each([
    ["skills:\n- name: a\n\n- name: b\n\ngoal: [x]", "skills:\n- name: a\n\n- name: b\n\n- name: c\n\ngoal: [x]"],
    ["skills:\n  - {name: a}", "skills:\n  - {name: a}\n  - {name: c}"],
  ])("writes an inline skill like its neighbours in %j", (before, expected) => {
    expect(world(before, addSkill("c"))).toBe(expected);
    expect(world(expected, { op: "remove", kind: "skill", name: "c" })).toBe(before);
  });

  it("keeps world.json JSON", () => {
    const json = (data: object): string => JSON.stringify(data, null, "\t");
    const edits: ProjectEdit[] = [
      addSkill("b"),
      { op: "add", kind: "fact", name: "n", fields: { type: "number", initial: 2 } },
    ];
    expect(textsAfter({ "world.json": json({ skills: [{ name: "a" }] }) }, ...edits)).toEqual({
      "world.json": json({ skills: [{ name: "a" }, { name: "b" }], facts: { n: { type: "number", initial: 2 } } }),
    });
  });

  it.each<[ProjectEdit, RegExp]>([
    [addSkill("look"), /the name look is taken, in world.yaml/],
    [{ op: "add", kind: "fact", name: "mode" }, /taken/],
    [{ op: "add", kind: "fact", name: "done:x" }, /built-in key/],
    [{ op: "add", kind: "trigger", name: "t", fields: { on: "bell" } }, /no module to wake/],
    [
      { op: "set", kind: "fact", name: "door", field: "initial", value: "ajar" },
      /door takes one of open, closed, not ajar/,
    ],
    [rename("fact", "door", "battery"), /taken/],
    [rename("fact", "nothing", "x"), /no such fact/],
    [rename("skill", "look", " "), /cannot be empty/],
  ])("refuses %j", (edit, expected) => {
    expect(saidOf({ "world.yaml": WORLD }, edit)).toMatch(expected);
  });

  it.each(["goal: [a]\n facts: b\nc\n", "version: 3\n"])("never writes to the world %j", (text) => {
    expect(saidOf({ "world.yaml": text }, { op: "add", kind: "fact", name: "x" })).toMatch(/world.yaml:\d.*Mend this/);
  });
});

describe("duplicating", () => {
  it("copies a SKILL.md as the edits so far have left it", () => {
    const copy: ProjectEdit = { op: "duplicate", kind: "skill", name: "a", as: "b" };
    const texts = textsAfter({ "a/SKILL.md": skillFile("a", "preconditions: [] # why\n") }, needs("a", "x"), copy);
    expect(texts["b/SKILL.md"]).toBe("---\nname: b\npreconditions: [x] # why\n---\n\nAbout a.\n");
  });

  it("copies a record of the world", () => {
    const line = "  safety: { layers: [device], keys: [door], budget: 200 }\n";
    expect(world(WORLD, { op: "duplicate", kind: "view", name: "safety", as: "b" })).toBe(
      WORLD + line.replace("safety", "b"),
    );
  });
});

describe("renaming", () => {
  it.each([
    ["fact", "door"],
    ["fact", "battery"],
    ["fact", "parcel.loaded"],
    ["fact", "mode"],
    ["trigger", "low"],
    ["view", "safety"],
  ] as const)("reaches every use of the %s %s", (kind, name) => {
    const expected = WORLD.replace(new RegExp(`(?<!cost: )\\b${name}\\b`, "g"), "other");
    expect(world(WORLD, rename(kind, name, "other"))).toBe(expected);
  });

  it("reaches a skill's flags, owners and relatives, but no prose and no fact of the same name", () => {
    const texts = (name: string): Record<string, string> => ({
      [`${name}/SKILL.md`]: `---\nname: ${name} # tea\ndescription: tea\n---\ntea`,
      "b/SKILL.md": skillFile(
        "b",
        `metadata:\n  ctxfst-preconditions: tea,not running:${name}\n  ctxfst-related-skills: ${name}\n`,
      ),
      "world.yaml": `goal: [done:${name}, 'failures:${name}<2', x == tea]\nfacts:\n  tea: { owners: [${name}] }\n`,
    });
    expect(textsAfter(texts("tea"), rename("skill", "tea", "brew"))).toEqual(texts("brew"));
    expect(saidOf(texts("tea"), rename("skill", "tea", "brew"))).toEqual([]);
  });

  it.each([
    ["fact", "state:hot"],
    ["skill", "entity:pour"],
  ] as const)("reaches the %s %s in CtxFST's files", (kind, name) => {
    const texts = (to: string): Record<string, string> => ({
      "a.ctxfst.md": DOCUMENT.replaceAll(name, to),
      "entity-graph.json": GRAPH.replaceAll(name, to),
    });
    expect(textsAfter(texts(name), rename(kind, name, "x:y"))).toEqual(texts("x:y"));
  });

  it("keeps a flag that the old and the new name share", () => {
    const text = "goal: [done:a-b]\nskills:\n  - name: a b\n";
    expect(world(text, rename("skill", "a b", "a-b"))).toBe(text.replace("a b", "a-b"));
  });

  it("joins a flag to another fact, and tells of files that it had to skip", () => {
    const texts = { "world.yaml": "goal: [a, b]\n", "x/SKILL.md": "---\npreconditions: [a]\n" };
    expect(textsAfter(texts, rename("fact", "a", "b"))).toEqual({ ...texts, "world.yaml": "goal: [b]\n" });
    expect(String(saidOf(texts, rename("fact", "a", "b")))).toMatch(/already in use.*x\/SKILL.md:1.*left as it is/);
  });
});

describe("removing", () => {
  it("takes a fact's clauses along, and a trigger that has no other cause", () => {
    const edit: ProjectEdit = { op: "remove", kind: "fact", name: "battery" };
    expect(world(WORLD, edit)).toBe(WORLD.replace(/^(.*battery.*|triggers:)\n/gm, ""));
    expect(saidOf({ "world.yaml": WORLD }, edit)).toEqual([expect.stringMatching(/world.yaml:17: .* removed/)]);
  });

  it("deletes a SKILL.md and the conditions on its flag", () => {
    const texts = { "a/SKILL.md": skillFile("a"), "b/SKILL.md": skillFile("b", "preconditions: [done:a, a]\n") };
    expect(textsAfter(texts, { op: "remove", kind: "skill", name: "a" })).toEqual({
      "b/SKILL.md": skillFile("b", "preconditions: [a]\n"),
    });
  });

  it("takes an entity out of its document and the graph", () => {
    const texts = textsAfter(
      { "a.ctxfst.md": DOCUMENT, "entity-graph.json": GRAPH },
      { op: "remove", kind: "skill", name: "entity:pour" },
    );
    expect(texts["a.ctxfst.md"]).toBe(DOCUMENT.replace(/.*name: Pour.*\n/, "").replace("entity:pour", ""));
    expect(texts["entity-graph.json"]).toBe('{"nodes": [{"id": "state:hot"}], "edges": []}');
  });

  it("tells of what the removal leaves behind", () => {
    const texts = {
      "a.ctxfst.md": DOCUMENT,
      "boil/SKILL.md": skillFile("boil"),
      "a.scenario.yaml": "skills: { boil: {} }\n",
    };
    const emptied = ["preconditions", "postconditions"].map(
      (field): ProjectEdit => ({ op: "set", kind: "skill", name: "entity:pour", field, value: [] }),
    );
    expect(saidOf(texts, { op: "remove", kind: "skill", name: "boil" }, ...emptied)).toEqual([
      "boil stood for entity:boil, which is now a skill of its own.",
      "The scenario a.scenario.yaml lost what it said about boil.",
      "entity:pour has no conditions, so it is an entity and no longer a skill.",
    ]);
  });

  it("leaves a fact closed to all when its last owner goes", () => {
    const edit: ProjectEdit = { op: "remove-item", kind: "fact", name: "a", field: "owners", item: "me" };
    expect(world("facts:\n  a:\n    owners:\n      - me\n", edit)).toBe("facts:\n  a:\n    owners: []\n");
  });
});

describe("anchors", () => {
  const SHARED =
    "skills:\n  - &a { name: a, preconditions: &p [x] }\n  - { name: b, preconditions: *p }\n  - { <<: *a, name: c }\n";

  it("writes out what an alias or a merge stood for", () => {
    const expected = SHARED.replace("*p", "[x, w]").replace("name: c", "name: c, preconditions: [x, z]");
    expect(world(SHARED, needs("b", "w"), needs("c", "z"))).toBe(expected);
  });

  it("renames at the anchor alone", () => {
    expect(world(SHARED, rename("fact", "x", "w"))).toBe(SHARED.replace("[x]", "[w]"));
  });

  it("refuses an edit that would reach other skills", () => {
    expect(saidOf({ "world.yaml": SHARED }, needs("a", "y"))).toMatch(/anchor/);
  });
});

describe("converting", () => {
  const TOP = {
    "a/SKILL.md": skillFile("a", "cost: 2\nidempotent: true\n"),
    "b/SKILL.md": skillFile("b", "preconditions:\n  - x > 1\n  - NOT y\nmatch:\n  tool: Bash\n"),
  };

  it("goes to the portable form and back", () => {
    const portable = textsAfter(TOP, { op: "convert", form: "portable" });
    expect(portable["a/SKILL.md"]).toBe(skillFile("a", 'metadata:\n  ctxfst-cost: "2"\n  ctxfst-idempotent: "true"\n'));
    expect(readProject(filesOf(portable)).diagnostics).toEqual([]);
    expect(textsAfter(portable, { op: "convert", form: "ctxfst" })).toEqual(TOP);
  });

  it("keeps the comments of the fields that move", () => {
    const texts = textsAfter(
      { "SKILL.md": skillFile("a", "preconditions:\n  - 'x#1' # why\n") },
      { op: "convert", form: "portable" },
    );
    expect(texts["SKILL.md"]).toBe(skillFile("a", 'metadata:\n  ctxfst-preconditions: "x#1" # why\n'));
    const top =
      "# needs\npreconditions:\n  - a # one\n  - b # two\n# cheap\ncost: low # really\n# legal\nlicense: MIT\n";
    const portable = textsAfter({ "SKILL.md": skillFile("a", top) }, { op: "convert", form: "portable" });
    const moved =
      '  # needs\n  # one\n  # two\n  ctxfst-preconditions: "a, b"\n  # cheap\n  ctxfst-cost: "low" # really\n';
    expect(portable["SKILL.md"]).toBe(skillFile("a", `# legal\nlicense: MIT\nmetadata:\n${moved}`));
    expect(textsAfter(portable, { op: "convert", form: "ctxfst" })["SKILL.md"]).toMatch(
      /MIT\n# needs\n# one\n# two\npreconditions:\n {2}- a\n {2}- b\n# cheap\ncost: "?low"? # really\n---/,
    );
  });

  it("spells out needed done: flags, and lists what the scripts cannot express", () => {
    const edits: ProjectEdit[] = [needs("b", "done:a"), { op: "convert", form: "ctxfst" }];
    expect(textsAfter(TOP, ...edits)["a/SKILL.md"]).toContain("postconditions:\n  - done:a\n");
    expect(saidOf(TOP, ...edits)).toEqual([
      "a: CtxFST's scripts cannot express the cost 2.",
      "b: CtxFST's scripts cannot express the precondition x > 1; match.",
    ]);
  });
});

it("zips files so that they read back the same", () => {
  const files = filesOf({ "world.yaml": WORLD, "茶/SKILL.md": Uint8Array.of(0xff, 0xfe, 45, 0) });
  expect(readZip(writeZip(files))).toEqual({ ok: true, value: files });
});
