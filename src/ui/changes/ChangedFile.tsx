import { Download, GitMerge, Pencil, TriangleAlert, Undo2 } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { mergeLines } from "../../app/folder/merge";
import { mergeWithMarks } from "../../app/folder/merge-by-hand";
import { mergeMarkLine } from "../../app/folder/merge-marks";
import { downloadFile, type Resolution, resolveConflict, revert } from "../../app/folder/save";
import { latestEncodingOf } from "../../app/import/encodings";
import { showDialog, showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import type { DraftRow } from "../../store";
import { openToType } from "../editor/open-to-type";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { LineDiff } from "./LineDiff";

function Heading({ draft: { path, bytes }, children }: { draft: DraftRow; children: ReactNode }): ReactNode {
  const app = useApp();
  const open = (): void => {
    showDialog(app, undefined);
    showFile(app, { file: path, line: 1 });
  };
  return (
    <header className="row">
      <h3 className="truncate" title={path}>
        {bytes ? (
          <button type="button" className="link" onClick={open}>
            {path}
          </button>
        ) : (
          path
        )}
      </h3>
      {children}
    </header>
  );
}

interface ChangedFileProps {
  draft: DraftRow;
  /** A file of the same edit that is in conflict. */
  waitsFor: string | undefined;
}

export function ChangedFile({ draft, waitsFor }: ChangedFileProps): ReactNode {
  const app = useApp();
  const { path, base, bytes } = draft;
  const markLine = useMemo(() => mergeMarkLine(bytes), [bytes]);
  return (
    <section className="changed-file" aria-label={path}>
      <Heading draft={draft}>
        {!base && <Badge tone="good">new</Badge>}
        {!bytes && <Badge tone="bad">deleted</Badge>}
        {markLine !== undefined && <Badge tone="conflict">merge unfinished at line {markLine}</Badge>}
        <span className="grow" />
        <Button look="quiet" icon={Undo2} aria-label={`Revert ${path}`} onClick={() => revert(app, draft)}>
          Revert
        </Button>
      </Heading>
      {draft.movedTo !== undefined && (
        <p className="diff-note muted plain-text">Its folder becomes {draft.movedTo}, with everything in it.</p>
      )}
      {waitsFor !== undefined && (
        <p className="diff-note muted plain-text">Waits for the conflict in {waitsFor}: one edit changed both.</p>
      )}
      <LineDiff label={`Changes to ${path}`} path={path} before={base} after={bytes} />
    </section>
  );
}

interface SideProps {
  title: string;
  draft: DraftRow;
  bytes: Uint8Array | null;
  children: ReactNode;
}

function Side({ title, draft: { path, base }, bytes, children }: SideProps): ReactNode {
  const app = useApp();
  return (
    <div>
      <div className="row diff-note">
        <strong className="grow">{title}</strong>
        {bytes && (
          <Button icon={Download} aria-label={`Download: ${title}`} onClick={() => downloadFile(app, path, bytes)} />
        )}
        {children}
      </div>
      {bytes ? (
        <LineDiff label={title} path={path} before={base} after={bytes} />
      ) : (
        <p className="diff-note muted">The file was deleted.</p>
      )}
    </div>
  );
}

interface ConflictedFileProps {
  draft: DraftRow;
  onDisk: Uint8Array | null;
  /** How many other files the same edit changed. */
  others: number;
}

export function ConflictedFile({ draft, onDisk, others }: ConflictedFileProps): ReactNode {
  const app = useApp();
  const { path, base, bytes: mine } = draft;
  const merged = useMemo(() => base && mine && onDisk && mergeLines(base, mine, onDisk), [base, mine, onDisk]);
  const choose = (choice: Resolution) => (): Promise<void> => resolveConflict(app, draft, onDisk, choice);
  const mergeByHand = async (): Promise<void> => {
    if (!mine || !onDisk) return;
    const marked = mergeWithMarks(base, mine, onDisk, latestEncodingOf(app, draft.path));
    await resolveConflict(app, draft, onDisk, { keep: "by-hand", merged: marked });
    showDialog(app, undefined);
    openToType(app, { file: path, line: mergeMarkLine(marked) ?? 1 });
  };
  return (
    <section className="changed-file" aria-label={path}>
      <Heading draft={draft}>
        <Badge tone="conflict" icon={TriangleAlert}>
          changed here and on the disk
        </Badge>
        <span className="grow" />
        {merged ? (
          <Button look="primary" icon={GitMerge} onClick={choose({ keep: "both", merged })}>
            Keep both changes
          </Button>
        ) : (
          mine &&
          onDisk && (
            <Button
              look="primary"
              icon={Pencil}
              tip="Edit the file with both versions of the lines that overlap"
              onClick={mergeByHand}
            >
              Merge by hand
            </Button>
          )
        )}
      </Heading>
      {others > 0 && (
        <p className="diff-note conflict-note muted">
          Your edit also changed {plural(others, "other file")}, and is saved whole once this is settled. Taking the
          disk's drops only this file's part of it.
        </p>
      )}
      <div className="conflict-sides">
        <Side title="Your change here" draft={draft} bytes={mine}>
          <Button onClick={choose({ keep: "mine" })}>Keep mine</Button>
        </Side>
        <Side title="The change on the disk" draft={draft} bytes={onDisk}>
          <Button onClick={choose({ keep: "disk" })}>Take the disk's</Button>
        </Side>
      </div>
    </section>
  );
}
