import { Download, GitMerge, TriangleAlert, Undo2 } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { mergeLines } from "../../app/folder-merge";
import { downloadFile, resolveConflict, revert } from "../../app/folder-save";
import { showDialog, showFile } from "../../app/screen";
import type { DraftRow } from "../../store";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { LineDiff } from "./LineDiff";

function Heading({ draft: { path, bytes }, children }: { draft: DraftRow; children: ReactNode }): ReactNode {
  const open = (): void => {
    showDialog(undefined);
    showFile({ file: path, line: 1 });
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

export function ChangedFile({ draft }: { draft: DraftRow }): ReactNode {
  const { path, base, bytes } = draft;
  return (
    <section className="changed-file" aria-label={path}>
      <Heading draft={draft}>
        {!base && <Badge tone="good">new</Badge>}
        {!bytes && <Badge tone="bad">deleted</Badge>}
        <span className="grow" />
        <Button look="quiet" icon={Undo2} aria-label={`Revert ${path}`} onClick={() => revert(draft)}>
          Revert
        </Button>
      </Heading>
      <LineDiff label={`Changes to ${path}`} before={base} after={bytes} />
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
  return (
    <div>
      <div className="row diff-note">
        <strong className="grow">{title}</strong>
        {bytes && (
          <Button icon={Download} aria-label={`Download: ${title}`} onClick={() => downloadFile(path, bytes)} />
        )}
        {children}
      </div>
      {bytes ? (
        <LineDiff label={title} before={base} after={bytes} />
      ) : (
        <p className="diff-note muted">The file was deleted.</p>
      )}
    </div>
  );
}

export function ConflictedFile({ draft, onDisk }: { draft: DraftRow; onDisk: Uint8Array | null }): ReactNode {
  const { path, base, bytes: mine } = draft;
  const merged = useMemo(() => base && mine && onDisk && mergeLines(base, mine, onDisk), [base, mine, onDisk]);
  const choose = (chosen: Uint8Array | null) => (): Promise<void> => resolveConflict(draft, onDisk, chosen);
  return (
    <section className="changed-file" aria-label={path}>
      <Heading draft={draft}>
        <Badge tone="conflict" icon={TriangleAlert}>
          changed here and on the disk
        </Badge>
        <span className="grow" />
        {merged ? (
          <Button look="primary" icon={GitMerge} onClick={choose(merged)}>
            Keep both changes
          </Button>
        ) : (
          <span className="muted no-merge">They overlap, so choose one</span>
        )}
      </Heading>
      <div className="conflict-sides">
        <Side title="Your change here" draft={draft} bytes={mine}>
          <Button onClick={choose(mine)}>Keep mine</Button>
        </Side>
        <Side title="The change on the disk" draft={draft} bytes={onDisk}>
          <Button onClick={choose(onDisk)}>Take the disk's</Button>
        </Side>
      </div>
    </section>
  );
}
