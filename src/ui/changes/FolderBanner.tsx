import { FileX, TriangleAlert, Unplug, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { FolderNotAllowed } from "../../app/folder/folder";
import { askForAccess, showChanges } from "../../app/folder/save";
import { useChanges } from "../../app/folder/sync";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import { Button } from "../widgets/Button";

export function TroubleBanner(): ReactNode {
  const app = useApp();
  const trouble = useChanges((changes) => changes.trouble);
  if (!trouble) return null;
  return (
    <div className="banner" data-tone="warn" role="status">
      <Unplug />
      <p className="grow">{describeError(trouble)} Your changes are kept in this browser.</p>
      {trouble instanceof FolderNotAllowed && <Button onClick={() => askForAccess(app)}>Allow…</Button>}
    </div>
  );
}

/** Whatever keeps the page and the folder apart. */
export function FolderBanner(): ReactNode {
  const app = useApp();
  const { trouble, conflicts, leftOut } = useChanges();
  const [dismissed, setDismissed] = useState<typeof leftOut>();
  const [conflict] = conflicts.keys();
  const [first] = leftOut;
  if (trouble) return <TroubleBanner />;
  if (conflict !== undefined) {
    return (
      <div className="banner" data-tone="conflict" role="status">
        <TriangleAlert />
        <p className="grow plain-text">
          {conflicts.size === 1 ? conflict : plural(conflicts.size, "file")} changed both here and on the disk. Both
          versions are safe.
        </p>
        <Button onClick={() => showChanges(app)}>Compare</Button>
      </div>
    );
  }
  if (!first || dismissed === leftOut) return null;
  return (
    <div className="banner" data-tone="info">
      <FileX />
      <p className="grow plain-text">
        Left out <code>{first.path}</code>: {first.reason}.
      </p>
      {leftOut.length > 1 && <Button onClick={() => showChanges(app)}>And {leftOut.length - 1} more</Button>}
      <Button icon={X} tip="Dismiss" onClick={() => setDismissed(leftOut)} />
    </div>
  );
}
