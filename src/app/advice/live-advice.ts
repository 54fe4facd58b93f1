import type { Decision } from "../../simulation";
import { deliberate, PROGRESS_AFTER_MS } from "../../workers/planner/planner-client";
import { type App, perApp } from "../app";
import { appStore } from "../app-store";
import { type Bench, currentBench } from "../session/workbench";
import { describeError } from "../shell/notices";
import { useNavigatorSettings } from "./navigator-settings";
import { adviceSignature } from "./signature";

/** A decision, with the moment that it was made for. */
export interface Advice {
  bench: Bench;
  decision: Decision;
}

interface LiveAdvice {
  advice: Advice | undefined;
  /** The playhead has moved on. Such advice stays, dimmed, for a moment at most, so that the panel does not blink. */
  isOutdated: boolean;
  /** While a search runs: how much of its budget it has used. */
  spentMs: number | undefined;
  failure: string | undefined;
}

export const useLiveAdvice = appStore<LiveAdvice>(() => ({
  advice: undefined,
  isOutdated: false,
  spentMs: undefined,
  failure: undefined,
}));

const laneOf = perApp((app) => app.workers.newPlannerLane());

const stateOf = perApp(() => ({
  asked: undefined as { bench: Bench; controller: AbortController; isCutShort: boolean } | undefined,
  expiry: undefined as ReturnType<typeof setTimeout> | undefined,
}));

function dropOutdated(app: App): void {
  stateOf(app).expiry = undefined;
  if (useLiveAdvice.of(app).getState().isOutdated)
    useLiveAdvice.of(app).setState({ advice: undefined, isOutdated: false });
}

function publish(app: App, next: Partial<LiveAdvice>): void {
  const state = stateOf(app);
  clearTimeout(state.expiry);
  state.expiry = undefined;
  useLiveAdvice.of(app).setState({ ...next, isOutdated: false });
}

/** Gives up any search under way, and asks again for the world at the playhead. */
export function askForAdvice(app: App): void {
  const state = stateOf(app);
  const bench = currentBench(app);
  const { policy, budgetMs } = useNavigatorSettings.of(app).getState();
  const isSameProject = state.asked?.bench.project === bench.project;
  state.asked?.controller.abort();
  const question = { bench, controller: new AbortController(), isCutShort: false };
  const { signal } = question.controller;
  state.asked = question;
  useLiveAdvice.of(app).setState({ isOutdated: true, spentMs: 0, failure: undefined });
  if (isSameProject) state.expiry ??= setTimeout(() => dropOutdated(app), PROGRESS_AFTER_MS);
  else dropOutdated(app);

  const show = (decision: Decision | undefined, spentMs?: number): void => {
    if (!decision || signal.aborted) return;
    // The clock may have run on meanwhile, past what this plan can bear.
    if (holdsNow(app, bench, decision)) publish(app, { advice: { bench, decision }, spentMs });
    else askForAdvice(app);
  };
  const isWanted = (): boolean => !signal.aborted && !question.isCutShort;
  laneOf(app)
    .run(bench.project, signal, (host) =>
      deliberate(host, { world: bench.world, policy, budgetMs, isWanted, onProgress: show }),
    )
    .then(show, (error: unknown) => {
      if (!signal.aborted) publish(app, { advice: undefined, spentMs: undefined, failure: describeError(error) });
    });
}

function holdsNow(app: App, then: Bench, decision: Decision | undefined): boolean {
  const now = currentBench(app);
  if (now.project !== then.project || now.session.id !== then.session.id) return false;
  if (now.world.position !== then.world.position) return false;
  const signatureOf = ({ project, world, loggedAt }: Bench): string =>
    adviceSignature(project, world, loggedAt, decision);
  return now.world.clock === then.world.clock || signatureOf(now) === signatureOf(then);
}

/** Asks again only if something that matters has changed. */
export function keepAdviceCurrent(app: App): void {
  const state = stateOf(app);
  const { advice, isOutdated } = useLiveAdvice.of(app).getState();
  if (!state.asked || !holdsNow(app, state.asked.bench, isOutdated ? undefined : advice?.decision)) askForAdvice(app);
}

/** Ends the search, and keeps the best that it has found. */
export function stopSearching(app: App): void {
  const state = stateOf(app);
  if (state.asked) state.asked.isCutShort = true;
}

/** The advice for the playhead. With `takesFirstPlan`, a plan on screen is not kept waiting for its proof. */
export function awaitDecision(app: App, takesFirstPlan: boolean, signal: AbortSignal): Promise<Decision> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      const { advice, isOutdated, spentMs, failure } = useLiveAdvice.of(app).getState();
      const isReady = spentMs === undefined || (takesFirstPlan && advice?.decision.plan?.status === "solved");
      if (failure !== undefined) reject(new Error(failure));
      else if (advice && !isOutdated && isReady) resolve(advice.decision);
      else return;
      unsubscribe();
    };
    const unsubscribe = useLiveAdvice.of(app).subscribe(check);
    signal.addEventListener("abort", unsubscribe);
    check();
  });
}
