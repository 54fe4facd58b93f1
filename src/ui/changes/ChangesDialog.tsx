import "./changes.css";
import { Download, Save, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { undo, useHistory } from "../../app/editing";
import { downloadFile, downloadProject, saveChanges } from "../../app/folder-save";
import { useChanges } from "../../app/folder-sync";
import { showDialog } from "../../app/screen";
import { useOpenProjectRow } from "../shell/use-library";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Guard } from "../widgets/Guard";
import { plural } from "../widgets/wording";
import ChangeList from "./ChangeList";
import { TroubleBanner } from "./FolderBanner";

const MOST_LEFT_OUT_NAMED = 50;

function SetAsideVersions(): ReactNode {
  const setAside = useChanges((changes) => changes.setAside);
  if (setAside.length === 0) return null;
  return (
    <section className="stack" aria-label="Versions set aside">
      <h3 className="eyebrow">Set aside, until you leave this project or reload</h3>
      <div className="row wrap">
        {setAside.map(({ id, path, side, bytes }) => (
          <Button key={id} icon={Download} onClick={() => downloadFile(path, bytes)}>
            {side === "mine" ? "Your" : "The disk's"} {path}
          </Button>
        ))}
      </div>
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
  const { drafts, conflicts, isSaving } = useChanges();
  const project = useOpenProjectRow();
  const lastStep = useHistory(({ done }) => done.at(-1)?.label);
  const origin = project?.origin;
  const place = origin?.kind !== "folder" ? undefined : (origin.handle?.name ?? origin.path);
  const savable = drafts.filter(({ path }) => !conflicts.has(path)).length;
  const description = place
    ? `What saving will write to ${place}. Until then, changes are kept in this browser.`
    : "What has changed since this project was opened. It lives in this browser, so download it to use it elsewhere.";
  return (
    <Dialog title="Changes" description={description} isWide onClose={() => showDialog(undefined)}>
      <TroubleBanner />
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
          <Button look="quiet" className="undo-change" icon={Undo2} onClick={undo}>
            <span className="truncate">Undo {lastStep}</span>
          </Button>
        )}
        <Button look={place ? undefined : "primary"} icon={Download} onClick={downloadProject}>
          Download the project as a zip
        </Button>
        {place && (
          <Button look="primary" icon={Save} disabled={savable === 0 || isSaving} onClick={saveChanges}>
            {savable === 0 ? "Save" : `Save ${plural(savable, "file")}`}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
