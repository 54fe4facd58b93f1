import { describe, expect, it } from "vitest";
import type { FieldValue, ProjectEdit } from "../../../model";
import { applyEdits, readProject } from "../..";
import { edited, filesOf, needs, saidOf, skillFile, textsAfter } from "../edit.testkit";

const PATH = "tea/SKILL.md";
const after = (fields: string, ...edits: ProjectEdit[]): string | undefined =>
  textsAfter({ [PATH]: skillFile("tea", fields) }, ...edits)[PATH];
const set = (field: string, value: FieldValue | undefined): ProjectEdit => ({
  op: "set",
  kind: "skill",
  name: "tea",
  field,
  value,
});

describe("a list in a SKILL.md", () => {
  it.each([
    ["preconditions:\n- a # why\n# next\ncost: low\n", "preconditions:\n- a # why\n- b\n# next\ncost: low\n"],
    ["Preconditions:\n\t- 'a'\n", "Preconditions:\n\t- 'a'\n\t- 'b'\n"],
    ["preconditions:\n\u00A0\u00A0-\u00A0a\n", "preconditions:\n\u00A0\u00A0-\u00A0a\n\u00A0\u00A0- b\n"],
    ["preconditions:\n  - !a\n", "preconditions:\n  - !a\n  - b\n"],
    ["preconditions:\n  - state: a\n", "preconditions:\n  - state: a\n  - b\n"],
    ["preconditions: [state: a]\n", "preconditions: [state: a, b]\n"],
    ["preconditions: [!a]\n", "preconditions: [!a, b]\n"],
    ["preconditions: [!a, c]\n", "preconditions: [!a, c, b]\n"],
    ["preconditions: []\n", "preconditions: [b]\n"],
    ['preconditions: [ "a" ] # why\n', 'preconditions: [ "a", "b" ] # why\n'],
    ["preconditions: [a,c]\n", "preconditions: [a,c,b]\n"],
    ["preconditions: [\n  a # why, oh why\n]\n", "preconditions: [\n  a, # why, oh why\n  b\n]\n"],
    ["preconditions: [\n  a,\n]\n", "preconditions: [\n  a,\n  b,\n]\n"],
    ["preconditions: a, c\n", "preconditions: a, c, b\n"],
    ["hint: [x] [y]\npreconditions: [a]\nuse: when: ever\n", "hint: [x] [y]\npreconditions: [a, b]\nuse: when: ever\n"],
    ["cost: low\n", "cost: low\npreconditions:\n  - b\n"],

    ["", 'metadata:\n  ctxfst-preconditions: "b"\n'],
    ["about: |\n  One.\n\n  Two.\n", 'about: |\n  One.\n\n  Two.\nmetadata:\n  ctxfst-preconditions: "b"\n'],
    ["metadata:\n    by: me\n", 'metadata:\n    by: me\n    ctxfst-preconditions: "b"\n'],
    ["metadata: { by: me }\n", 'metadata: { by: me, ctxfst-preconditions: "b" }\n'],
    ["metadata:\n  ctxfst-preconditions: 'a'\n", "metadata:\n  ctxfst-preconditions: 'a, b'\n"],
    [
      "metadata:\n  ctxfst-preconditions: >-\n    a,\n    c\n",
      "metadata:\n  ctxfst-preconditions: >-\n    a,\n    c, b\n",
    ],
    ["metadata:\n  preconditions:\n    - a\n", "metadata:\n  preconditions:\n    - a\n    - b\n"],
  ])("gains and loses an item in %j", (before, expected) => {
    expect(after(before, needs("tea", "b"))).toBe(skillFile("tea", expected));
    expect(after(expected, needs("tea", "b", "remove-item"))).toBe(skillFile("tea", before));
  });

  it("is written like the file's other lists when it is new", () => {
    expect(after("observes: [c]\n", needs("tea", "b"))).toBe(skillFile("tea", "observes: [c]\npreconditions: [b]\n"));
  });

  it("finds an item by its meaning", () => {
    const loose = "preconditions:\n  - not a\n  - state: b # why\n  - !c\n";
    const replace: ProjectEdit = {
      op: "replace-item",
      kind: "skill",
      name: "tea",
      field: "preconditions",
      item: "state:b",
      replacement: "d>=2",
    };
    const expected = skillFile("tea", "preconditions:\n  - not a\n  - d >= 2 # why\n");
    expect(after(loose, needs("tea", "NOT a"), replace, needs("tea", "NOT c", "remove-item"))).toBe(expected);
  });

  it("keeps the comments of the items that stay when it is set whole", () => {
    const before = "preconditions:\n  - a\n  - b # why\n";
    expect(after(before, set("preconditions", ["b"]))).toBe(skillFile("tea", "preconditions:\n  - b # why\n"));
    const expected = "preconditions:\n  - b # why\n  - c\n";
    expect(after(before, set("preconditions", ["b", "c"]))).toBe(skillFile("tea", expected));
  });

  it("keeps a comma within a portable item", () => {
    const edits = [needs("tea", 'note == "a, b"'), set("related_skills", ["Wash, dry", "x"])];
    const skill = readProject(edited(filesOf({ [PATH]: skillFile("tea") }), ...edits)).skills.get("tea");
    expect(skill).toMatchObject({ preconditions: [{ value: "a, b" }], relatedSkills: ["Wash, dry", "x"] });
  });

  it("goes on reading bare fields under metadata when the preconditions go", () => {
    const before = "metadata:\n  preconditions: a\n  cost: low\n";
    expect(after(before, set("preconditions", undefined))).toBe(skillFile("tea", "metadata:\n  ctxfst-cost: low\n"));
  });
});

