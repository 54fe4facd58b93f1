import { declareSkill, type FieldPath, freeName, type Project, type Skill, type ToolCallEvent } from "../../model";
import { matchesOf } from "../../world";
import { proposeSkill } from "../audit/proposal";

/** A part of a recorded call that the user has pointed at. */
export interface PickedField {
  call: ToolCallEvent;
  /** As expressions see it. Undefined if the call has no result. */
  output: unknown;
  root: "args" | "output";
  path: FieldPath;
  value: unknown;
}

const KEYWORDS = ["in", "true", "false", "null"];

export const isIdentifier = (name: string): boolean => /^[a-z_]\w*$/i.test(name) && !KEYWORDS.includes(name);

/** The last name on the way to the field. */
export const fieldNameOf = ({ root, path }: PickedField): string =>
  path.findLast((step) => typeof step === "string") ?? root;

/** The skill that names this call's tool and matches it, or else a new one. One for `*` would reach other tools. */
export function skillFor(project: Project, call: ToolCallEvent): Skill {
  const matching = matchesOf(project, call).map(({ skill }) => project.skills.get(skill));
  const own = matching.filter((skill) => skill?.match?.tools.includes(call.tool));
  const narrowest = own.find((skill) => skill?.match?.tools.length === 1) ?? own[0];
  if (narrowest) return narrowest;
  const { name, scope, pattern } = proposeSkill(call);
  const match = { tools: [call.tool], args: {}, runs: scope === "runs" ? pattern : undefined, failsIf: undefined };
  return declareSkill(
    freeName(name, (taken) => project.skills.has(taken)),
    { match },
  );
}
