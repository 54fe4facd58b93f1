import { ArchiveRestore, Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useWorkbench } from "../../app/session/workbench";
import { showDialog } from "../../app/shell/screen";
import { useStorage } from "../../app/storage/storage";
import { useApp } from "../../app/use-app";
import { formatBytes, plural } from "../../model";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Properties } from "../widgets/Section";
import { backUp, pickBackup } from "./commands";

const SMALLEST_SHOWN = 0.1 * 1024 * 1024;

interface Allowance extends StorageEstimate {
  isPersistent: boolean;
}

async function readAllowance(): Promise<Allowance> {
  try {
    return { ...(await navigator.storage.estimate()), isPersistent: await navigator.storage.persisted() };
  } catch {
    return { isPersistent: false };
  }
}

function describeUse({ usage, quota }: Allowance): string {
  if (usage === undefined || quota === undefined) return "This browser does not say";
  return `${usage < SMALLEST_SHOWN ? `Under ${formatBytes(SMALLEST_SHOWN)}` : formatBytes(usage)} of ${formatBytes(quota)}`;
}

export function StorageDialog(): ReactNode {
  const app = useApp();
  const { projects, sessions } = useWorkbench(({ library }) => library);
  const failure = useWorkbench(({ writeFailure }) => writeFailure);
  const state = useStorage((storage) => storage.state);
  const [allowance, setAllowance] = useState<Allowance>();
  const [isRefused, setIsRefused] = useState(false);
  useEffect(() => void readAllowance().then(setAllowance), []);
  async function askToPersist(): Promise<void> {
    setIsRefused(!(await navigator.storage.persist()));
    setAllowance(await readAllowance());
  }
  const events = sessions.reduce((sum, { length }) => sum + length, 0);
  const stored = state.kind === "memory" ? undefined : allowance;
  return (
    <Dialog
      title="Storage and backup"
      description="Your work lives in this browser only. A backup is one file with all of it, and restoring one overwrites nothing."
      onClose={() => showDialog(app, undefined)}
    >
      {failure !== undefined && (
        <p className="toned" data-tone="bad">
          The last change was not saved. {failure}
        </p>
      )}
      <Properties
        rows={{
          Holds: [plural(projects.length, "project"), plural(sessions.length, "session"), plural(events, "event")].join(
            ", ",
          ),
          "Space used": stored && describeUse(stored),
          Kept:
            state.kind === "memory"
              ? `Only until this tab closes. The browser said: ${state.cause}`
              : stored &&
                (stored.isPersistent
                  ? "Until you delete it. The browser has granted persistent storage."
                  : "Until the browser needs the space. It has not granted persistent storage."),
        }}
      />
      {stored?.isPersistent === false && (
        <div className="row">
          <Button onClick={askToPersist}>Ask the browser to keep it</Button>
          <p className="muted small grow" role="status">
            {isRefused && "It said no. Some browsers agree once the page is bookmarked."}
          </p>
        </div>
      )}
      <div className="dialog-actions">
        <Button icon={ArchiveRestore} onClick={() => pickBackup(app)}>
          Restore a backup…
        </Button>
        <Button look="primary" icon={Download} onClick={() => backUp(app)}>
          Back up everything
        </Button>
      </div>
    </Dialog>
  );
}
