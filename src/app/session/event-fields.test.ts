import { expect, test } from "vitest";
import { projectOf } from "../../world/world.testkit";
import { changedEvent, fieldsOf } from "./event-fields";

const project = projectOf({ facts: { code: { type: "text" }, door: { values: ["open", "closed"] } } });
const change = (event, texts) =>
  changedEvent(
    project,
    event,
    fieldsOf(event).map((field) => ({ ...field, text: texts[field.name] ?? field.text })),
  );
const seen = { at: 1000, type: "observe", key: "door", value: "open", raw: { line: 1, offset: 0, length: 9 } };

test("a changed report keeps what was not touched, and loses its raw record", () => {
  expect(change(seen, { confidence: "0.6" }).value).toEqual({ ...seen, raw: undefined, confidence: 0.6 });
});

test("a value is read as its fact's type", () => {
  expect(change({ ...seen, key: "code", value: "a" }, { value: "12" }).value.value).toBe("12");
});

test.each([
  [seen, {}, "change a field first"],
  [seen, { confidence: "7" }, "confidence"],
  [seen, { at: "soon" }, "at"],
  [{ at: 0, type: "tool_call", call: "1", tool: "Bash", args: {} }, { args: "{" }, "args is not valid JSON"],
])("a bad change names its cause", (event, texts, cause) => {
  expect(change(event, texts).problem).toContain(cause);
});
