import { expect, test } from "vitest";
import { openAi, readAll } from "./recordings.testkit";

const read = (...messages) => readAll(JSON.stringify({ info: {}, messages }));
const runs = (...scripts) => ({
  role: "assistant",
  content: scripts.map((script) => `\`\`\`bash\n${script}\n\`\`\``).join("\n"),
});

test("version 1 ran a reply's only fenced script", async () => {
  const { story, format, ofType } = await read(
    runs("ls", "pwd"),
    { role: "user", content: "Give one action." },
    runs("pytest"),
    { role: "user", content: "<returncode>1</returncode>\n<output>\n1 failed</output>" },
    runs("echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"),
    { role: "user", content: "the patch" },
  );
  expect([format, story.filter((line) => /^c\d/.test(line))]).toEqual([
    "mini-swe-agent",
    ["c1 bash pytest", "c1 failed", "c2 bash echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT", "c2 unknown"],
  ]);
  expect(ofType("tool_result")[0]).toMatchObject({ exit_code: 1, output: "1 failed" });
});

test("a message of an unknown role is reported", async () => {
  const { notes } = await read({ role: "critic" }, { role: "user", content: "<returncode>0</returncode>" });
  expect(notes["unknown-record"]).toContain("critic");
});

test("version 2 has exit codes, times and usage, with either API", async () => {
  const { story, counts, events } = await read(
    { role: "user", content: "Mend it" },
    {
      ...openAi.calls("a", "bash", '{"command":"make"}'),
      extra: { timestamp: 5.5, response: { usage: { prompt_tokens: 40 } } },
    },
    { ...openAi.answers("a", "{}"), extra: { returncode: 2, raw_output: "no", timestamp: 7 } },
    {
      object: "response",
      output: [],
      usage: { input_tokens: 60 },
      extra: { actions: [{ command: "ls", tool_call_id: "b" }] },
    },
    {
      type: "function_call_output",
      call_id: "b",
      extra: { returncode: -1, exception_info: "action was not executed" },
    },
  );
  expect(story).toEqual(["user: Mend it", "c1 bash make", "c1 failed", "c2 bash ls", "c2 refused"]);
  expect([counts.peak_context, events[0].at, events.at(-1).at]).toEqual([60, 5500, 7000]);
});
