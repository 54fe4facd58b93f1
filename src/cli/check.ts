import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { heavySkills, lintProject, weighSkills } from "../analysis";
import { loadTokenizer } from "../context";
import { type Diagnostic, formatCondition, formatEffect, hasContract, type Project, type ProjectFile } from "../model";
import { type Answer, diagnosticLines, isError, paragraphs, plural, table } from "./output";
import { loadProject } from "./project-folder";

/** The files that lint points into. */
function sourcesOf(location: string, { skills, triggers, machines, goalPlace }: Project): ProjectFile[] {
  const isFolder = statSync(location).isDirectory();
  const places = [...skills.values(), ...triggers, ...machines].map(({ place }) => place);
  const paths = new Set([...places, ...(goalPlace ? [goalPlace] : [])].map(({ file }) => file));
  return [...paths].map((path) => ({ path, bytes: readFileSync(isFolder ? join(location, path) : location) }));
}

function summarise({ skills, facts, families }: Project, diagnostics: readonly Diagnostic[]): string {
  const bare = [...skills.values()].filter((skill) => !hasContract(skill)).length;
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  return [
    plural(skills.size, "skill") + (bare > 0 ? ` (${bare} with no contract yet)` : ""),
    plural(facts.size + families.length, "declared fact"),
    plural(diagnostics.filter(isError).length, "error"),
    plural(warnings, "warning"),
  ].join(", ");
}

export async function check(location: string): Promise<Answer> {
  const project = loadProject(location);
  const tokens = weighSkills(project, await loadTokenizer());
  const diagnostics = [...lintProject(project, sourcesOf(location, project)), ...heavySkills(project, tokens)].map(
    ({ repair: _forThePage, ...diagnostic }) => diagnostic,
  );
  const skills = [...project.skills.values()].map((skill) => ({
    name: skill.name,
    description: skill.description,
    path: skill.place.file,
    preconditions: skill.preconditions.map(formatCondition),
    postconditions: skill.postconditions.map(formatEffect),
    cost: skill.cost,
    idempotent: skill.idempotent,
    tokens: tokens.get(skill.name),
  }));
  const listing = (): string[] =>
    table([
      ["SKILL", "COST", "TOKENS", "NEEDS", "MAKES"],
      ...[...project.skills.values()].map(({ name, cost, preconditions, postconditions, observes }) => [
        name,
        String(cost),
        String(tokens.get(name)),
        preconditions.map(formatCondition).join(", ") || "-",
        [...postconditions.map(formatEffect), ...observes.map((key) => `a reading of ${key}`)].join(", ") || "-",
      ]),
    ]);
  return {
    isFinding: diagnostics.some(isError),
    json: { skills, diagnostics },
    lines: () =>
      paragraphs(skills.length > 0 ? listing() : [], diagnosticLines(diagnostics), [summarise(project, diagnostics)]),
  };
}
