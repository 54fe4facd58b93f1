import type { App } from "../../../app/app";
import { familyPatternsOf } from "../../../app/session/fact-list";
import { currentBench } from "../../../app/session/workbench";
import { familyOf, isBuiltInKey, parseKey, placeholdersOf, type Subject, usageOf } from "../../../model";

export function isTaken(app: App, { kind, name }: Subject): boolean {
  const { project } = currentBench(app);
  if (kind === "skill") return project.skills.has(name);
  if (kind === "fact") return usageOf(project).has(name) || familyPatternsOf(project).includes(familyOf(name));
  return (kind === "trigger" ? project.triggers : project.views).some((other) => other.name === name);
}

/** Why something new cannot have this name, if it cannot. */
export function problemWithName(app: App, subject: Subject): string | undefined {
  if (isTaken(app, subject)) return `There is already a ${subject.kind} called ${subject.name}.`;
  if (subject.kind !== "fact") return undefined;
  const key = parseKey(subject.name, { placeholders: true });
  if (!key.ok) return `A fact's name is one word, such as door.open: ${key.problem}.`;
  const stray = placeholdersOf(subject.name).find((kind) => !currentBench(app).project.objects.has(kind));
  if (stray !== undefined) return `There is no kind of object named ${stray}.`;
  if (subject.name.includes("*")) return "A name with * stands for a family of facts, which is declared in world.yaml.";
  return isBuiltInKey(subject.name)
    ? "Names that start with done:, running: or failures: belong to skills."
    : undefined;
}
