import { expect, test } from "vitest";
import { opencode, readAll } from "./recordings.testkit";

const { message, bash } = opencode;
const read = (...messages) => readAll(JSON.stringify({ info: { title: "Cart" }, messages }));

test("a completed command is judged by its exit code, and a denied one never ran", async () => {
  const { ofType, notes, episode } = await read(
    message(
      "assistant",
      bash("a", { metadata: { exit: 0 } }),
      bash("b", { metadata: { exit: 2 } }),
      bash("c", { metadata: { exit: null } }),
      bash("d", { status: "error", error: "The user rejected permission to use this specific tool call." }),
      bash("e", { status: "error", error: "no such folder" }),
      bash("f", { status: "running" }),
    ),
  );
  expect(ofType("tool_result").map(({ outcome }) => outcome)).toEqual([
    "succeeded",
    "failed",
    "unknown",
    "refused",
    "failed",
  ]);
  expect(ofType("tool_result")[1]).toMatchObject({ at: 3000, exit_code: 2 });
  expect([episode.title, notes["unanswered-call"]]).toEqual(["Cart", expect.stringMatching(/: 1$/)]);
});

test("each step is a model call, and a person's command is none of the model's", async () => {
  const step = (input) => ({ type: "step-finish", tokens: { input, output: 1, cache: { read: 100, write: 10 } } });
  const { counts, story } = await read(
    message("assistant", step(7), step(5)),
    message("user", { type: "compaction" }),
    message("user", { type: "text", synthetic: true, text: "The following tool was executed by the user" }),
    message("assistant", bash("pwd")),
  );
  expect(counts).toMatchObject({ model_calls: 2, peak_context: 117, tool_calls: 0 });
  expect(story).toEqual(expect.arrayContaining(["compaction", "c1 user bash pwd"]));
});
