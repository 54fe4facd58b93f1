import { Ban, Check, Download, Save } from "lucide-react";
import { type ReactNode, useState } from "react";
import { saveChanges } from "../../app/folder/save";
import { useChanges } from "../../app/folder/sync";
import { showChangedCall, usePreview } from "../../app/guard/preview";
import { downloadProject } from "../../app/project/project-zip";
import { reportFailure } from "../../app/shell/notices";
import { showDialog, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import type { Preview } from "../../workers/recordings/preview-host";
import { describeArguments } from "../events/describe-event";
import { useOpenProjectRow } from "../shell/use-library";
import { Button } from "../widgets/Button";
import { CopyButton } from "../widgets/CopyButton";
import { Dialog } from "../widgets/Dialog";
import { describeForce, describePreview } from "./wording";
import "./guard.css";

const CALLS_AT_A_TIME = 20;
const CONNECT = "worldbench connect claude-code --project FOLDER";
const KINDS = {
  newlyRefused: { title: "Would now be refused", icon: Ban, tone: "bad", lead: "" },
  noLongerRefused: { title: "Would no longer be refused", icon: Check, tone: "good", lead: "Before: " },
};

function Calls({ preview, kind }: { preview: Preview; kind: keyof typeof KINDS }): ReactNode {
  const app = useApp();
  const [most, setMost] = useState(CALLS_AT_A_TIME);
  const { title, icon: Icon, tone, lead } = KINDS[kind];
  const calls = preview.changed.flatMap((session) => session[kind].map((refused) => ({ session, ...refused })));
  if (calls.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3 className="eyebrow">
        {title}: {figure(calls.length)}
      </h3>
      <ul>
        {calls.slice(0, most).map(({ session, seq, call, reasons }, index) => (
          <li key={index}>
            <button
              type="button"
              className="list-row changed-call"
              onClick={() => reportFailure(app, showChangedCall(app, session, seq))}
            >
              <Icon className="toned" data-tone={tone} />
              <span className="two-lines">
                <span className="row">
                  <strong>{call.tool}</strong>
                  <code className="truncate grow">{describeArguments(call)}</code>
                  <span className="link truncate small">{session.name}</span>
                  <span className="muted small">event {figure(seq)}</span>
                </span>
                <span className="muted small">{lead + reasons.join(" ")}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {calls.length > most && (
        <Button look="quiet" repeats onClick={() => setMost(most + CALLS_AT_A_TIME)}>
          Show more
        </Button>
      )}
    </section>
  );
}

/** The calls in past sessions whose verdict the unsaved edits would change, and how to put the edits in force. */
export function PreviewDialog(): ReactNode {
  const app = useApp();
  const origin = useOpenProjectRow()?.origin;
  const isSaving = useChanges((changes) => changes.isSaving);
  const preview = usePreview();
  const { answer, isCatchingUp } = preview;
  const close = (): void => showDialog(app, undefined);
  const save = async (): Promise<void> => {
    await saveChanges(app);
    // A conflict has opened a dialog of its own.
    if (useScreen.of(app).getState().dialog === "rule-preview") close();
  };
  return (
    <Dialog title="What these edits would have refused" description={describePreview(preview)} isWide onClose={close}>
      {answer && answer.changed.length > 0 && (
        <>
          <div className="changed-calls stack" aria-busy={isCatchingUp}>
            <Calls preview={answer} kind="newlyRefused" />
            <Calls preview={answer} kind="noLongerRefused" />
          </div>
          <p className="muted small">
            Each call is judged after what really came before it. An agent that was refused would have gone on
            otherwise.
          </p>
        </>
      )}
      <div className="callout stack" data-tone="warn">
        <p>
          <strong>{describeForce(origin)}</strong>{" "}
          {origin?.kind === "folder" ? (
            "They then hold from each guarded agent's next call."
          ) : (
            <>
              To put these rules in force, download them, unpack them into a FOLDER, and run this where the agent works.
              From then on, edit them with <code>worldbench FOLDER</code>.
            </>
          )}
        </p>
        {origin?.kind !== "folder" && (
          <div className="row">
            <code className="guard-command grow">{CONNECT}</code>
            <CopyButton what="the command" text={CONNECT} />
          </div>
        )}
      </div>
      <div className="dialog-actions">
        {origin?.kind === "folder" ? (
          <Button look="primary" icon={Save} disabled={isSaving} onClick={save}>
            Save the edits
          </Button>
        ) : (
          <Button look="primary" icon={Download} onClick={() => downloadProject(app)}>
            Download the project as a zip
          </Button>
        )}
      </div>
    </Dialog>
  );
}
