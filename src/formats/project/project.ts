import {
  assembleProject,
  byCodePoint,
  type Diagnostic,
  type Entity,
  figure,
  type Lesson,
  LIMITS,
  type Objects,
  type Project,
  type ProjectFile,
  parametersData,
  type Scenario,
  type Skill,
} from "../../model";
import { readLesson } from "../lesson/lesson-file";
import { readScenario } from "../scenario/scenario-file";
import { Findings } from "../syntax/findings";
import { readEncodings, withEncodings } from "./encodings-file";
import { withObjects } from "./object-fields";
import { type FileRole, roleOf } from "./paths";
import { type FileContent, readProjectFile } from "./project-file";

/** A project has one file of this role, at its top. YAML sorts last, and is preferred to JSON. */
function soleFile(files: readonly ProjectFile[], role: FileRole, diagnostics: Diagnostic[]): ProjectFile | undefined {
  const candidates = files.filter(({ path }) => roleOf(path) === role);
  const atTop = candidates.filter(({ path }) => !path.includes("/"));
  const chosen = atTop.find(({ path }) => path === "world.yaml") ?? atTop.at(-1);
  for (const { path } of candidates.filter((file) => file !== chosen)) {
    const problem = path.includes("/")
      ? { message: "this file is read only at the top of a project", fix: "Open its folder as the project." }
      : { message: `this file is ignored, because the project has ${chosen?.path}`, fix: "Merge the two." };
    diagnostics.push({ severity: "warning", code: "ignored-file", file: path, line: 1, ...problem });
  }
  return chosen;
}

/** The Markdown by path, then the world, then the graph. */
export function filesToRead(files: readonly ProjectFile[], diagnostics: Diagnostic[] = []): ProjectFile[] {
  const sorted = files.toSorted((a, b) => byCodePoint(a.path, b.path));
  const isMarkdown = ({ path }: ProjectFile): boolean => /\.(md|markdown)$/i.test(path);
  const data = sorted.filter((file) => !isMarkdown(file));
  const sole = [soleFile(data, "world", diagnostics), soleFile(data, "graph", diagnostics)];
  return [...sorted.filter(isMarkdown), ...sole.flatMap((file) => file ?? [])];
}

/** The skills of all the files, with objects for their parameters. */
function writtenSkills(contents: readonly FileContent[], objects: Objects, diagnostics: Diagnostic[]): Skill[] {
  const written: Skill[] = [];
  for (const { skills = [] } of contents) {
    for (const skill of skills) {
      const findings = skill.parameters.length > 0 ? new Findings(skill.place.file) : undefined;
      const filled = findings ? withObjects(skill, objects, findings) : skill;
      if (findings) diagnostics.push(...findings.diagnostics);
      if (filled) written.push(filled);
    }
  }
  return written;
}

