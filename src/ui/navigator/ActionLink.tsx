import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { actionOfKey, formatNamedAction, type NamedAction, namedAction } from "../../model";
import { Link } from "../widgets/links";

/** An action, such as `go(hall → study)`, linked to its skill. It may be given by its key in the world. */
export function ActionLink({ action }: { action: NamedAction | string }): ReactNode {
  const project = useProject();
  const found = typeof action === "string" ? actionOfKey(project, action) : undefined;
  const named = typeof action !== "string" ? action : found ? namedAction(found) : { skill: action };
  return (
    <Link kind="skill" id={named.skill}>
      {formatNamedAction(project, named)}
    </Link>
  );
}
