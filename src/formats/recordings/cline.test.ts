import { expect, test } from "vitest";
import { readAll } from "./recordings.testkit";

const says = (role, ...texts) => ({ role, content: texts.map((text) => ({ type: "text", text })) });
const use = (id, name, input) => ({ type: "tool_use", id, name, input });
const read = (...messages) => readAll(JSON.stringify(messages));

test("calls written as tags are answered by the text under each header", async () => {
  const { story, format } = await read(
    says("user", "<task>\nShip it\n</task>", "<environment_details>"),
    says(
      "assistant",
      "<thinking><read_file></read_file></thinking>Now.\n<execute_command>\n<command>a <b && c</command>\n</execute_command>",
    ),
    says("user", "[execute_command for 'a <b && c'] Result:", "Command executed.\nOutput:\nexit code 1"),
    says("assistant", "<attempt_completion><result>Done</result></attempt_completion><read_file><path>cut"),
  );
  expect([format, story]).toEqual([
    "cline",
    [
      "user: Ship it",
      "system: <environment_details>",
      "assistant: Now.",
      "c1 execute_command a <b && c",
      "c1 unknown",
      "assistant: Done",
      "c2 attempt_completion",
      "assistant: <read_file><path>cut",
    ],
  ]);
});

test("a result whose call is missing from the reply shows what ran", async () => {
  const { story } = await read(
    says("assistant", "Now."),
    says("user", "[execute_command for 'git push'] Result:", "Command executed successfully (exit code 0)."),
  );
  expect(story).toEqual(["assistant: Now.", "c1 execute_command git push", "c1 succeeded"]);
});

test.each([
  ['The tool execution failed with the following error:\n<error>\nTool "x" is not allowed in ask mode.', "refused"],
  ["Command executed successfully (exit code 0).", "succeeded"],
  ["Command failed with exit code 128.\nOutput:\nno", "failed"],
  ["Command executed in terminal within working directory '/a'. Exit code: 1", "failed"],
  ["Command is still running in the user's terminal.", "running"],
  ["The user denied this operation.", "refused"],
  ["The tool execution failed with the following error:\n<error>\nno terminal\n</error>", "failed"],
])("%j is %s, as text or as a result block", async (output, outcome) => {
  const text = `[execute_command for 'make\ntest'] Result:\n${output}`;
  const content = [use("r", "read_file", {}), use("x", "execute_command", { command: "make" })];
  const reply = {
    role: "assistant",
    content,
    modelInfo: { modelId: "m" },
    metrics: { tokens: { prompt: 80, cached: 30 } },
  };
  for (const answer of [
    says("user", text),
    { role: "user", content: [{ type: "tool_result", tool_use_id: "x", content: text }] },
  ]) {
    const { ofType, counts, notes } = await read(reply, answer);
    expect(ofType("tool_result")).toMatchObject([{ call: "c2", outcome, output }]);
    expect([counts.peak_context, notes["unanswered-call"]]).toEqual([80, expect.stringMatching(/: 1$/)]);
  }
});
