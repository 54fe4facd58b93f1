import { expect, test } from "vitest";
import { readAll, timeAt } from "./recordings.testkit";

const read = (steps, extra) =>
  readAll(JSON.stringify({ schema_version: "1.4", agent: { name: "a" }, steps, ...extra }));
const step = (ids, results, extra) => ({
  source: "agent",
  tool_calls: ids.map((id) => ({ tool_call_id: id, function_name: id, arguments: {} })),
  observation: { results },
  ...extra,
});

test("a result answers a call of its own step, and is kept when it names none", async () => {
  const { story, ofType, counts } = await read([
    step(["a", "b"], [{ source_call_id: "b", extra: { exit_code: 1 } }, { content: { rows: 2 } }]),
    step([], [{ source_call_id: "a" }]),
    step(["c"], [{ content: "only one it can be" }]),
  ]);
  expect(story).toEqual(["c1 a", "c2 b", "c2 failed", "? unknown", "? unknown", "c3 c", "c3 unknown"]);
  expect([ofType("tool_result")[1].output, counts.failed_tool_calls]).toEqual(['{"rows":2}', 0]);
});

test("summed metrics are no context, and copied steps no activity", async () => {
  const using = (prompt_tokens, extra) => step([], [], { metrics: { prompt_tokens, cached_tokens: 5 }, ...extra });
  const { counts, story, episode } = await read([
    using(999, { is_copied_context: true }),
    using(10),
    using(500, { llm_call_count: 3, timestamp: timeAt(5) }),
    using(0, { llm_call_count: 0 }),
    { source: "system", extra: { context_management: {} } },
  ]);
  expect([counts.model_calls, counts.peak_context, story, episode.isTimed]).toEqual([4, 10, ["compaction"], true]);
});

test("a sub-agent in the file is read where it was called, and other files are named", async () => {
  const refs = [{ trajectory_id: "t" }, { trajectory_path: "far.json" }];
  const { story, notes } = await read([step(["ask"], [{ source_call_id: "ask", subagent_trajectory_ref: refs }])], {
    subagent_trajectories: [{ trajectory_id: "t", agent: { name: "scout" }, steps: [step(["look"], [])] }],
    continued_trajectory_ref: "next.json",
  });
  expect(story).toEqual(["c1 ask", "[scout t] c2 look", "c1 unknown"]);
  expect([notes["separate-sub-agent"], notes.continued].join()).toMatch(/far\.json.*next\.json/);
});

test("a step's source is read in any letter case", async () => {
  expect((await read([{ source: " Agent", message: "hi" }])).story).toEqual(["assistant: hi"]);
});

test("a step whose source is misspelt or missing is skipped, and reported with its place", async () => {
  const steps = [
    { source: "user", message: "go" },
    step(["a"], [], { source: "agnet", message: "hi" }),
    { message: "?" },
  ];
  const text = JSON.stringify({ schema_version: "1.4", agent: { name: "a" }, steps }, null, 1);
  const { story, diagnostics } = await readAll(text);
  expect(story).toEqual(["user: go"]);
  expect(diagnostics).toMatchObject([
    {
      severity: "warning",
      line: 11,
      message: expect.stringMatching(/^steps skipped .*: 2 \(step 2: agnet, step 3: no source\)$/),
    },
  ]);
});
