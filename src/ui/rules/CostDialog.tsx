import { type ReactNode, useState } from "react";
import { edit } from "../../app/project/editing";
import { useOwnProject } from "../../app/session/workbench";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { costExpressionOf, type Skill } from "../../model";
import type { RecordedData } from "../../workers/recordings/rule-host";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { placeIn, problemIn } from "./drafts";
import { ExpressionEditor } from "./ExpressionEditor";
import { endRuleTask } from "./rule-work";
import "./rules.css";

/** Makes or changes a skill's computed cost. */
export function CostDialog({ skill, data }: { skill: Skill; data: RecordedData | undefined }): ReactNode {
  const [app, project] = [useApp(), useOwnProject()];
  const [source, setSource] = useState(costExpressionOf(skill)?.source ?? "");
  const [refused, setRefused] = useState<{ source: string; problem: string }>();
  // A cost is worked out before the action runs, as its preconditions are.
  const context = { ...placeIn(skill, "preconditions"), project, data };
  const isSound = source.trim() !== "" && !problemIn(source, context);
  const close = (): void => endRuleTask(app);
  const save = (): Promise<void> =>
    edit(app, `changing the cost of ${skill.name}`, [
      { op: "set", kind: "skill", name: skill.name, field: "cost", value: { of: source.trim() } },
    ]).then(close, (error: unknown) => setRefused({ source, problem: describeError(error) }));
  return (
    <Dialog
      isWide
      title={`Compute the cost of ${skill.name}`}
      description="A number from 0 up, worked out for each action from its arguments and the facts."
      onClose={close}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (isSound) void save();
        }}
      >
        <div className="field rule-room">
          <span>Cost</span>
          <ExpressionEditor
            label="Cost"
            hint='Such as fact("length:*:*", args.from, args.to)'
            source={source}
            isFirst
            context={context}
            onChange={setSource}
          />
        </div>
        {refused?.source === source && (
          <p className="toned" data-tone="bad" role="alert">
            {refused.problem}
          </p>
        )}
        <div className="dialog-actions">
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!isSound}>
            Set the cost
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
