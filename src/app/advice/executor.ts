import type { SkillResult } from "../../model";
import { type ExecutionResult, type Job, timesOut } from "../../simulation";
import type { App } from "../app";
import { appStore } from "../app-store";

/** What the simulated executor has to ask before it can report. */
export interface OutcomeQuestion {
  job: Job;
  result: SkillResult;
  answer(outcome: ExecutionResult | undefined): void;
}

/** `result` is how the next skill will end. It goes back to success once it has been used. */
export const useExecutor = appStore<{ result: SkillResult; question: OutcomeQuestion | undefined }>(() => ({
  result: "success",
  question: undefined,
}));

function askUser(app: App, job: Job, result: SkillResult, signal: AbortSignal): Promise<ExecutionResult | undefined> {
  return new Promise((resolve) => {
    const withdraw = (): void => answer(undefined);
    const answer = (outcome: ExecutionResult | undefined): void => {
      signal.removeEventListener("abort", withdraw);
      useExecutor.of(app).setState({ question: undefined });
      resolve(outcome);
    };
    signal.addEventListener("abort", withdraw);
    useExecutor.of(app).setState({ question: { job, result, answer } });
  });
}

/** Nothing really runs: the skill ends as the user says. */
export async function simulate(app: App, job: Job, signal: AbortSignal): Promise<ExecutionResult | undefined> {
  if (timesOut(job.skill)) return { result: "failed" };
  const { result } = useExecutor.of(app).getState();
  const asksForEffects = result === "partial" && job.skill.postconditions.length > 0;
  const asksForReadings = result !== "failed" && job.isAttended && job.expected.length > 0;
  const outcome =
    asksForEffects || asksForReadings ? await askUser(app, job, result, signal) : { result, readings: job.expected };
  if (outcome) useExecutor.of(app).setState({ result: "success" });
  return outcome;
}
