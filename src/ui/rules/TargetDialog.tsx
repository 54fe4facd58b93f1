import { type ReactNode, useState } from "react";
import { edit } from "../../app/project/editing";
import { useProject } from "../../app/session/workbench";
import { describeError, notify } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { type ProjectEdit, SUBJECT_FIELDS } from "../../model";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { endRuleTask } from "./rule-work";
import { editsAt, type Target } from "./target";
import "./rules.css";

interface TargetDialogProps {
  title: string;
  meaning: string;
  /** What is written: `rule`, `effect` or `name`. */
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
  const [app, project] = [useApp(), useProject()];
  const [refused, setRefused] = useState<{ text: string; problem: string }>();
  const [isSaving, setSaving] = useState(false);
  const { subject, field, item, skill } = target;
  const isNewSkill = skill !== undefined && !project.skills.has(skill.name);
  const owner = subject.name ? `the ${isNewSkill ? "new " : ""}${subject.kind} ${subject.name}` : "the project";
  const place = `${SUBJECT_FIELDS[subject.kind][field]?.label} of ${owner}`;
  const problem = props.problem ?? (refused?.text === text ? refused?.problem : undefined);

  async function save(written: string): Promise<void> {
    const edits = editsAt(project.asWritten ?? project, target, written);
    if (!edits.ok) throw new Error(edits.problem);
    const label = `${item === undefined ? "adding" : "changing"} the ${noun} of ${subject.name || "the project"}`;
    await edit(app, label, [...alsoEdits, ...edits.value]);
    endRuleTask(app);
    if (item === undefined) notify(app, "info", `Added the ${noun} to ${place}.`);
  }

  return (
    <Dialog isWide title={title} description={`${meaning} It goes under ${place}.`} onClose={() => endRuleTask(app)}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (text === undefined || isSaving) return;
          setSaving(true);
          void save(text)
            .catch((error: unknown) => setRefused({ text, problem: describeError(error) }))
            .finally(() => setSaving(false));
        }}
      >
        {children}
        {problem && (
          <p className="toned" data-tone="bad" role="alert">
            {problem}
          </p>
        )}
        <div className="dialog-actions">
          <Button onClick={() => endRuleTask(app)}>Cancel</Button>
          <Button type="submit" look="primary" disabled={text === undefined}>
            {item === undefined ? "Add" : "Change"} the {noun}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
