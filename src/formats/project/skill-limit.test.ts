import { expect, test } from "vitest";
import { LIMITS } from "../../model";
import { projectOf } from "../formats.testkit";

const skills = (count: number) => Array.from({ length: count }, (_, index) => `- name: s${index}\n`).join("");

test("a world.yaml is refused at the first skill too many, without reading the rest", () => {
  const { skills: loaded, diagnostics } = projectOf({ "world.yaml": `skills:\n${skills(LIMITS.skills + 1000)}]` });
  expect(loaded.size).toBe(0);
  expect(diagnostics).toMatchObject([{ code: "limit", line: LIMITS.skills + 2 }]);
  expect(diagnostics[0]?.message).toMatch(/has at least 20,\d+ skills, more than the limit of 20,000/);
});

test("items that are no new skill do not count", () => {
  const text = `skills:\n${skills(LIMITS.skills)}${"- name: s0\n- cost: low\n".repeat(400)}`;
  expect(projectOf({ "world.yaml": text }).skills.size).toBe(LIMITS.skills);
});
