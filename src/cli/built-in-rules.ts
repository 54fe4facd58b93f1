import texts from "virtual:example/coding-agent";
import { readProject } from "../formats";
import type { Project } from "../model";

/** The rules for a coding agent's transcripts. */
export const builtInRules = (): Project =>
  readProject(texts.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) })));
