import { roleOf } from "../formats/project/paths";
import type { Diagnostic, Project as EngineProject } from "../model";
import type { Project } from "./api";

/** The engine's own type is no part of the promise, so callers hold a handle. */
const engineProjects = new WeakMap<Project, EngineProject>();

const lineOf = ({ file, line, message }: Diagnostic): string => `${file}:${line}: ${message}`;

/** A rule that could not be read would guard nothing. A scenario or a lesson has no say in a live session. */
const isFatal = ({ severity, file }: Diagnostic): boolean =>
  severity === "error" && roleOf(file) !== "scenario" && roleOf(file) !== "lesson";

export function publicProjectOf(project: EngineProject, name = "The project"): Project {
  const { diagnostics, skills, facts, families, triggers } = project;
  const errors = diagnostics.filter(isFatal);
  if (errors.length > 0) throw new Error([`${name} has errors:`, ...errors.map(lineOf)].join("\n"));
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
