import { Check, Copy, Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { currentBench, ownProject } from "../../app/session/workbench";
import { downloadShare, filesToShare, isLoopback, type Prepared, prepareShare } from "../../app/share/share";
import { describeError } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { LONGEST_LINK, roleOf } from "../../formats";
import { plural } from "../../model";
import type { SessionChoice } from "../../workers/session/export-host";
import { LessonMistakes } from "../lessons/LessonMistakes";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import type { Tone } from "../widgets/tone";
import { SecretList } from "./SecretList";
import "./share.css";

const CHOICES: Record<SessionChoice, { label: string; hint: string }> = {
  whole: { label: "With the session", hint: "Every event. It opens at the moment you are looking at." },
  "without-text": {
    label: "With the session, without its text",
    hint: "No messages, commands, paths, edits, outputs or notes.",
  },
  none: { label: "The project alone", hint: "It opens in a new session." },
};

const LESSON_CHOICE = { label: "The lesson", hint: "It opens at its first step, without your answers." };

const NOTES: Partial<Record<SessionChoice, [Tone, string]>> = {
  whole: [
    "warn",
    "A recording may hold private text, such as messages and file contents. Only what looks like a key or password is masked, and anyone who gets this can read the rest.",
  ],
  "without-text": [
    "info",
    "Times, numbers, outcomes and this project's own names remain, so the findings are the same. Under other rules, or once a match is changed, the calls cannot be checked.",
  ],
};

function Note({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <p className="share-note small" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      {children}
    </p>
  );
}

function Handover({ share, link }: Prepared): ReactNode {
  const app = useApp();
  const [copying, setCopying] = useState<"done" | "refused">();
  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopying("done");
    } catch {
      setCopying("refused");
    }
  }
  return (
    <>
      {link === undefined ? (
        <Note tone="info">
          This is too large for a link, which holds {plural(LONGEST_LINK, "character")}. Send it as a file, which opens
          when it is dropped on Worldbench.
        </Note>
      ) : (
        <label className="field">
          <span>Link, {plural(link.length, "character")}</span>
          <input className="input" readOnly value={link} onFocus={({ target }) => target.select()} />
        </label>
      )}
      {link !== undefined && isLoopback(location.hostname) && (
        <Note tone="info">
          {location.host} means “this computer”, so the link works only for people who run Worldbench themselves at that
          address. The file opens in any Worldbench.
        </Note>
      )}
      {copying === "refused" && <Note tone="bad">The browser did not allow copying. Copy it from the box above.</Note>}
      <div className="dialog-actions">
        <Button look={link ? undefined : "primary"} icon={Download} onClick={() => downloadShare(app, share)}>
          Save as a file
        </Button>
        {link !== undefined && (
          <Button look="primary" icon={copying === "done" ? Check : Copy} aria-live="polite" onClick={() => copy(link)}>
            {copying === "done" ? "Copied" : "Copy the link"}
          </Button>
        )}
      </div>
    </>
  );
}

/** Mounted anew for each choice, so that a link never outlives the choice that it was made for. */
function Packing({ choice }: { choice: SessionChoice }): ReactNode {
  const app = useApp();
  const [unmasked, setUnmasked] = useState<readonly string[]>([]);
  const [last, setLast] = useState<{ prepared: Prepared; unmasked: readonly string[] }>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    const wanted = new AbortController();
    prepareShare(app, choice, unmasked, wanted.signal).then(
      (prepared) => wanted.signal.aborted || setLast({ prepared, unmasked }),
      (error: unknown) => wanted.signal.aborted || setProblem(describeError(error)),
    );
    return () => wanted.abort();
  }, [choice, unmasked]);
  if (problem) return <Note tone="bad">{problem}</Note>;
  const secrets = last?.prepared.secrets ?? [];
  return (
    <>
      {secrets.length > 0 && <SecretList secrets={secrets} unmasked={unmasked} onChange={setUnmasked} />}
      {last?.unmasked === unmasked ? <Handover {...last.prepared} /> : <p role="status">Packing…</p>}
    </>
  );
}

export default function ShareDialog(): ReactNode {
  const app = useApp();
  const [bench] = useState(() => currentBench(app));
  const { recordingId, length } = bench.session;
  const { lesson } = ownProject(bench);
  const usual = recordingId === undefined ? "whole" : "without-text";
  const [choice, setChoice] = useState<SessionChoice>(lesson ? "none" : usual);
  const files = filesToShare(bench, choice);
  const note = NOTES[choice];
  return (
    <Dialog
      title="Share"
      isWide
      description="The link holds everything, so nothing is uploaded. Whoever opens it gets a copy of their own."
      onClose={() => showDialog(app, undefined)}
    >
      <fieldset className="stack" aria-label="What to share">
        {Object.entries(lesson ? { ...CHOICES, none: LESSON_CHOICE } : CHOICES).map(([id, { label, hint }]) => (
          <label key={id} className="share-choice">
            <input type="radio" name="share" checked={choice === id} onChange={() => setChoice(id as SessionChoice)} />
            <span>
              {label} <span className="muted small">{hint}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <details className="share-files">
        <summary>
          Includes {plural(files.length, "file")}
          {choice !== "none" && ` and ${plural(length, "event")}`}, and none of your settings
        </summary>
        <ul className="small muted">
          {files.map(({ path }) => (
            <li key={path}>{path}</li>
          ))}
        </ul>
      </details>
      {note && <Note tone={note[0]}>{note[1]}</Note>}
      {!lesson && files.some(({ path }) => roleOf(path) === "lesson") && (
        <div className="callout stack" data-tone="bad">
          <LessonMistakes />
          <p>The lesson will not start for whoever opens this. Mend it, then share again.</p>
        </div>
      )}
      {lesson?.session && choice !== "without-text" && (
        <Note tone="warn">The lesson starts from {lesson.session}, which is included with all its text.</Note>
      )}
      <Packing key={choice} choice={choice} />
    </Dialog>
  );
}
