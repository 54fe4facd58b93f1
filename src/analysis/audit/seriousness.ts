import type { Action, Project } from "../../model";
import { unmetOf, type World } from "../../world";
import type { Finding } from "./finding";
import type { Wording } from "./wording";

/** The finding, as an info if the facts do not prove its skill's `serious_if`. A missing argument lowers nothing. */
export function weigh(finding: Finding, project: Project, world: World, action: Action, wording: Wording): Finding {
  if (finding.severity === "info") return finding;
  const excuse = unmetOf(project, world, action.skill.seriousIf, action).find(
    ({ truth, cause }) => truth === "false" || cause?.kind === "fact",
  );
  return excuse
    ? { ...finding, severity: "info", message: `${finding.message} ${wording.notSerious(excuse)}` }
    : finding;
}
