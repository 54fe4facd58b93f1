import { roleOf } from "../../formats";
import type { Diagnostic, Project, ProjectFile } from "../../model";
import { byPlace, Sources } from "../sources";
import { readProse } from "../suggestions/mentions";
import { lintAgentSkills } from "./agent-skills";
import { conditionListsOf, effectListsOf, factUsesIn, needUsesIn } from "./clause-lists";
import { lintConditions, lintEffects } from "./clauses";
import { fileMismatches } from "./file-mismatch";
import { nearDuplicateKeys } from "./near-keys";
import { lintObjects } from "./objects";
import { lintOrdering } from "./ordering";
import { findShortages } from "./producers";
import { refusedReadings } from "./readings";
import { lintRuleReads } from "./rule-reads";
import { similarDescriptions } from "./similar-descriptions";
import { idleReferences, unknownRelatedSkills, unknownSkillsInText } from "./skill-references";
import { unsureEffects } from "./unsure-effects";

const isAboutGoal = ({ code }: Diagnostic): boolean => code === "unreachable-goal";

/** The readers' diagnostics and lint's, by file and line. */
export function lintProject(project: Project, files: readonly ProjectFile[]): Diagnostic[] {
  const sources = new Sources(files);
  const lists = conditionListsOf(project, sources);
  const shortages = findShortages(project, lists.flatMap(needUsesIn));
  const reads = lintRuleReads(project, lists, sources, shortages.unmadeKeys);
  const logic = [
    ...lists.flatMap((list) => lintConditions(project, list)),
    ...[...project.skills.values()].flatMap(effectListsOf).flatMap((list) => lintEffects(project, list)),
    ...shortages.diagnostics,
  ];
  const found = [
    ...logic,
    ...reads.diagnostics,
    ...lintOrdering(project, shortages.roots, !logic.some(isAboutGoal)),
    ...lintObjects(project, sources, files.find(({ path }) => roleOf(path) === "world" && !path.includes("/"))?.path),
    ...unsureEffects(project),
    ...refusedReadings(project),
    ...nearDuplicateKeys(project, new Set([...shortages.misspelt, ...reads.misspelt])),
    ...idleReferences(project, lists.flatMap(factUsesIn)),
    ...unknownRelatedSkills(project),
    ...unknownSkillsInText(project, readProse(project, sources)),
    ...fileMismatches(project, sources),
    ...similarDescriptions(project, sources),
    ...lintAgentSkills(project, sources),
  ];
  // A file that could not be read may hold the very skill that the goal lacks.
  const isWhole = project.diagnostics.every(({ severity, code }) => severity !== "error" || code === "duplicate-name");
  return [...project.diagnostics, ...found.filter((finding) => isWhole || !isAboutGoal(finding))].sort(byPlace);
}
