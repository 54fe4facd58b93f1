import { expect, test } from "vitest";
import { parseEvent } from "./event";
import { withoutText } from "./without-text";

test.each([
  { type: "refusal", text: "there is no skill named secret" },
  { type: "skill", skill: "a", result: "success", summary: "secret", output: "secret" },
  { type: "restore", active_states: [], records: [{ skill: "a", at: 0, result: "success", summary: "secret" }] },
])("a $type event loses its text, and is still an event", (event) => {
  const bare = withoutText({ at: 0, ...event });
  expect([JSON.stringify(bare).includes("secret"), parseEvent(bare).ok]).toEqual([false, true]);
});
