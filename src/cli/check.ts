import { heavySkills, lintProject, weighSkills } from "../analysis";
import { loadTokenizer } from "../context";
import { readLayout } from "../formats";
import {
  costData,
  type Diagnostic,
  effectLabelOf,
  formatCondition,
  formatEffect,
  hasContract,
  LAYOUT_PATH,
  labelOf,
  type Project,
  type ProjectFile,
  parametersData,
  plural,
} from "../model";
import { loadProjectWithFiles } from "../node/project-folder";
import { loadStatechartsFor } from "../world";
import type { EncodingOption } from "./encoding-option";
import { type Answer, diagnosticJson, diagnosticLines, isError, paragraphs, table } from "./output";

function layoutProblems(files: readonly ProjectFile[]): Diagnostic[] {
  const { problem } = readLayout(files.find(({ path }) => path === LAYOUT_PATH)?.bytes ?? null);
  return problem ? [problem] : [];
}

function summarise({ skills, facts, families }: Project, diagnostics: readonly Diagnostic[]): string {
  const bare = [...skills.values()].filter((skill) => !hasContract(skill)).length;
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  return [
    plural(skills.size, "skill") + (bare > 0 ? ` (${bare} with no contract yet)` : ""),
    plural(facts.size + families.length, "declared fact"),
    plural(diagnostics.filter(isError).length, "error"),
    plural(warnings, "warning"),
    ...(diagnostics.some(({ code }) => code === "not-checked") ? ["not everything was checked"] : []),
  ].join(", ");
}

export async function check(location: string, { encoding }: EncodingOption = {}): Promise<Answer> {
  const { project, files } = loadProjectWithFiles(location, encoding);
  await loadStatechartsFor(project);
  const tokens = weighSkills(project, await loadTokenizer());
  const diagnostics = [...lintProject(project, files), ...heavySkills(project, tokens)].map(diagnosticJson);
  diagnostics.push(...layoutProblems(files));
  const skills = [...project.skills.values()].map((skill) => ({
    name: skill.name,
    description: skill.description,
    path: skill.place.file,
    preconditions: skill.preconditions.map(formatCondition),
    postconditions: skill.postconditions.map(formatEffect),
    ...(skill.parameters.length > 0 && { for: parametersData(skill) }),
    cost: costData(skill),
    idempotent: skill.idempotent,
    tokens: tokens.get(skill.name),
  }));
  const listing = (): string[] =>
    table([
      ["SKILL", "COST", "TOKENS", "NEEDS", "MAKES"],
      ...[...project.skills.values()].map(({ name, parameters, cost, preconditions, postconditions, observes }) => [
        parameters.length > 0 ? `${name}(${parameters.map((parameter) => parameter.name).join(", ")})` : name,
        typeof cost === "object" ? "computed" : String(cost),
        String(tokens.get(name)),
        preconditions.map(labelOf).join(", ") || "-",
        [...postconditions.map(effectLabelOf), ...observes.map((key) => `a reading of ${key}`)].join(", ") || "-",
      ]),
    ]);
  return {
    isFinding: diagnostics.some(isError),
    json: { skills, diagnostics },
    lines: () =>
      paragraphs(skills.length > 0 ? listing() : [], diagnosticLines(diagnostics), [summarise(project, diagnostics)]),
  };
}
