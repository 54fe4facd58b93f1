import { closeSync, openSync, writeSync } from "node:fs";
import { claude, jsonLines } from "../../src/formats/recordings/recordings.testkit";

const START = Date.UTC(2025, 0, 1);
const ROOMS = 200;

export const WORLD = `facts:
  "door.*": { layer: physical, values: [open, closed], half_life: 5m }
triggers:
  - { name: draught, when: [door.0 == open], wake: llm }
`;

export const reading = (index: number) => ({
  at: START + index * 100,
  type: "observe",
  key: `door.${index % ROOMS}`,
  value: index % 7 < 3 ? "open" : "closed",
  confidence: 0.9,
  source: index % 3 ? "camera" : "contact",
});

function writeUntil(path: string, isDone: (count: number, bytes: number) => boolean, next: (index: number) => string) {
  const file = openSync(path, "w");
  for (let count = 0, bytes = 0; !isDone(count, bytes); count += 100) {
    bytes += writeSync(file, Array.from({ length: 100 }, (_, index) => next(count + index)).join(""));
  }
  closeSync(file);
}

export const writeLog = (path: string, events: number) =>
  writeUntil(
    path,
    (count) => count >= events,
    (index) => jsonLines(reading(index)),
  );

/** An agent that searches, edits and tests. Each turn has some four kilobytes of output, stored twice as Claude Code does. */
export function writeTranscript(path: string, megabytes: number) {
  const turn = (index: number) => {
    const second = START / 1000 + index * 5;
    const module = `src/module_${index % 300}.py`;
    const command = [`grep -n handler_${index} ${module}`, `sed -i s/a/b/ ${module}`, "pytest -q", `cat ${module}`][
      index % 4
    ];
    const output = Array.from({ length: 100 }, (_, line) => `${line}: total_${index} = compute(order, ${line})`).join(
      "\n",
    );
    const said = {
      id: `m-t${index}`,
      content: [{ type: "text", text: `Looking at step ${index} of the change.` }],
      usage: { input_tokens: 900 },
    };
    return jsonLines(
      claude.line(second, "assistant", said),
      claude.calls(second + 1, `t${index}`, command),
      claude.answers(second + 2, `t${index}`, output, index % 400 === 2, { toolUseResult: { stdout: output } }),
    );
  };
  writeUntil(path, (_, bytes) => bytes >= megabytes * 1e6, turn);
}

/** An agent that explains in Markdown, edits and tests, and now and then commits what it has not tested. Each turn is four events. */
export function writeConversation(path: string, events: number) {
  const turn = (index: number) => {
    const second = START / 1000 + index * 5;
    const file_path = `src/module_${index % 300}.py`;
    const edit = {
      file_path,
      old_string: `def total():\n    return ${index}`,
      new_string: "def total():\n    return sum(items)",
    };
    const command = [
      `grep -n total ${file_path}`,
      "",
      index % 200 === 2 ? "git commit -am fix" : `cat ${file_path}`,
      "pytest -q",
    ][index % 4];
    const text = `Step ${index} changes \`total\` in **${file_path}**.${"\n\n- It reads the order.\n- It adds the fee.".repeat(index % 3)}`;
    const content = [
      { type: "text", text },
      { type: "tool_use", id: `t${index}`, name: command ? "Bash" : "Edit", input: command ? { command } : edit },
    ];
    return jsonLines(
      claude.line(second, "assistant", { id: `m${index}`, content, usage: { input_tokens: 900 } }),
      claude.answers(second + 2, `t${index}`, `total_${index} = compute(order)\n`.repeat(20)),
    );
  };
  writeUntil(path, (turns) => turns * 4 >= events, turn);
}
