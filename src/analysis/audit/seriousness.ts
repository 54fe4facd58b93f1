import { type Action, type Project, specOf, usageOf } from "../../model";
import { unmetOf, type World } from "../../world";
import type { Finding } from "./finding";
import type { Wording } from "./wording";

/** A flag that is not declared, that no skill makes and that nothing has set. It is probably misspelt. */
const isStray = (project: Project, world: World, key: string): boolean =>
  specOf(project, key).kind === "flag" && usageOf(project).get(key)?.madeBy.length === 0 && !world.facts.has(key);

/** The finding, as an info if the facts do not prove its skill's `serious_if`. A missing argument or a stray flag lowers nothing. */
export function weigh(finding: Finding, project: Project, world: World, action: Action, wording: Wording): Finding {
  if (finding.severity === "info") return finding;
  const excuse = unmetOf(project, world, action.skill.seriousIf, action).find(
    ({ truth, cause, keys }) =>
      (truth === "false" || cause?.kind === "fact") && !keys.some((key) => isStray(project, world, key)),
  );
  return excuse
    ? { ...finding, severity: "info", message: `${finding.message} ${wording.notSerious(excuse)}` }
    : finding;
}
