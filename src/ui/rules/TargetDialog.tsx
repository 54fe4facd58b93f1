import { type ReactNode, useMemo, useState } from "react";
import { edit } from "../../app/project/editing";
import { useOwnProject } from "../../app/session/workbench";
import { describeError, notify } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { type ProjectEdit, SUBJECT_FIELDS } from "../../model";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { endRuleTask } from "./rule-work";
import { editsAt, type Target, twinsOf } from "./target";
import "./rules.css";

interface TargetDialogProps {
  title: string;
  meaning: string;
  /** What is written: `rule`, `effect` or `expression`. */
  noun: string;
  target: Target;
  /** The item's canonical text. Undefined while it is unfinished. */
  text: string | undefined;
  problem?: string;
  /** They are part of the same undo step. */
  alsoEdits?: ProjectEdit[];
  children: ReactNode;
}

/** The frame of a dialog that writes one item of a list, as one undo step. */
export function TargetDialog(props: TargetDialogProps): ReactNode {
  const { title, meaning, noun, target, text, alsoEdits = [], children } = props;
  const [app, project] = [useApp(), useOwnProject()];
  const [refused, setRefused] = useState<{ text: string; problem: string }>();
  const [isSaving, setSaving] = useState(false);
  const { subject, field, item, skill } = target;
  const isNewSkill = skill !== undefined && !project.skills.has(skill.name);
  const owner = subject.name ? `the ${isNewSkill ? "new " : ""}${subject.kind} ${subject.name}` : "the project";
  const place = `${SUBJECT_FIELDS[subject.kind][field]?.label} of ${owner}`;
  const problem = props.problem ?? (refused?.text === text ? refused?.problem : undefined);

  const twins = useMemo(() => twinsOf(project, target), [project, target]);

  async function save(written: string, targets: Target[]): Promise<void> {
    const edits = targets.flatMap((each) => {
      const found = editsAt(project.asWritten ?? project, each, written);
      if (!found.ok) throw new Error(found.problem);
      return found.value;
    });
    const label = `${item === undefined ? "adding" : "changing"} the ${noun} of ${subject.name || "the project"}`;
    await edit(app, label, [...alsoEdits, ...edits]);
    endRuleTask(app);
    if (item === undefined) notify(app, "info", `Added the ${noun} to ${place}.`);
  }
  function submit(targets: Target[]): void {
    if (text === undefined || isSaving) return;
    setSaving(true);
    void save(text, targets)
      .catch((error: unknown) => setRefused({ text, problem: describeError(error) }))
      .finally(() => setSaving(false));
  }

  return (
    <Dialog isWide title={title} description={`${meaning} It goes under ${place}.`} onClose={() => endRuleTask(app)}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit([target, ...twins]);
        }}
      >
        {children}
        {problem && (
          <p className="toned" data-tone="bad" role="alert">
            {problem}
          </p>
        )}
        <div className="dialog-actions">
          {twins.length > 0 && (
            <p className="muted grow rule-twins">
              The same {noun} is in {twins.map((twin) => twin.subject.name).join(", ")}.
            </p>
          )}
          <Button onClick={() => endRuleTask(app)}>Cancel</Button>
          {twins.length > 0 && (
            <Button onClick={() => submit([target])} disabled={text === undefined}>
              Change it only here
            </Button>
          )}
          <Button type="submit" look="primary" disabled={text === undefined}>
            {twins.length > 0
              ? `Change it in ${twins.length + 1} skills`
              : `${item === undefined ? "Add" : "Change"} the ${noun}`}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
