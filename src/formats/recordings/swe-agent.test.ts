import { expect, test } from "vitest";
import { readAll } from "./recordings.testkit";

test("steps are read once, without the demonstration, and failures by their wording", async () => {
  const { story, counts } = await readAll(
    JSON.stringify({
      history: [
        { role: "user", content: "an example", is_demo: true },
        { role: "user", content: "the task" },
        { role: "assistant", content: "look", action: "ls -a" },
      ],
      trajectory: [
        { thought: "look", action: "ls -a\n", observation: "", state: "{}" },
        { action: "edit 1:1", observation: "Your proposed edit has introduced new syntax error(s)." },
        { action: "python a.py", observation: "Traceback (most recent call last):" },
        { action: "submit" },
      ],
    }),
  );
  expect(story.join("; ")).toBe(
    "user: the task; assistant: look; c1 ls ls -a; c1 unknown; c2 edit edit 1:1; c2 refused; c3 python python a.py; c3 failed; c4 submit submit",
  );
  expect(counts).toMatchObject({ tool_calls: 4, failed_tool_calls: 0 });
});
