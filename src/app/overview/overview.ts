import { proxy } from "comlink";
import { useEffect } from "react";
import type { SkillUse } from "../../analysis";
import type { Overview } from "../../workers/recordings/overview-host";
import type { App } from "../app";
import { type AppStore, appStore } from "../app-store";
import { builtInRuleFiles, useRuleSet } from "../project/rule-set";
import { useBench } from "../session/workbench";
import { describeError } from "../shell/notices";
import { useApp } from "../use-app";
import { useRecordingsKey } from "./recordings";
import { askRecordings } from "./recordings-worker";

/** What an answer depends on. */
interface Question {
  projectId: string;
  rules: string;
  logs: string;
}

interface Asking<Answer> {
  pending: Question | undefined;
  settled: { question: Question; answer?: Answer | undefined; failure?: string } | undefined;
}

export interface Latest<Answer> {
  /** For the open project, but from before the last change while it is catching up. */
  answer: Answer | undefined;
  isCatchingUp: boolean;
  failure: string | undefined;
}

export const nothingAsked = <Answer>(): Asking<Answer> => ({ pending: undefined, settled: undefined });
const useAskedOverview = appStore(nothingAsked<Overview>);
const useAskedSkillUse = appStore(nothingAsked<SkillUse>);

/** How many recordings have been audited, while that takes long enough to tell. */
export const useOverviewProgress = appStore<{ progress?: { done: number; total: number } | undefined }>(() => ({}));

const hasSameRules = (a: Question, b: Question | undefined): boolean =>
  a.projectId === b?.projectId && a.rules === b.rules;
const isSame = (a: Question, b: Question | undefined): boolean => hasSameRules(a, b) && a.logs === b?.logs;

/** Keeps an answer about all the recordings current, for as long as any component shows it. */
export function useLatest<Answer>(
  useAsked: AppStore<Asking<Answer>>,
  rules: string,
  ask: (app: App) => Promise<Answer | undefined>,
  /** Changes with whatever other logs the answer reads. */
  otherLogs = "",
): Latest<Answer> {
  const app = useApp();
  const logs = useRecordingsKey() + otherLogs;
  const question = { projectId: useBench(({ session }) => session.projectId), rules, logs };
  const settled = useAsked((asked) => asked.settled);
  useEffect(() => {
    const store = useAsked.of(app);
    const { pending, settled } = store.getState();
    // New rules withdraw the work under way. New recordings wait for it, or a long import would never let it end.
    if (question.logs === "" || hasSameRules(question, pending)) return;
    if (!pending && isSame(question, settled?.question)) return;
    store.setState({ pending: question });
    const settle = (outcome: { answer?: Answer | undefined; failure?: string }): void => {
      if (store.getState().pending === question)
        store.setState({ pending: undefined, settled: { question, ...outcome } });
    };
    ask(app).then(
      (answer) => settle({ answer }),
      (error: unknown) => settle({ failure: describeError(error) }),
    );
  }, [question.projectId, question.rules, question.logs, settled]);
  const isKnown = question.logs !== "" && settled?.question.projectId === question.projectId;
  return {
    answer: isKnown ? settled?.answer : undefined,
    isCatchingUp: question.logs !== "" && !isSame(question, settled?.question),
    failure: isKnown ? settled?.failure : undefined,
  };
}

/** The audit of all the open project's recordings, under the chosen rules. */
export function useOverview(): Latest<Overview> {
  const revision = useBench((bench) => bench.revision);
  const isBuiltIn = useRuleSet() === "built-in";
  return useLatest(useAskedOverview, isBuiltIn ? "built-in" : revision, async (app) => {
    const rules = isBuiltIn ? await builtInRuleFiles() : undefined;
    useOverviewProgress.of(app).setState({ progress: undefined });
    const report = (done: number, total: number): void =>
      useOverviewProgress.of(app).setState({ progress: { done, total } });
    return askRecordings(app, ({ overview }) => overview.overview(rules, proxy(report)));
  });
}

/** How often the recordings loaded or matched each skill. Undefined with no recordings, or until they are counted. */
export function useSkillUse(): SkillUse | undefined {
  const revision = useBench((bench) => bench.revision);
  const { answer } = useLatest(useAskedSkillUse, revision, (app) =>
    askRecordings(app, ({ overview }) => overview.skillUse()),
  );
  return answer?.sessionCount ? answer : undefined;
}
