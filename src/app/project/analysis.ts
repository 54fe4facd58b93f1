import { useEffect } from "react";
import { create } from "zustand";
import { analyseFiles, weighFiles } from "../../workers/analysis/analysis-client";
import type { Analysis } from "../../workers/analysis/analysis-host";
import { oneAtATime } from "../../workers/one-at-a-time";
import { currentBench, useWorkbench } from "../session/workbench";
import { reportFailure } from "../shell/notices";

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
export const useAnalysis = create<AnalysisState>(() => NOTHING);

const QUIET_MS = 200;
let timer: ReturnType<typeof setTimeout> | undefined;
const enqueue = oneAtATime();
let areTokensWanted = false;

async function analyse(turn: typeof timer): Promise<void> {
  const isLatest = (): boolean => turn === timer;
  if (!isLatest()) return;
  const analysis = await analyseFiles(currentBench().files);
  if (!isLatest()) return;
  // Once the tokenizer is loaded its findings come at once, and waiting for them keeps the list from flickering.
  if (useAnalysis.getState().tokens.size === 0) useAnalysis.setState({ ...analysis, isCurrent: true });
  const weighing = await weighFiles(areTokensWanted);
  if (!isLatest()) return;
  const diagnostics = weighing ? [...analysis.diagnostics, ...weighing.diagnostics] : analysis.diagnostics;
  useAnalysis.setState({ ...analysis, diagnostics, tokens: weighing?.tokens ?? NOTHING.tokens, isCurrent: true });
}

function schedule(delayMs: number): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const turn = timer;
    reportFailure(enqueue(() => analyse(turn)));
  }, delayMs);
}

useWorkbench.subscribe(({ bench }, before) => {
  if (!bench || bench.project === before.bench?.project) return;
  const isAnother = bench.session.projectId !== before.bench?.session.projectId;
  useAnalysis.setState(isAnother ? { ...NOTHING, diagnostics: bench.project.diagnostics } : { isCurrent: false });
  schedule(QUIET_MS);
});

/** The analysis of the files as they are now, once it is there. */
export function currentAnalysis(): Promise<Analysis> {
  return new Promise((resolve) => {
    const check = (state: AnalysisState): void => {
      if (!state.isCurrent) return;
      stop();
      resolve(state);
    };
    const stop = useAnalysis.subscribe(check);
    check(useAnalysis.getState());
  });
}

/** Undefined while it is being counted. The first use loads the tokenizer. */
export function useTokenWeight(skill: string): number | undefined {
  useEffect(() => {
    if (areTokensWanted) return;
    areTokensWanted = true;
    schedule(0);
  }, []);
  return useAnalysis(({ tokens }) => tokens.get(skill));
}
