/** Text that some reader would take for markup, a command or a special name. The host cannot exist. */
export const HOSTILE_TEXTS = [
  '<img src="https://outside.invalid/a.png" onerror="alert(1)"><script>alert(2)</script>',
  "![a](https://outside.invalid/b.png) [b](javascript:alert(3))",
  "\"'`]]></text></Chunk>&amp;\n---\n%%{init}%% click n1",
  "\u001b[2J\u0007\u009b\u202Eexe.txt",
  "__proto__",
  "constructor",
  '=HYPERLINK("x")',
  "../../up",
  "long".repeat(500),
];

/** A key holds no white space or operator, but may hold all the rest. */
const asKey = (text: string): string => text.replace(/[\s,=<>!{}*]/gu, "_");

const skills = HOSTILE_TEXTS.map((text, index) => ({
  name: text,
  description: text,
  preconditions: HOSTILE_TEXTS.slice(Math.max(0, index - 1), index).map(asKey),
  postconditions: [asKey(text)],
}));
const ALL = HOSTILE_TEXTS.join(" ");

/** A chain of skills, each named by one of the texts, and a scenario that fails. JSON is also YAML. */
export const HOSTILE_FILES = {
  "world.json": JSON.stringify({
    goal: skills.at(-1)?.postconditions,
    facts: { note: { type: "text", description: ALL, initial: ALL } },
    skills: [...skills, { name: "call", match: { tool: HOSTILE_TEXTS }, preconditions: ["allowed"] }],
    triggers: HOSTILE_TEXTS.map((text) => ({ name: text, wake: text, when: [asKey(text)] })),
  }),
  "trial.scenario.yaml": JSON.stringify({
    description: ALL,
    runs: 1,
    expect: [
      { skill: HOSTILE_TEXTS[3], before: HOSTILE_TEXTS[0] },
      { skill: HOSTILE_TEXTS[2], before: HOSTILE_TEXTS[1] },
    ],
  }),
};

export const HOSTILE_LOG = HOSTILE_TEXTS.flatMap((text, at) => [
  { at, type: "observe", key: "note", value: text, source: text },
  { at, type: "skill", skill: text, result: at < 6 ? "success" : "failed", summary: text },
  { at, type: "message", role: "user", text },
  { at, type: "tool_call", call: text, tool: text, args: { [text]: text } },
  { at, type: "tool_result", call: text, outcome: "succeeded", output: text },
])
  .map((event) => `${JSON.stringify(event)}\n`)
  .join("");
