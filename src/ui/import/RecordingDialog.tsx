import { FileInput, FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import type { App } from "../../app/app";
import { openRecordings } from "../../app/import/dropped-files";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import type { OfferedFile } from "../../workers/blob-files";
import { pick } from "../shell/pickers";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Properties } from "../widgets/Section";
import "./import.css";

const place = (path: string, note: string): ReactNode => (
  <>
    <code>{path}</code>
    <p className="muted small">{note}</p>
  </>
);

const PLACES = {
  "Claude Code": place(
    "~/.claude/projects/PROJECT/SESSION.jsonl",
    "For its sub-agents, choose the PROJECT folder, or drop the file together with the folder of the same name.",
  ),
  Codex: <code>~/.codex/sessions/YYYY/MM/DD/</code>,
  "Gemini CLI": <code>~/.gemini/tmp/PROJECT/chats/</code>,
  "Copilot CLI": <code>~/.copilot/session-state/SESSION/events.jsonl</code>,
  opencode: <code>opencode export SESSION &gt; session.json</code>,
  Cline: place(
    "~/.cline/data/sessions/ID/ID.messages.json",
    "In older versions, api_conversation_history.json, under the editor's globalStorage/saoudrizwan.claude-dev/tasks/.",
  ),
  pi: <code>~/.pi/agent/sessions/</code>,
  OpenClaw: place("~/.openclaw/agents/AGENT/sessions/", "The session's own file, not its .trajectory.jsonl."),
  "Other agents":
    "OpenAI or Anthropic messages, Responses items, tau-bench results, OTLP JSON traces, and ATIF, SWE-agent and mini-swe-agent trajectories",
  Sensors: "CSV with a column of times, such as a Home Assistant history",
  Worldbench: "An event log, or a CtxFST world state",
};

const close = (app: App): void => showDialog(app, undefined);

function open(app: App, files: OfferedFile[]): Promise<void> {
  close(app);
  return openRecordings(app, files);
}

export function RecordingDialog(): ReactNode {
  const app = useApp();
  return (
    <Dialog
      title="Open a recording"
      description="Choose files as they are, gzipped or not, or drop them anywhere on the page. Nothing leaves this browser."
      isWide
      onClose={() => close(app)}
    >
      <div className="recording-places">
        <Properties rows={PLACES} />
      </div>
      <p className="muted small">
        Folders that start with a dot are hidden. In the file chooser, press Cmd+Shift+G on macOS or Ctrl+L on Linux,
        and type the path. On Windows, ~ is %USERPROFILE%.
      </p>
      <div className="dialog-actions">
        <Button icon={FolderOpen} onClick={() => pick(app, "folder", (files) => open(app, files))}>
          Choose a folder…
        </Button>
        <Button
          look="primary"
          icon={FileInput}
          autoFocus
          onClick={() => pick(app, "files", (files) => open(app, files))}
        >
          Choose files…
        </Button>
      </div>
    </Dialog>
  );
}
