import { type Field, numberIn, positiveInteger } from "../syntax/field";
import type { Findings } from "../syntax/findings";
import type { Node } from "../syntax/tree";

const VERSION = 2;

export const VERSION_FIELD: Field<number> = { ...positiveInteger, schema: { enum: [1, VERSION] } };

/** Reports a file from a later release, whose other fields may mean something else. */
export function isNewerVersion(node: Node, findings: Findings): boolean {
  const stated = node.kind === "map" ? node.entries.find((entry) => entry.key.toLowerCase() === "version") : undefined;
  const version = (stated && numberIn(stated.node)) ?? VERSION;
  if (!stated || version <= VERSION) return false;
  const message = `the file is version ${version}, and this Worldbench reads up to version ${VERSION}`;
  findings.error(stated.line, "newer-version", message, "Update Worldbench.");
  return true;
}
