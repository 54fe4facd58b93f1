import { expect, test } from "vitest";
import { readProject } from "../../formats";
import { textOffers } from "./text-offers";

const WORLD = `facts:
  door: { values: [open, closed] }
  battery: { type: number }
skills:
  - { name: knock, postconditions: [heard] }
`;
const project = readProject([{ path: "world.yaml", bytes: new TextEncoder().encode(WORLD) }]);

/** The text after taking the first offer. */
function completed(path: string, before: string) {
  const found = textOffers(project, path, before);
  return found?.offers[0] && before.slice(0, found.from) + found.offers[0].word;
}

test.each([
  ["world.yaml", "version: 1\ntri", "ggers: "],
  ["world.yaml", "skills:\n  - name: a\n    prec", "onditions: "],
  ["world.yaml", "skills:\n- name: a\n  cost: low\n- idem", "potent: "],
  ["world.yaml", "skills:\n  - { name: a, preconditions: [heard, NOT hea", "rd"],
  ["world.yaml", "skills:\n  - name: a\n    preconditions:\n    - door ", "== "],
  ["world.yaml", "skills:\n  - name: a\n    postconditions:\n      - door = cl", "osed"],
  ["world.yaml", "skills:\n  - name: a\n    description: |\n      [half\n    related_skills: [kn", "ock"],
  ["world.yaml", "skills:\n  - name: a\n    match:\n      fail", "s_if: "],
  ["world.yaml", "skills:\n  - name: a\n    ensu", "res: "],
  ["world.yaml", "skills:\n  - name: a\n    match: { message: ass", "istant"],
  ["world.yaml", "skills:\n  - name: a\n    preconditions:\n      - name: b\n        lev", "el: "],
  ["world.yaml", "skills:\n  - name: a\n    ensures:\n      - { level: warn", "ing"],
  ["world.yaml", "skills:\n  - name: a\n    ensures:\n      - rule: size(outp", "ut"],
  ["world.yaml", 'skills:\n  - name: a\n    let:\n      b: fact("bat', 'tery")'],
  ["world.yaml", "skills:\n  - name: a\n    postconditions:\n      - { set: b, eac", "h: "],
  ["world.yaml", "goal:\n  - any:\n      - that: [hea", "rd"],
  ["world.yaml", "facts:\n  state:x: { values: [a, b], lay", "er: "],
  ["world.yaml", "facts:\n  x: # a note\n\n    layer: phy", "sical"],
  ["world.yaml", "triggers:\n  - when: [STA", "LE "],
  ["world.yaml", "goal: [done:kn", "ock"],
  ["world.yaml", "machines:\n  m:\n    states:\n      a:\n        always: { when: [bat", "tery "],
  ["world.json", '{\n  "views": {"a": {"keys": ["door"], "bud', "get"],
  ["a.scenario.yaml", "version: 1\nsens", "ors: "],
  ["a.scenario.yaml", "sensors:\n  eye: { fact: door, acc", "uracy: "],
  ["a.scenario.yaml", "truth:\n  door: cl", "osed"],
  ["a.scenario.yaml", "skills:\n  kn", "ock"],
  ["a.scenario.yaml", "changes:\n  - { at: 1s, set: [door = op", "en"],
  ["a.scenario.yaml", "expect:\n  - before: kn", "ock"],
  ["world.json", '{"goal": ["heard", "door == op', "en"],
  ["a/SKILL.md", "---\nname: a\nmetadata:\n  ctxfst-prec", "onditions: "],
  ["a/SKILL.md", '---\nmetadata:\n  ctxfst-preconditions: "heard, door != op', "en"],
])("%s completes %j", (path, before, rest) => {
  expect(completed(path, before)).toBe(before + rest);
});

test.each([
  ["world.yaml", "# go"],
  ["world.yaml", "goal: [heard]"],
  ["world.yaml", "skills:\n  - description: the co"],
  ["world.yaml", "skills:\n  - description: >\n      co"],
  ["a/SKILL.md", "---\nname: a\n---\nco"],
  ["notes.txt", "go"],
])("%s offers nothing after %j", (path, before) => {
  expect(completed(path, before)).toBeUndefined();
});
