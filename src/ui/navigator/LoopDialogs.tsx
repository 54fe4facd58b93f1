import type { ReactNode } from "react";
import { useExecutor } from "../../app/advice/executor";
import { onDemand } from "../widgets/on-demand";

const OutcomeDialog = onDemand(async () => (await import("./OutcomeDialog")).OutcomeDialog);

/** The simulated executor's questions. */
export function LoopDialogs(): ReactNode {
  const question = useExecutor((executor) => executor.question);
  return question && <OutcomeDialog key={question.job.skill.name} {...question} />;
}
