import { expect, test } from "vitest";
import { groupRecordings } from "./grouping";
import { gemini, jsonLines, opencode, readAll, recordingFile, timeAt } from "./recordings.testkit";

const pathsOf = (groups) => groups.map((group) => group.map(({ path }) => path));

test("Gemini CLI's sub-agents join the session that names them, or whose folder they are in", async () => {
  const delegates = (agentId) => ({ ...gemini.call(agentId, "", "done"), name: "invoke_agent", agentId });
  const child = (sessionId, path) =>
    recordingFile(
      jsonLines(
        { ...gemini.header, sessionId, kind: "subagent" },
        { id: "u", type: "user", timestamp: timeAt(1), content: "Look" },
        gemini.reply("m", gemini.call("a", "ls", "Output: src")),
      ),
      path,
    );
  const main = jsonLines(gemini.header, gemini.reply("m", delegates("kid"), delegates("lost")));
  const groups = await groupRecordings([
    child("kid", "kid.jsonl"),
    recordingFile(jsonLines({ ...gemini.header, sessionId: "other" }), "other.jsonl"),
    recordingFile(main, "main.jsonl", 7),
    child("busy", "chats/other/busy.jsonl"),
    child("stray", "stray.jsonl"),
  ]);
  expect(pathsOf(groups)).toEqual([
    ["other.jsonl", "chats/other/busy.jsonl"],
    ["main.jsonl", "kid.jsonl"],
    ["stray.jsonl"],
  ]);
  const { story, notes, counts } = await readAll(groups[1]);
  expect(story).toEqual(expect.arrayContaining(["[kid] system: Look", "[kid] f1c1 run_shell_command ls"]));
  expect([counts.tool_calls, notes["missing-sub-agent"]]).toEqual([3, expect.stringMatching(/: 1 \(lost\)$/)]);
});

test("opencode's sub-agents, and theirs, are merged by time", async () => {
  const session = (id, parentID, ...parts) =>
    recordingFile(
      JSON.stringify({
        info: { id, projectID: "p", parentID, agent: "explore" },
        messages: [opencode.message("assistant", ...parts)],
      }),
      `${id}.json`,
    );
  const task = (sessionId, start, end) => ({
    ...opencode.bash("", { metadata: { sessionId }, time: { start, end } }),
    tool: "task",
  });
  const files = [
    session("ses_c", "ses_b", opencode.bash("ls", { metadata: { exit: 0 } })),
    session("ses_b", "ses_a", task("ses_c", 1500, 4000)),
    session("ses_a", undefined, task("ses_b", 1200, 5000)),
    session("ses_z", undefined),
  ];
  const groups = await groupRecordings(files);
  expect(pathsOf(groups)).toEqual([["ses_a.json", "ses_c.json", "ses_b.json"], ["ses_z.json"]]);
  const { story, notes, ofType } = await readAll(groups[0]);
  expect(story).toEqual([
    "c1 task",
    "[explore ses_b] f2c1 task",
    "[explore ses_c] f1c1 bash ls",
    "[explore ses_c] f1c1 succeeded",
    "[explore ses_b] f2c1 succeeded",
    "c1 succeeded",
  ]);
  expect([notes, ofType("tool_call").map(({ raw }) => raw.file)]).toEqual([{}, [undefined, 2, 1]]);
  expect((await readAll([files[2]])).notes["missing-sub-agent"]).toContain("ses_b");
});
