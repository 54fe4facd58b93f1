import { create } from "zustand";
import type { Decision } from "../../simulation";
import { deliberate, PlannerLane, PROGRESS_AFTER_MS } from "../../workers/planner/planner-client";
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

export const useLiveAdvice = create<LiveAdvice>(() => ({
  advice: undefined,
  isOutdated: false,
  spentMs: undefined,
  failure: undefined,
}));

const lane = new PlannerLane();
let asked: { bench: Bench; controller: AbortController; isCutShort: boolean } | undefined;
let expiry: ReturnType<typeof setTimeout> | undefined;

function dropOutdated(): void {
  expiry = undefined;
  if (useLiveAdvice.getState().isOutdated) useLiveAdvice.setState({ advice: undefined, isOutdated: false });
}

function publish(next: Partial<LiveAdvice>): void {
  clearTimeout(expiry);
  expiry = undefined;
  useLiveAdvice.setState({ ...next, isOutdated: false });
}

/** Gives up any search under way, and asks again for the world at the playhead. */
export function askForAdvice(): void {
  const bench = currentBench();
  const { policy, budgetMs } = useNavigatorSettings.getState();
  const isSameProject = asked?.bench.project === bench.project;
  asked?.controller.abort();
  const question = { bench, controller: new AbortController(), isCutShort: false };
  const { signal } = question.controller;
  asked = question;
  useLiveAdvice.setState({ isOutdated: true, spentMs: 0, failure: undefined });
  if (isSameProject) expiry ??= setTimeout(dropOutdated, PROGRESS_AFTER_MS);
  else dropOutdated();

  const show = (decision: Decision | undefined, spentMs?: number): void => {
    if (!decision || signal.aborted) return;
    // The clock may have run on meanwhile, past what this plan can bear.
    if (holdsNow(bench, decision)) publish({ advice: { bench, decision }, spentMs });
    else askForAdvice();
  };
  const isWanted = (): boolean => !signal.aborted && !question.isCutShort;
  lane
    .run(bench.project, signal, (host) =>
      deliberate(host, { world: bench.world, policy, budgetMs, isWanted, onProgress: show }),
    )
    .then(show, (error: unknown) => {
      if (!signal.aborted) publish({ advice: undefined, spentMs: undefined, failure: describeError(error) });
    });
}

function holdsNow(then: Bench, decision: Decision | undefined): boolean {
  const now = currentBench();
  if (now.project !== then.project || now.session.id !== then.session.id) return false;
  if (now.world.position !== then.world.position) return false;
  const signatureOf = ({ project, world, loggedAt }: Bench): string =>
    adviceSignature(project, world, loggedAt, decision);
  return now.world.clock === then.world.clock || signatureOf(now) === signatureOf(then);
}

/** Asks again only if something that matters has changed. */
export function keepAdviceCurrent(): void {
  const { advice, isOutdated } = useLiveAdvice.getState();
  if (!asked || !holdsNow(asked.bench, isOutdated ? undefined : advice?.decision)) askForAdvice();
}

/** Ends the search, and keeps the best that it has found. */
export function stopSearching(): void {
  if (asked) asked.isCutShort = true;
}

/** The advice for the playhead. With `takesFirstPlan`, a plan on screen is not kept waiting for its proof. */
export function awaitDecision(takesFirstPlan: boolean, signal: AbortSignal): Promise<Decision> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      const { advice, isOutdated, spentMs, failure } = useLiveAdvice.getState();
      const isReady = spentMs === undefined || (takesFirstPlan && advice?.decision.plan?.status === "solved");
      if (failure !== undefined) reject(new Error(failure));
      else if (advice && !isOutdated && isReady) resolve(advice.decision);
      else return;
      unsubscribe();
    };
    const unsubscribe = useLiveAdvice.subscribe(check);
    signal.addEventListener("abort", unsubscribe);
    check();
  });
}
