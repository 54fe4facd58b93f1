import type { Remote } from "comlink";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { type Advice, useLiveAdvice } from "../../app/advice/live-advice";
import { objectiveOf, useNavigatorSettings } from "../../app/advice/navigator-settings";
import { type App, perApp } from "../../app/app";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import type { PlanResult } from "../../planner";
import type { PlannerHost, PlanQuestion } from "../../workers/planner/planner-host";

/** Explanations have a worker of their own, so that they never hold up the advice. */
const laneOf = perApp((app) => app.workers.newPlannerLane());

export const questionAbout = (app: App, { bench, decision }: Advice, plan: PlanResult): PlanQuestion => ({
  world: bench.world,
  plan,
  objective: objectiveOf(decision.policy),
  budgetMs: useNavigatorSettings.of(app).getState().budgetMs,
});

interface ExplainedProps<T> {
  advice: Advice;
  ask(host: Remote<PlannerHost>): Promise<T>;
  children(answer: T): ReactNode;
}

/** Asks the planner about the advice once that has settled. Unmounting gives the question up. */
export function Explained<T>({ advice, ask, children }: ExplainedProps<T>): ReactNode {
  const app = useApp();
  const isSettled = useLiveAdvice(({ spentMs }) => spentMs === undefined);
  const [reply, setReply] = useState<{ advice: Advice } & ({ answer: T } | { failure: string })>();
  const askNow = useEffectEvent((signal: AbortSignal) => laneOf(app).run(advice.bench.project, signal, ask));
  useEffect(() => {
    if (!isSettled) return;
    const controller = new AbortController();
    askNow(controller.signal).then(
      (answer) => answer !== undefined && setReply({ advice, answer }),
      (error: unknown) => setReply({ advice, failure: describeError(error) }),
    );
    return () => controller.abort();
  }, [advice, isSettled]);
  if (reply?.advice !== advice) return <p className="muted pending">Working it out…</p>;
  return "answer" in reply ? children(reply.answer) : <p role="alert">The planner stopped: {reply.failure}</p>;
}
