import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import "./changes.css";
import { Download, Save, Trash2, Undo2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { discardSetAside, downloadSetAside, savableGroups, saveChanges } from "../../app/folder/save";
import { useChanges } from "../../app/folder/sync";
import { undo, useHistory } from "../../app/project/editing";
import { downloadProject } from "../../app/project/project-zip";
import { showDialog } from "../../app/shell/screen";
import type { SetAside } from "../../store";
import { EditBanner } from "../guard/EditBanner";
import { useOpenProjectRow } from "../shell/use-library";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Guard } from "../widgets/Guard";
import ChangeList from "./ChangeList";
import { TroubleBanner } from "./FolderBanner";

const MOST_LEFT_OUT_NAMED = 50;

function SetAsideVersions(): ReactNode {
  const app = useApp();
  const setAside = useOpenProjectRow()?.setAside ?? [];
  const [doubted, setDoubted] = useState<SetAside>();
  if (setAside.length === 0) return null;
  return (
    <section className="stack" aria-label="Versions set aside">
      <h3 className="eyebrow">Set aside in conflicts, until you discard them</h3>
      {setAside.map((version) => {
        const name = `${version.side === "mine" ? "Your" : "The disk's"} ${version.path}`;
        return (
          <div key={version.path + version.hash} className="row set-aside">
            <Button icon={Download} onClick={() => downloadSetAside(app, version)}>
              <span className="truncate">{name}</span>
            </Button>
            <span className="muted grow truncate">{new Date(version.at).toLocaleString()}</span>
            {doubted === version && <Button onClick={() => discardSetAside(app, version)}>Discard it for good</Button>}
            <Button
              icon={doubted === version ? X : Trash2}
              tip={`${doubted === version ? "Keep" : "Discard"}: ${name}`}
              onClick={() => setDoubted(doubted === version ? undefined : version)}
            />
          </div>
        );
      })}
    </section>
  );
}

function LeftOut(): ReactNode {
  const leftOut = useChanges((changes) => changes.leftOut);
  if (leftOut.length === 0) return null;
  return (
    <section aria-label="Left out">
      <h3 className="eyebrow">Left out of the project: {plural(leftOut.length, "path")}</h3>
      {leftOut.slice(0, MOST_LEFT_OUT_NAMED).map(({ path, reason }) => (
        <p key={path} className="plain-text">
          <code>{path}</code>: {reason}
        </p>
      ))}
    </section>
  );
}

export function ChangesDialog(): ReactNode {
  const app = useApp();
  const { drafts, conflicts, isSaving } = useChanges();
  const project = useOpenProjectRow();
  const lastStep = useHistory(({ done }) => done.at(-1)?.label);
  const origin = project?.origin;
  const place = origin?.kind !== "folder" ? undefined : (origin.handle?.name ?? origin.path);
  const savable = savableGroups(drafts, conflicts).flat().length;
  const description = place
    ? `What saving will write to ${place}. Until then, changes are kept in this browser.`
    : "What has changed since this project was opened. It lives in this browser, so download it to use it elsewhere.";
  return (
    <Dialog title="Changes" description={description} isWide onClose={() => showDialog(app, undefined)}>
      <TroubleBanner />
      <EditBanner />
      <div className="change-list">
        {drafts.length === 0 && (
          <p className="no-changes muted">
            {place ? "Everything is saved." : "Nothing has changed."} Edit the graph, a form or a file, and the changed
            lines show here.
          </p>
        )}
        <Guard name="Changes">
          <ChangeList />
        </Guard>
        <SetAsideVersions />
        <LeftOut />
      </div>
      <div className="dialog-actions">
        {lastStep !== undefined && (
          <Button look="quiet" className="undo-change" icon={Undo2} onClick={() => undo(app)}>
            <span className="truncate">Undo {lastStep}</span>
          </Button>
        )}
        <Button look={place ? undefined : "primary"} icon={Download} onClick={() => downloadProject(app)}>
          Download the project as a zip
        </Button>
        {place && (
          <Button look="primary" icon={Save} disabled={savable === 0 || isSaving} onClick={() => saveChanges(app)}>
            {savable === 0 ? "Save" : `Save ${plural(savable, "file")}`}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