describe("a field of a SKILL.md", () => {
  it.each([
    "yes",
    "No",
    "a: b",
    "a #b",
    "1.10",
    "1:30",
    "0x1F",
    "2026-01-02",
    "~",
    "- a",
    "a\n---\nb",
    "a\u0085b",
    "\u001b[2J",
  ])("quotes %j", (text) => {
    const files = edited(filesOf({ [PATH]: skillFile("tea", "description: x\n") }), set("description", text));
    expect(new TextDecoder().decode(files[0]?.bytes)).toMatch(/^description: "[ -~]*"$/m);
    expect(readProject(files).skills.get("tea")?.description).toBe(text);
  });

  it.each([
    ["description: 'Old' # why\n", "It's", "description: 'It''s' # why\n"],
    ["description: Use: often  \n", "New", "description: New  \n"],
    ["description: >-\n  One two\n  three.\n", "One two four.", "description: >-\n  One two\n  four.\n"],
    ["description: >\n  One two\n  three.\n", "Only two three.", "description: >\n  Only two\n  three.\n"],
    ["description: |\n  One\n", "One\nTwo", "description: |\n  One\n  Two\n"],
    ["description: # why\n", "New", "description: New # why\n"],
  ])("keeps the style of %j", (before, text, expected) => {
    expect(after(before, set("description", text))).toBe(skillFile("tea", expected));
  });

  it("writes only text in the portable form", () => {
    const expected =
      'metadata:\n  ctxfst-cost: "2"\n  ctxfst-idempotent: "true"\n  ctxfst-match: \'{"tool":"Bash"}\'\n';
    expect(after("", set("cost", 2), set("idempotent", true), set("match", { tool: "Bash" }))).toBe(
      skillFile("tea", expected),
    );
  });

  it("takes the project's form, and a header if it has none", () => {
    const texts = { [PATH]: "# Tea", "b/SKILL.md": skillFile("b", "cost: low\n") };
    expect(textsAfter(texts, needs("tea", "a"))[PATH]).toBe("---\nname: tea\npreconditions:\n  - a\n---\n# Tea");
  });

  it("changes nothing when the meaning is the same", () => {
    const files = filesOf({ [PATH]: skillFile("tea", "Cost: Low\nidempotent: yes\npreconditions: [not a]\n") });
    const edits = [
      set("cost", "low"),
      set("idempotent", true),
      set("preconditions", ["NOT a"]),
      set("timeout", undefined),
    ];
    const undone = [needs("tea", "b"), needs("tea", "b", "remove-item")];
    expect(applyEdits(files, [...edits, ...undone])).toEqual({
      ok: true,
      value: { changes: [], moves: [], remarks: [] },
    });
  });
});

describe("a refusal", () => {
  it.each<[string | Uint8Array, ProjectEdit, RegExp]>([
    [skillFile("tea"), needs("tea", "a b"), /skill tea: preconditions: the key "a b" holds white space/],
    [skillFile("tea"), needs("tea", "seen:{id}"), /tea\/SKILL.md: \{id\} is a placeholder/],
    [skillFile("tea"), set("cost", "dear"), /cost must be low, medium, high/],
    [skillFile("tea"), set("cots", 1), /no field cots. Did you mean cost\?/],
    [skillFile("tea"), needs("tee", "a"), /no such skill. Did you mean tea\?/],
    [skillFile("tea", "metadata: none\n"), needs("tea", "a"), /SKILL.md:3: metadata must be a map/],
    ["---\nname: tea\n", needs("tea", "a"), /tea\/SKILL.md:1: the header is never closed/],
    [skillFile("tea", "cost: 1\ncost: 2\nname: x\n"), needs("tea", "a"), /given twice/],
    [
      Uint8Array.from(skillFile("tea", "by: \xe9\n"), (each) => each.charCodeAt(0)),
      needs("tea", "茶"),
      /tea\/SKILL.md:3: the file is not UTF-8/,
    ],
  ])("says what and where (%#)", (content, edit, expected) => {
    expect(saidOf({ [PATH]: content }, edit)).toMatch(expected);
  });
});
