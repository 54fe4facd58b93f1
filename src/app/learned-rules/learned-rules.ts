import { proxy } from "comlink";
import {
  type CallSite,
  describeException,
  describeOrdering,
  editsForRules,
  type Learned,
  type LearnedRule,
  type RuleException,
} from "../../analysis/learning";
import { plural } from "../../model";
import type { App } from "../app";
import { appStore } from "../app-store";
import { type Latest, nothingAsked, useLatest } from "../overview/overview";
import { showInSession } from "../overview/recordings";
import { askRecordings } from "../overview/recordings-worker";
import { edit } from "../project/editing";
import { chooseRuleSet } from "../project/rule-set";
import { currentBench, ownProject } from "../session/workbench";
import { notify, withdrawNotice } from "../shell/notices";
import { showSheet, useScreen } from "../shell/screen";

export type LearnedView = "rules" | "skills" | "left-out";

interface LearnedRulesState {
  view: LearnedView;
  /** The rule whose evidence is shown, by `describeOrdering`. */
  chosen?: string;
  /** The share of the recordings that has been read. */
  progress?: number | undefined;
  /** The next edit must be made from the project that this one leaves. */
  isAccepting: boolean;
}

/** It outlasts the sheet, so that the user comes back from an exception to the same rule. */
export const useLearnedRules = appStore<LearnedRulesState>(() => ({ view: "rules", isAccepting: false }));

const useAsked = appStore(nothingAsked<Learned<string>>);

/** What the open project's recordings show, whatever its own rules are. */
export const useLearned = (): Latest<Learned<string>> =>
  useLatest(useAsked, "", (app) => {
    const report = (progress?: number): void => useLearnedRules.of(app).setState({ progress });
    report();
    return askRecordings(app, ({ learning }) => learning.learn(proxy(report)));
  });

/** Adds rules, and a skill for each of their tools and of `tools` that has none, as one undoable step. */
export async function accept(app: App, rules: readonly LearnedRule[], tools: readonly string[] = []): Promise<void> {
  const store = useLearnedRules.of(app);
  if (store.getState().isAccepting) return;
  const label =
    rules.length > 0 ? `accept ${plural(rules.length, "learned rule")}` : `add ${plural(tools.length, "skill")}`;
  store.setState({ isAccepting: true });
  try {
    await edit(app, label, editsForRules(ownProject(currentBench(app)), rules, tools));
    // Whoever accepts a rule wants to see what it finds.
    if (rules.length > 0) chooseRuleSet(app, "own");
  } finally {
    store.setState({ isAccepting: false });
  }
}

/** Opens the conversation at a call, and says what it has to do with the rule. */
export async function showCall(
  app: App,
  rule: LearnedRule,
  call: CallSite<string> | RuleException<string>,
): Promise<void> {
  await showInSession(app, call.episode, call.seq);
  const name = `“${describeOrdering(rule)}”`;
  const text =
    "cause" in call ? `This call breaks ${name}: ${describeException(rule, call.cause)}.` : `This call keeps ${name}.`;
  const back = { label: "Back to the rule", run: (): void => showSheet(app, { kind: "learned-rules" }) };
  notify(app, "cause" in call ? "warning" : "info", text, back);
  // "This call" is the selected one.
  const stop = useScreen.of(app).subscribe(({ selection, sheet }) => {
    if (!sheet && selection?.id === String(call.seq)) return;
    withdrawNotice(app, text);
    stop();
  });
}
