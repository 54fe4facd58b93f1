import { type ReactNode, useCallback, useMemo } from "react";
import { askRecordings } from "../../app/overview/recordings-worker";
import { useOwnProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { useFetched } from "../events/use-fetched";
import { CostDialog } from "./CostDialog";
import { EffectDialog } from "./EffectDialog";
import { LetDialog } from "./LetDialog";
import { RuleDialog } from "./RuleDialog";
import type { KeptRule, RuleTask } from "./rule-work";
import { targetOf } from "./target";

/** The dialog for a task, with the recorded data that its expressions are completed from. */
export function TaskDialog({ task, kept }: { task: RuleTask; kept: KeptRule | undefined }): ReactNode {
  const [app, project] = [useApp(), useOwnProject()];
  const target = useMemo(() => targetOf(project, task), [project, task]);
  const data = useFetched(
    useCallback(() => askRecordings(app, ({ rules }) => rules.recordedData(target.skill)), [target]),
  )?.value;
  const shared = { target, data, picked: "picked" in task ? task.picked : undefined };
  if (task.kind === "cost") return target.skill && <CostDialog skill={target.skill} data={data} />;
  if (task.kind === "let") return <LetDialog target={target} data={data} />;
  return task.kind === "require" || task.kind === "rule" ? (
    <RuleDialog {...shared} kept={kept} />
  ) : (
    <EffectDialog {...shared} />
  );
}
