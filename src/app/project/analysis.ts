import { useEffect } from "react";
import { oneAtATime } from "../../model";
import type { Analysis } from "../../workers/analysis/analysis-host";
import { type App, perApp } from "../app";
import { appStore } from "../app-store";
import { currentBench, ownProject, useWorkbench } from "../session/workbench";
import { reportFailure } from "../shell/notices";
import { useScreen } from "../shell/screen";
import { useApp } from "../use-app";

interface AnalysisState extends Analysis {
  /** By skill. Empty until someone asks, or a skill may be heavy. */
  tokens: ReadonlyMap<string, number>;
  /** False from an edit until its analysis arrives. The earlier findings stay on show meanwhile. */
  isCurrent: boolean;
}

const NOTHING: AnalysisState = {
  diagnostics: [],
  suggestions: [],
  lastSkill: undefined,
  tokens: new Map(),
  isCurrent: false,
};

/** What lint and the link suggestions make of the open project. */
export const useAnalysis = appStore<AnalysisState>(() => NOTHING);

const QUIET_MS = 200;

const stateOf = perApp(() => ({
  timer: undefined as ReturnType<typeof setTimeout> | undefined,
  areTokensWanted: false,
  isPutOff: false,
}));

const queueOf = perApp(oneAtATime);

async function analyse(app: App, turn: ReturnType<typeof setTimeout> | undefined): Promise<void> {
  const local = stateOf(app);
  const isLatest = (): boolean => turn === local.timer;
  if (!isLatest()) return;
  const analysis = await app.workers.analysis.analyse(currentBench(app).files);
  if (!isLatest()) return;
  // Once the tokenizer is loaded its findings come at once, and waiting for them keeps the list from flickering.
  if (useAnalysis.of(app).getState().tokens.size === 0) useAnalysis.of(app).setState({ ...analysis, isCurrent: true });
  const weighing = await app.workers.analysis.weigh(local.areTokensWanted);
  if (!isLatest()) return;
  const diagnostics = weighing ? [...analysis.diagnostics, ...weighing.diagnostics] : analysis.diagnostics;
  useAnalysis
    .of(app)
    .setState({ ...analysis, diagnostics, tokens: weighing?.tokens ?? NOTHING.tokens, isCurrent: true });
}

function schedule(app: App, delayMs: number): void {
  const local = stateOf(app);
  clearTimeout(local.timer);
  local.isPutOff = false;
  local.timer = setTimeout(() => {
    const turn = local.timer;
    reportFailure(
      app,
      queueOf(app)(() => analyse(app, turn)),
    );
  }, delayMs);
}

/** Simulate shows no problems but those of an open file, and needs suggestions only to link skills that make nothing. */
function isAnalysisShown(app: App): boolean {
  const { workspace, openFile } = useScreen.of(app).getState();
  if (workspace !== "simulate" || openFile) return true;
  return [...currentBench(app).project.skills.values()].some(({ postconditions }) => postconditions.length === 0);
}

/** Checks the project again once it has changed and typing has paused. The first check waits until it would be seen. */
export function keepAnalysisCurrent(app: App): void {
  const local = stateOf(app);
  useWorkbench.of(app).subscribe(({ bench }, before) => {
    if (!bench || (before.bench && ownProject(bench) === ownProject(before.bench))) return;
    const isAnother = bench.session.projectId !== before.bench?.session.projectId;
    useAnalysis
      .of(app)
      .setState(isAnother ? { ...NOTHING, diagnostics: ownProject(bench).diagnostics } : { isCurrent: false });
    if (local.timer !== undefined || isAnalysisShown(app)) schedule(app, QUIET_MS);
    else local.isPutOff = true;
  });
  useScreen.of(app).subscribe(() => local.isPutOff && isAnalysisShown(app) && schedule(app, 0));
}

/** The analysis of the files as they are now, once it is there. */
export function currentAnalysis(app: App): Promise<Analysis> {
  if (stateOf(app).isPutOff) schedule(app, 0);
  return new Promise((resolve) => {
    const check = (state: AnalysisState): void => {
      if (!state.isCurrent) return;
      stop();
      resolve(state);
    };
    const stop = useAnalysis.of(app).subscribe(check);
    check(useAnalysis.of(app).getState());
  });
}

/** Undefined while it is being counted. The first use loads the tokenizer. */
export function useTokenWeight(skill: string): number | undefined {
  const app = useApp();
  const local = stateOf(app);
  useEffect(() => {
    if (local.areTokensWanted) return;
    local.areTokensWanted = true;
    schedule(app, 0);
  }, []);
  return useAnalysis(({ tokens }) => tokens.get(skill));
}
