import type { ReactNode } from "react";
import { useExecutor } from "../../app/advice/executor";
import { actionKey } from "../../model";
import { onDemand } from "../widgets/on-demand";

const OutcomeDialog = onDemand(async () => (await import("./OutcomeDialog")).OutcomeDialog);

/** The simulated executor's questions. */
export function LoopDialogs(): ReactNode {
  const question = useExecutor((executor) => executor.question);
  return (
    question && <OutcomeDialog key={actionKey({ skill: question.job.skill, args: question.job.args })} {...question} />
  );
}
