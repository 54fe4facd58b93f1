import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseEvent, writeEventLog } from "../../formats";
import { EVENT_TYPES } from "../../model";
import { withSecretsMasked } from "./masked-log";
import { markedEvent, planted, project, valueProject } from "./planted.testkit";
import { withoutText } from "./without-text";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const unreadable = (log) =>
  log
    .trim()
    .split("\n")
    .flatMap((line) => parseEvent(JSON.parse(line)).problem ?? []);

const CASES = EVENT_TYPES.flatMap((type) => [
  [type, "flags", project],
  [type, "values", valueProject],
]);

describe.each(CASES)("a secret anywhere in a %s event, under rules on %s", (type, _, project) => {
  // After a call, so that a result has one to answer.
  const logs = fc.tuple(markedEvent("tool_call"), markedEvent(type), markedEvent(type));
  const forAll = (check) => fc.assert(fc.property(logs, check), { seed: 11, numRuns: 40 });

  test("leaves no trace in an export without text, not even a fingerprint", () => {
    forAll((marked) => {
      const exported = (secret) =>
        writeEventLog(marked.map((event) => planted(event, secret)).map(withoutText(project)));
      const log = exported("hunter");
      expect(log).not.toContain("hunter");
      expect(log).toBe(exported("swordfish"));
      expect(unreadable(log)).toEqual([]);
    });
  });

  test("is masked in an export with text", () => {
    forAll((marked) => {
      const log = writeEventLog(
        withSecretsMasked(
          project,
          marked.map((event) => planted(event, TOKEN)),
        ).events,
      );
      expect(log).not.toContain(TOKEN.slice(0, 12));
      expect(unreadable(log)).toEqual([]);
    });
  });
});

test("an event of an unknown kind becomes a tick", () => {
  expect(withoutText(project)({ at: 5, type: "hunter", source: "hunter" })).toEqual({ at: 5, type: "tick" });
});

test("a note keeps not even its number", () => {
  const note = { at: 0, type: "infer", key: "scratch.pin", value: 4921 };
  expect(withoutText(project)(note)).toEqual({ ...note, key: "scratch.note-1", value: "note-1" });
});
