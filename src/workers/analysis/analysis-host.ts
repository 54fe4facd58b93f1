import {
  heavySkills,
  lastSkill,
  lintProject,
  mayBeHeavy,
  type Suggestion,
  suggestLinks,
  weighSkills,
} from "../../analysis";
import { loadTokenizer } from "../../context";
import { readProject } from "../../formats";
import { assembleProject, type Diagnostic, type ProjectFile } from "../../model";
import { loadStatechartsFor } from "../../world";

export interface Analysis {
  /** The readers' and lint's, by file and line. */
  diagnostics: readonly Diagnostic[];
  suggestions: readonly Suggestion[];
  /** The end of the longest chain of skills, to offer as a goal. */
  lastSkill: string | undefined;
}

export interface Weighing {
  diagnostics: readonly Diagnostic[];
  /** By skill. */
  tokens: ReadonlyMap<string, number>;
}

/** Keeps its own copy of the files, so that an edit sends one file and not the project. */
export class AnalysisHost {
  readonly #files = new Map<string, ProjectFile>();
  #project = assembleProject({});

  async analyse(changed: readonly ProjectFile[], removed: readonly string[]): Promise<Analysis> {
    for (const path of removed) this.#files.delete(path);
    for (const file of changed) this.#files.set(file.path, file);
    const files = [...this.#files.values()];
    const project = readProject(files);
    this.#project = project;
    await loadStatechartsFor(project);
    return {
      diagnostics: lintProject(project, files),
      suggestions: suggestLinks(project, files),
      lastSkill: lastSkill(project),
    };
  }

  /** Undefined where nobody asks for the figures and no skill can be heavy, which spares loading the tokenizer. */
  async weigh(isWanted: boolean): Promise<Weighing | undefined> {
    const project = this.#project;
    if (!isWanted && ![...project.skills.values()].some(mayBeHeavy)) return undefined;
    const tokens = weighSkills(project, await loadTokenizer());
    return { tokens, diagnostics: heavySkills(project, tokens) };
  }
}
