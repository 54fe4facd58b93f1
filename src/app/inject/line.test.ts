import { describe, expect, test } from "vitest";
import { observe, projectOf, stateAfter } from "../../world/world.testkit";
import { completeInjectLine } from "./completion";
import { forecastOf, injectedEvent } from "./injection";
import { parseInjectLine } from "./line";

const project = projectOf({
  facts: {
    door: { values: ["open", "half open", "closed"] },
    battery: { type: "number", owners: ["meter"] },
    note: { type: "text" },
  },
  skills: { enter: { pre: ["door == open"], post: ["inside"] }, knock: { pre: ["door == closed"] } },
  triggers: [
    { name: "draught", when: ["door == open"] },
    { name: "visitor", on: "bell" },
  ],
});
const { world } = stateAfter(project, [observe(60_000, "door", "closed", { source: "camera_2" })]);

function eventOf(line) {
  const injection = parseInjectLine(line);
  return injection.ok ? injectedEvent(project, injection.value, world.clock) : injection;
}

test.each([
  ["door = open 0.9 from camera_2", { key: "door", value: "open", confidence: 0.9, source: "camera_2" }],
  ["door=open for 1m 5s ago 80%", { key: "door", value: "open", confidence: 0.8, valid_for: "1m", at: 55_000 }],
  ['door = "half open" from "side camera"', { key: "door", value: "half open", source: "side camera" }],
  ["battery = 0.50 0.5", { key: "battery", value: 0.5, confidence: 0.5 }],
  ["note = 12", { key: "note", value: "12" }],
  ["inside", { key: "inside", value: true }],
  ["infer NOT inside 0.6 from llm", { type: "infer", key: "inside", value: false, confidence: 0.6, source: "llm" }],
  ["signal = from", { key: "signal", value: "from" }],
  ["retract battery from meter", { type: "retract", key: "battery", source: "meter" }],
  ["signal bell", { type: "signal", name: "bell" }],
])("reads %s", (line, fields) => {
  expect(eventOf(line)).toEqual({ ok: true, value: { at: 60_000, type: "observe", source: "user", ...fields } });
});

test.each([
  ["", "name a fact"],
  ["signal", "name the signal"],
  ["door =", "give door a value"],
  ["door open", '"open" is out of place'],
  ['door = "half open', "quote"],
  ["door = open 7", "confidence 7 is not between 0 and 1"],
  ["door = open 0.5 0.6", "confidence is given twice"],
  ["door = open from", "needs a source"],
  ["door = open 5s", '"5s ago"'],
  ["door = open soon ago", '"soon" is not a duration'],
  ["door = open for ever", '"ever" is not a duration'],
  ["retract door 0.9", "no confidence"],
  ["a,b = 1", 'holds ","'],
])("names what is wrong with %j", (line, cause) => {
  expect(eventOf(line).problem).toContain(cause);
});

describe("the forecast", () => {
  const forecast = (line) => forecastOf(project, world, eventOf(line).value);

  test("gives the change, the skills that it opens and shuts, and the triggers", () => {
    expect(forecast("door = open")).toMatchObject({
      changes: [{ key: "door", before: { value: "closed" }, after: { value: "open" } }],
      ready: ["enter"],
      blocked: ["knock"],
      notes: [{ kind: "fired", trigger: "draught" }],
    });
  });

  test.each([
    ["door = ajar", "bad-value"],
    ["battery = full from meter", "bad-value"],
    ["battery = 5", "not-owner"],
    ["infer door = open", "inference-refused"],
  ])("says why %s would be refused", (line, reason) => {
    expect(forecast(line)).toMatchObject({ changes: [], notes: [{ kind: "rejected", reason }] });
  });
});

test.each([
  ["do", ["door = "]],
  ["in", ["inside = ", "infer "]],
  ["door=", ["door= open ", 'door= "half open" ', "door= closed "]],
  ["door = open", []],
  ["door = c", ["door = closed "]],
  ["door = open 0.9 from ", ["door = open 0.9 from user ", "door = open 0.9 from camera_2 "]],
  ["battery = 5 from ", ["battery = 5 from meter "]],
  ["door = open 5s ", ["door = open 5s ago "]],
  ["retract bat", ["retract battery "]],
  ["signal ", ["signal bell "]],
])("completes %j", (line, lines) => {
  expect(completeInjectLine(project, world.facts, line).map((completion) => completion.line)).toEqual(lines);
});
