import { expect, test } from "vitest";
import { projectOf } from "../formats/formats.testkit";
import { initialWorld, reduce } from "./index";
import { factsBeyondWorldState } from "./world-state";

test("what a world state cannot say is named: other values, and doubt", () => {
  const project = projectOf({
    "world.yaml": "facts: { door: { values: [open, shut] }, lit: { valid_for: 1s }, warm: {}, unseen: {} }",
  });
  const reports = Object.entries({ door: "open", lit: true, warm: true, on: true, off: false }).map(([key, value]) => ({
    at: 0,
    type: "observe",
    key,
    value,
  }));
  const world = reduce(project, initialWorld(project, 0), [...reports, { at: 60_000, type: "tick" }]);
  expect(factsBeyondWorldState(project, world)).toEqual(["door", "lit"]);
});
