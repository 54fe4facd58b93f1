import { type Diagnostic, formatBytes, LIMITS, type ProjectFile, type ProjectParts } from "../../model";
import { type Chunk, hasCtxfstHeader, readCtxfstDocument } from "../ctxfst/ctxfst-document";
import { readEntityGraph } from "../ctxfst/entity-graph";
import { decodeText } from "../syntax/decoding";
import { Findings } from "../syntax/findings";
import { readJsonTree } from "../syntax/json-tree";
import type { MapNode, Node } from "../syntax/tree";
import { readYamlTree } from "../syntax/yaml-tree";
import { isTestPath, roleOf } from "./paths";
import { readSkillFile } from "./skill-file";
import { skillLimitIn, TooManySkills } from "./skill-limit";
import { readWorld } from "./world-file";

/** What one file says, before it is checked against the others. */
export interface FileContent extends ProjectParts {
  chunks?: readonly Chunk[];
  /** The data of a YAML or JSON file, kept so that an edit need not parse it again. */
  data?: MapNode;
  /** A scenario can only be read against the whole project. */
  scenarioData?: Node;
  lessonData?: Node;
  /** Reading stopped at the limit of skills. */
  isCutShort?: boolean;
  diagnostics: readonly Diagnostic[];
}

function interpret({ path, bytes, encoding }: ProjectFile, findings: Findings): Partial<FileContent> | undefined {
  const role = roleOf(path);
  if (role === undefined || role === "layout" || role === "encodings" || isTestPath(path)) return undefined;
  if (role === "markdown" && !hasCtxfstHeader(decodeText(bytes.subarray(0, LIMITS.projectFileBytes), encoding).text)) {
    return undefined;
  }
  if (bytes.length > LIMITS.projectFileBytes) {
    const message = `the file is larger than the limit of ${formatBytes(LIMITS.projectFileBytes)} for a project file`;
    return findings.error(1, "limit", message);
  }
  const text = findings.decode(bytes, encoding);
  if (text === undefined) return undefined;
  if (role === "document" || role === "markdown") return readCtxfstDocument(text, findings);
  if (role === "skill") {
    const skill = readSkillFile(text, findings);
    return skill && { skills: [skill] };
  }
  let tree: Node | undefined;
  try {
    const watch = role === "world" ? skillLimitIn(path) : undefined;
    tree = /\.json$/i.test(path) ? readJsonTree(text, findings) : readYamlTree(text, findings, 0, { watch });
  } catch (error) {
    if (error instanceof TooManySkills) return { skills: error.skills, isCutShort: true };
    throw error;
  }
  if (role === "scenario") return { scenarioData: tree };
  if (role === "lesson") return { lessonData: tree };
  const parts = tree && (role === "world" ? readWorld(tree, findings) : readEntityGraph(tree, findings));
  return tree?.kind === "map" ? { ...parts, data: tree } : parts;
}

/** The page reads the project again after each edit, and only the edited file has new bytes. */
const contents = new WeakMap<Uint8Array, { path: string; encoding?: string; content: FileContent }>();

export function readProjectFile(file: ProjectFile): FileContent {
  const known = contents.get(file.bytes);
  if (known?.path === file.path && known.encoding === file.encoding) return known.content;
  const findings = new Findings(file.path);
  const content = Object.assign(interpret(file, findings) ?? {}, { diagnostics: findings.diagnostics });
  contents.set(file.bytes, { path: file.path, encoding: file.encoding, content });
  return content;
}
