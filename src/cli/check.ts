import { formatCondition, formatEffect, hasContract, type Project } from "../model";
import { type Answer, diagnosticLines, isError, paragraphs, plural, table } from "./output";

function summarise({ skills, facts, families, diagnostics }: Project): string {
  const bare = [...skills.values()].filter((skill) => !hasContract(skill)).length;
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  return [
    plural(skills.size, "skill") + (bare > 0 ? ` (${bare} with no contract yet)` : ""),
    plural(facts.size + families.length, "declared fact"),
    plural(diagnostics.filter(isError).length, "error"),
    plural(warnings, "warning"),
  ].join(", ");
}

export function check(project: Project): Answer {
  const { diagnostics } = project;
  const skills = [...project.skills.values()].map((skill) => ({
    name: skill.name,
    description: skill.description,
    path: skill.place.file,
    preconditions: skill.preconditions.map(formatCondition),
    postconditions: skill.postconditions.map(formatEffect),
    cost: skill.cost,
    idempotent: skill.idempotent,
  }));
  const listing = (): string[] =>
    table([
      ["SKILL", "COST", "NEEDS", "MAKES"],
      ...[...project.skills.values()].map(({ name, cost, preconditions, postconditions, observes }) => [
        name,
        String(cost),
        preconditions.map(formatCondition).join(", ") || "-",
        [...postconditions.map(formatEffect), ...observes.map((key) => `a reading of ${key}`)].join(", ") || "-",
      ]),
    ]);
  return {
    isFinding: diagnostics.some(isError),
    json: { skills, diagnostics },
    lines: () => paragraphs(skills.length > 0 ? listing() : [], diagnosticLines(diagnostics), [summarise(project)]),
  };
}
