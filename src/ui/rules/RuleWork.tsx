import type { ReactNode } from "react";
import { useBench } from "../../app/session/workbench";
import { useUnappliedText } from "../../app/storage/unstored";
import { useApp } from "../../app/use-app";
import { shell } from "../../world";
import { Button } from "../widgets/Button";
import { onDemand } from "../widgets/on-demand";
import { changeRuleWork, endRuleTask, useRuleWork } from "./rule-work";

const TaskDialog = onDemand(async () => (await Promise.all([import("./TaskDialog"), shell.load()]))[0].TaskDialog);

/** The dialog of the rule that is being made, or the way back to it. */
export function RuleWork(): ReactNode {
  const app = useApp();
  const projectId = useBench(({ session }) => session.projectId);
  const work = useRuleWork(({ work }) => (work?.projectId === projectId ? work : undefined));
  useUnappliedText(work !== undefined);
  if (!work) return null;
  if (!work.isAside) return <TaskDialog task={work.task} kept={work.kept} />;
  return (
    <div className="section">
      <div className="callout row wrap" data-tone="info">
        <span className="grow">Your rule is not saved yet.</span>
        <Button look="primary" onClick={() => changeRuleWork(app, { isAside: false })}>
          Back to the rule
        </Button>
        <Button onClick={() => endRuleTask(app)}>Discard</Button>
      </div>
    </div>
  );
}
