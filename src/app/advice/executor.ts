import { create } from "zustand";
import type { SkillResult } from "../../model";
import { type ExecutionResult, type Job, timesOut } from "../../simulation";

/** What the simulated executor has to ask before it can report. */
export interface OutcomeQuestion {
  job: Job;
  result: SkillResult;
  answer(outcome: ExecutionResult | undefined): void;
}

/** `result` is how the next skill will end. It goes back to success once it has been used. */
export const useExecutor = create<{ result: SkillResult; question: OutcomeQuestion | undefined }>(() => ({
  result: "success",
  question: undefined,
}));

function askUser(job: Job, result: SkillResult, signal: AbortSignal): Promise<ExecutionResult | undefined> {
  return new Promise((resolve) => {
    const withdraw = (): void => answer(undefined);
    const answer = (outcome: ExecutionResult | undefined): void => {
      signal.removeEventListener("abort", withdraw);
      useExecutor.setState({ question: undefined });
      resolve(outcome);
    };
    signal.addEventListener("abort", withdraw);
    useExecutor.setState({ question: { job, result, answer } });
  });
}

/** Nothing really runs: the skill ends as the user says. */
export async function simulate(job: Job, signal: AbortSignal): Promise<ExecutionResult | undefined> {
  if (timesOut(job.skill)) return { result: "failed" };
  const { result } = useExecutor.getState();
  const asksForEffects = result === "partial" && job.skill.postconditions.length > 0;
  const asksForReadings = result !== "failed" && job.isAttended && job.expected.length > 0;
  const outcome =
    asksForEffects || asksForReadings ? await askUser(job, result, signal) : { result, readings: job.expected };
  if (outcome) useExecutor.setState({ result: "success" });
  return outcome;
}
