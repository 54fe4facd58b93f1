import type { Project, WorldEvent } from "../model";
import { allHold, type World } from "../world";

/** What an event puts in R_Working. */
export const outputOf = (event: WorldEvent | undefined): string =>
  (event?.type === "skill" || event?.type === "tool_result" ? event.output : undefined) ?? "";

/** What the project says that a skill prints, if it starts in this world. */
export function simulatedOutput(project: Project, world: World, skill: string): string {
  const parts = project.registers.outputs.get(skill)?.filter(({ when }) => allHold(project, world, when)) ?? [];
  const lines = parts.flatMap(({ text, repeat }) =>
    Array.from({ length: repeat }, () => text.trimEnd().split("\n")).flat(),
  );
  return lines.map((line, index) => line.replaceAll("{n}", String(index + 1))).join("\n");
}