/** For each entity whose `related_skills` names a SKILL.md, by name or by path: that skill's name. */
function findStandIns(skills: readonly Skill[]): Map<string, string> {
  const filed = skills.filter(({ form }) => form !== "entity" && form !== "inline");
  const names = new Map([
    ...filed.map(({ name, place }): [string, string] => [place.file, name]),
    ...filed.map(({ name }): [string, string] => [name, name]),
  ]);
  const standIns = new Map<string, string>();
  for (const { name, relatedSkills } of skills.filter(({ form }) => form === "entity")) {
    const standIn = relatedSkills.map((related) => names.get(related.replace(/^\.\//, ""))).find(Boolean);
    if (standIn !== undefined) standIns.set(name, standIn);
  }
  return standIns;
}

const contractOf = (skill: Skill): string =>
  JSON.stringify([parametersData(skill), skill.preconditions, skill.postconditions, skill.cost, skill.idempotent]);

/** CtxFST documents each repeat the entities that they mention, which is no clash while they agree. */
const isSameEntity = (a: Skill, b: Skill): boolean =>
  a.form === "entity" && b.form === "entity" && a.place.file !== b.place.file && contractOf(a) === contractOf(b);

function firstOfEachName(skills: readonly Skill[], diagnostics: Diagnostic[]): Map<string, Skill> {
  const byName = new Map<string, Skill>();
  for (const skill of skills) {
    const first = byName.get(skill.name);
    if (first === undefined) byName.set(skill.name, skill);
    else if (!isSameEntity(first, skill)) {
      const message = `there is already a skill named ${skill.name}, at ${first.place.file}:${first.place.line}`;
      diagnostics.push({ severity: "error", code: "duplicate-name", ...skill.place, message, fix: "Rename one." });
    }
  }
  return byName;
}

function documentationOf(contents: readonly FileContent[]): (id: string) => string {
  const texts = new Map<string, string[]>();
  for (const { subjects, text } of contents.flatMap(({ chunks }) => chunks ?? [])) {
    for (const id of subjects) {
      if (!texts.get(id)?.push(text)) texts.set(id, [text]);
    }
  }
  return (id) => texts.get(id)?.join("\n\n") ?? "";
}

function mergeEntities(entities: readonly Entity[]): Entity[] {
  const byId = new Map<string, Entity>();
  for (const entity of entities) {
    const first = byId.get(entity.id) ?? entity;
    const aliases = [...new Set([...first.aliases, ...entity.aliases])];
    byId.set(entity.id, { ...first, aliases, extra: { ...entity.extra, ...first.extra } });
  }
  return [...byId.values()];
}

function readScenarios(files: readonly ProjectFile[], project: Project, diagnostics: Diagnostic[]): Scenario[] {
  const sorted = files.filter(({ path }) => roleOf(path) === "scenario").sort((a, b) => byCodePoint(a.path, b.path));
  return sorted.flatMap((file) => {
    const { scenarioData, diagnostics: slips } = readProjectFile(file);
    const findings = new Findings(file.path);
    const scenario = scenarioData && readScenario(scenarioData, project, findings);
    for (const diagnostic of [...slips, ...findings.diagnostics]) diagnostics.push(diagnostic);
    return scenario && slips.every(({ severity }) => severity !== "error") ? scenario : [];
  });
}

function readSoleLesson(
  files: readonly ProjectFile[],
  project: Project,
  diagnostics: Diagnostic[],
): Lesson | undefined {
  const file = soleFile(
    files.toSorted((a, b) => byCodePoint(b.path, a.path)),
    "lesson",
    diagnostics,
  );
  if (!file) return undefined;
  const { lessonData, diagnostics: slips } = readProjectFile(file);
  const findings = new Findings(file.path);
  const lesson =
    lessonData &&
    readLesson(
      lessonData,
      project,
      files.map(({ path }) => path),
      findings,
    );
  for (const diagnostic of [...slips, ...findings.diagnostics]) diagnostics.push(diagnostic);
  return slips.every(({ severity }) => severity !== "error") ? lesson : undefined;
}

const byPlace = (a: Diagnostic, b: Diagnostic): number => byCodePoint(a.file, b.file) || a.line - b.line;

/** What a folder of files means, in whatever order they come. Whatever is wrong is in `diagnostics`. */
export function readProject(given: readonly ProjectFile[]): Project {
  const files = withEncodings(given);
  const clashes = readEncodings(given).diagnostics;
  const read = filesToRead(files, clashes);
  const contents = read.map(readProjectFile);
  const [worldFile, graphFile] = ["world", "graph"].map((role) =>
    read.slice(-2).find(({ path }) => roleOf(path) === role),
  );

  const objects = (worldFile && readProjectFile(worldFile).objects) ?? new Map();
  const written = writtenSkills(contents, objects, clashes);
  const standIns = findStandIns(written);
  const skills = firstOfEachName(
    written.filter(({ name, form }) => form !== "entity" || !standIns.has(name)),
    clashes,
  );
  const named = [...skills.values()];
  const excess = named[LIMITS.skills];
  if (excess) {
    const count = `${contents.some(({ isCutShort }) => isCutShort) ? "at least " : ""}${figure(skills.size)}`;
    const message = `the project has ${count} skills, more than the limit of ${figure(LIMITS.skills)}`;
    return assembleProject({ diagnostics: [{ severity: "error", code: "limit", ...excess.place, message }] });
  }

  const documentation = documentationOf(contents);
  const entities = mergeEntities(contents.flatMap((content) => content.entities ?? []));
  const documented = entities.map((entity) => ({ ...entity, documentation: documentation(entity.id) }));
  const isSkill = ({ id }: Entity): boolean => skills.has(id) || standIns.has(id);
  const ofSkills = documented
    .filter(isSkill)
    .map((entity) => ({ ...entity, id: standIns.get(entity.id) ?? entity.id }));
  const project = assembleProject({
    ...(worldFile && readProjectFile(worldFile)),
    skills: named.map((skill) => (skill.form === "entity" ? { ...skill, body: documentation(skill.name) } : skill)),
    entities: documented.filter((entity) => !isSkill(entity)),
    skillEntities: new Map(mergeEntities(ofSkills).map((entity) => [entity.id, entity])),
    standIns,
    edges: graphFile && readProjectFile(graphFile).edges,
  });
  const scenarios = readScenarios(files, project, clashes);
  const lesson = readSoleLesson(files, project, clashes);
  const diagnostics = [...contents.flatMap((content) => content.diagnostics), ...clashes].sort(byPlace);
  return { ...project, scenarios, ...(lesson && { lesson }), diagnostics };
}
