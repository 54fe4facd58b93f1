import { expect, test } from "vitest";
import { filesOf, lint } from "../analysis.testkit";

const findings = (text) =>
  lint(filesOf({ "a/SKILL.md": text })).map(({ line, code, message }) => `${line} ${code} ${message}`);
const header = (fields) => `---\nname: a\n${fields}\n---\nText --- [a] {b}\n`;
const described = (fields) => header(`description: Does it.\n${fields}`);

test.each([
  [described("allowed-tools: [Read, Bash]"), /^4 agent-skills .*\[brackets\], as in allowed-tools/],
  [described("metadata: { by: me }"), /^4 agent-skills .*\{braces\}, as in metadata/],
  [described("metadata:\n  by: me\n  tags: [a, b]"), /^6 agent-skills .*\[brackets\], as in metadata/],
  [described("license: &a MIT"), /^4 agent-skills .*anchor/],
  [described("license: !!str MIT"), /^4 agent-skills .*tag/],
  [`\uFEFF${described("license: MIT")}`, /^1 agent-skills .*byte order mark/],
  [header('description: "Before --- after"'), /^3 agent-skills .*ends the header at this ---/],
  ["---\nname: a\ndescription: Does it.\n...\n", /^4 agent-skills .*ends with \.\.\./],
])("what the Agent Skills validator rejects is one finding (%#)", (text, expected) => {
  expect(findings(text)).toEqual([expect.stringMatching(expected)]);
});

test.each([
  header("description: Takes [a, b] & {c}, *really*!"),
  header('description: "[a, b]"'),
  header("description: |\n  [a, b]\n  {c}"),
  described("allowed-tools:\n  - Read # [not Bash]"),
])("what it accepts is none (%#)", (text) => {
  expect(findings(text)).toEqual([]);
});
