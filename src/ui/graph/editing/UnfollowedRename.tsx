import { Pencil, X } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useBench, useProject, useWorkbench } from "../../../app/session/workbench";
import { useApp } from "../../../app/use-app";
import type { Project } from "../../../model";
import { formerSkillNames, type Rename } from "../../../world";
import { Button } from "../../widgets/Button";
import { editAndRelabel } from "../layout/positions";
import { usesOf } from "./uses";

/** The skills whose names were changed in their own files alone, with the old names that are still in use. */
function unfollowedRenames(project: Project, renames: readonly Rename[]): [name: string, to: string][] {
  return [...formerSkillNames(project, renames)].filter(([name, to]) => {
    const folder = project.skills.get(to)?.place.file.split("/").at(-2);
    const keepsFolder = folder === name && /^[\p{L}\p{N}_-]+$/u.test(to);
    return keepsFolder || usesOf(project, { kind: "skill", name }).length > 0;
  });
}

/** Offers to carry a name that was changed as text into everything that still has the old one. */
export function UnfollowedRename(): ReactNode {
  const app = useApp();
  const project = useProject();
  const projectId = useBench(({ session, recordedUnder }) =>
    recordedUnder === "shown" ? undefined : session.projectId,
  );
  const renames = useWorkbench(({ library }) => library.projects.find(({ id }) => id === projectId)?.renames);
  const [dismissed, setDismissed] = useState<string[]>([]);
  const unfollowed = useMemo(() => unfollowedRenames(project, renames ?? []), [project, renames]);
  const [name, to] = unfollowed.find((pair) => !dismissed.includes(pair.join())) ?? [];
  if (name === undefined || to === undefined) return null;
  const follow = (): Promise<void> =>
    editAndRelabel(app, `renaming ${name} everywhere`, [{ op: "follow-rename", kind: "skill", name, to }], new Map());
  return (
    <div className="banner" data-tone="accent">
      <Pencil />
      <p className="grow">
        <strong>{name}</strong> is now <strong>{to}</strong>, but the old name is still in use.
      </p>
      <Button look="primary" onClick={follow}>
        Rename everywhere
      </Button>
      <Button icon={X} tip="Leave it" onClick={() => setDismissed([...dismissed, [name, to].join()])} />
    </div>
  );
}
