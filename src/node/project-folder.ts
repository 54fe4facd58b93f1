import { readProject } from "../formats";
import type { Project, ProjectFile } from "../model";
import { type FoundFiles, readProjectFiles } from "./project-files";

export function projectFrom({ files, diagnostics }: FoundFiles): Project {
  const project = readProject(files);
  return { ...project, diagnostics: [...diagnostics, ...project.diagnostics] };
}

/** `location` is a folder, or one project file. `encoding` is for files that are not UTF-8. */
export function loadProjectWithFiles(location: string, encoding?: string): { project: Project; files: ProjectFile[] } {
  const found = readProjectFiles(location);
  const files = found.files.map((file) => ({ ...file, encoding }));
  return { project: projectFrom({ ...found, files }), files };
}

export const loadProject = (location: string, encoding?: string): Project =>
  loadProjectWithFiles(location, encoding).project;
