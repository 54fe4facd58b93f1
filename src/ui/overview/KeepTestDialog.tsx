import { type ReactNode, useEffect, useState } from "react";
import { useChanges } from "../../app/folder/sync";
import { draftTest, keepTest } from "../../app/overview/kept-tests";
import { useBench } from "../../app/session/workbench";
import { describeError, notify, reportFailure } from "../../app/shell/notices";
import { showDialog, showSheet } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { testLogPathOf, testPathFor } from "../../formats";
import { inWords, plural } from "../../model";
import type { DraftTest } from "../../workers/recordings/test-host";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { useArrangement } from "./arrangement";
import "./overview.css";

const FILE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u;

function useDraft(keepsAllText: boolean): { draft?: DraftTest; failure?: string } {
  const app = useApp();
  const question = useBench(({ session, revision }) => `${session.id} ${revision} ${keepsAllText}`);
  const [answer, setAnswer] = useState<{ question?: string; draft?: DraftTest; failure?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    draftTest(app, keepsAllText).then(
      (draft) => isCurrent && setAnswer({ question, draft }),
      (error: unknown) => isCurrent && setAnswer({ question, failure: describeError(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [question]);
  return answer.question === question ? answer : {};
}

function Contents({ draft, path }: { draft: DraftTest; path: string }): ReactNode {
  const { test, eventCount, findingCount, differingCount, leftOut, secretCount } = draft;
  const omitted = [
    ...leftOut.messages.map((role) => `the ${role}'s messages`),
    ...(leftOut.tools.length > 0 ? [plural(leftOut.tools.length, "tool")] : []),
  ];
  return (
    <>
      <p>
        <code>{path}</code> expects {findingCount === 0 ? "no findings" : plural(findingCount, "finding")}:
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <pre className="test-preview" tabIndex={0}>
        {test}
      </pre>
      <p>
        <code>{testLogPathOf(path)}</code> holds {plural(eventCount, "event")},{" "}
        {secretCount > 0
          ? `with ${plural(secretCount, "likely secret")} masked`
          : "in which no likely secret was found"}
        .{omitted.length > 0 && ` No rule reads ${inWords(omitted)}, so that text is left out.`}{" "}
        <span className="muted">Names, paths and code in the rest stay, so read it before you publish it.</span>
      </p>
      {differingCount > 0 && (
        <p className="callout" data-tone="warn">
          Masking or leaving out text changes {plural(differingCount, "finding")}, so the test expects what is shown
          here and not what the session shows.
        </p>
      )}
    </>
  );
}

/** Writes the open session and its findings into the project, as a regression test of the rules. */
export function KeepTestDialog(): ReactNode {
  const app = useApp();
  const [keepsAllText, setKeepsAllText] = useState(false);
  const { draft, failure } = useDraft(keepsAllText);
  const [typed, setTyped] = useState<string>();
  const name = (typed ?? draft?.name ?? "").trim();
  const path = testPathFor(name);
  const isTaken = useBench(({ files }) => files.some((file) => file.path === path));
  const isOnDisk = useChanges(({ link }) => link !== undefined);
  const close = (): void => showDialog(app, undefined);
  function showTests(): void {
    useArrangement.of(app).setState({ list: "tests" });
    showSheet(app, { kind: "overview" });
  }
  async function keep(kept: DraftTest): Promise<void> {
    await keepTest(app, name, kept);
    close();
    const next = isOnDisk ? "Save the project" : "Export the project";
    notify(app, "info", `Added ${path}. ${next}, and worldbench test will run it.`, {
      label: "Show the tests",
      run: showTests,
    });
  }
  return (
    <Dialog
      title="Keep as a test"
      description={
        <>
          <code>worldbench test</code> will audit this session again, and fail if a finding appears or goes.
        </>
      }
      isWide
      onClose={close}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (draft) reportFailure(app, keep(draft));
        }}
      >
        {failure === undefined ? (
          <>
            <label className="field">
              <span>Name</span>
              <input className="input" value={typed ?? name} onChange={(event) => setTyped(event.target.value)} />
            </label>
            {name !== "" && !FILE_NAME.test(name) && (
              <p className="toned" data-tone="bad" role="alert">
                The name is a file's, so use only letters, digits, - and _.
              </p>
            )}
            {draft ? <Contents draft={draft} path={path} /> : <p className="muted">Looking for secrets…</p>}
          </>
        ) : (
          <p className="callout" data-tone="warn" role="alert">
            This session cannot be a test. {failure}
          </p>
        )}
        {(failure === undefined || keepsAllText) && (
          <label className="row">
            <input type="checkbox" checked={keepsAllText} onChange={() => setKeepsAllText(!keepsAllText)} />
            Also keep the text that no rule reads yet, so that the test can try future rules on it
          </label>
        )}
        <div className="dialog-actions">
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!draft || !FILE_NAME.test(name)}>
            {isTaken ? "Replace the test" : "Keep the test"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
