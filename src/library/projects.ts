import { lostRulesIn } from "../formats/project/lost-rules";
import type { Diagnostic, Project as EngineProject, ProjectFile } from "../model";
import type { Project } from "./api";

/** The engine's own type is no part of the promise, so callers hold a handle. */
const engineProjects = new WeakMap<Project, EngineProject>();

const lineOf = ({ file, line, message }: Diagnostic): string => `${file}:${line}: ${message}`;

export function publicProjectOf(project: EngineProject, files: readonly ProjectFile[], name = "The project"): Project {
  const { diagnostics, skills, facts, families, triggers } = project;
  const errors = lostRulesIn(project, files);
  if (errors.length > 0) throw new Error([`${name} has errors:`, ...errors].join("\n"));
  if (skills.size + facts.size + families.length + triggers.length === 0)
    throw new Error(`${name} has no skills, facts or triggers. It needs a world.yaml or a SKILL.md.`);
  const warnings = diagnostics.filter(({ severity }) => severity !== "info").map(lineOf);
  const handle = { skills: [...skills.keys()], warnings };
  engineProjects.set(handle, project);
  return handle;
}

export function engineProjectOf(handle: Project): EngineProject {
  const project = engineProjects.get(handle);
  if (!project) throw new TypeError("A session needs a project: await loadProject or readProject first.");
  return project;
}
