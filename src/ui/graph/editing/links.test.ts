import { expect, test } from "vitest";
import type { Subject } from "../../../model";
import { projectOf } from "../../../world/world.testkit";
import { linkBetween } from "./links";

const project = projectOf({
  facts: {
    door: { values: ["closed", "open"], initial: "closed" },
    battery: { type: "number" },
    speed: { type: "number" },
    note: { type: "text" },
  },
  skills: { "Make tea": {}, go: { pre: ["speed > 5"] }, charge: { post: ["battery = 100"] } },
});
const node = (name: string): Subject => ({ kind: project.skills.has(name) ? "skill" : "fact", name });

test.each([
  ["hot", "go", "needs", "hot"],
  ["door", "go", "needs", "door == open"],
  ["battery", "go", "needs", "battery >= 100"],
  ["speed", "charge", "needs", "speed > 0"],
  ["note", "go", "needs", 'note != ""'],
  ["Make tea", "go", "needs", "done:Make-tea"],
  ["go", "hot", "makes", "hot"],
  ["go", "door", "makes", "door = open"],
  ["charge", "speed", "makes", "speed = 6"],
  ["go", "note", "makes", "note = done"],
])("an arrow from %s to %s means that the skill %s %s", (source, target, role, item) => {
  expect(linkBetween(project, node(source), node(target))).toMatchObject({ value: { role, item } });
});

test("two facts cannot be linked", () => {
  expect(linkBetween(project, node("door"), node("note"))).toMatchObject({ ok: false });
});
