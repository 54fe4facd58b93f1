import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PER_STAGE = 25;

/** Writes a project of stages of skills. Each skill makes one fact, and needs two from the stage before. */
export function writeLargeProject(parent: string, skills: number): string {
  const lines = Array.from({ length: skills }, (_, index) => {
    const before = index - PER_STAGE;
    const beside = before - (before % PER_STAGE) + ((before + 1 + (index % 3)) % PER_STAGE);
    const needs = before < 0 ? "" : `made.${before}, made.${beside}`;
    return `  - { name: step-${index}, description: Step ${index}., preconditions: [${needs}], postconditions: [made.${index}] }`;
  });
  const folder = join(parent, `skills-${skills}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "world.yaml"),
    `version: 1\ngoal: [made.${3 * PER_STAGE}]\nskills:\n${lines.join("\n")}\n`,
  );
  return folder;
}
