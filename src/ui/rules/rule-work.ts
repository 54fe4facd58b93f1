import type { App } from "../../app/app";
import { appStore } from "../../app/app-store";
import { currentBench } from "../../app/session/workbench";
import type { Subject } from "../../model";
import type { RuleDraft } from "./drafts";
import type { PickedField } from "./picked-field";
import type { Requirement } from "./requirement";

/** A list of a form, and the item that is being changed. With no item, one is being added. */
export interface ListPlace {
  subject: Subject;
  field: string;
  item?: string;
}

/** What a dialog was opened for. */
export type RuleTask =
  { kind: "require" | "remember"; picked: PickedField } | ({ kind: "rule" | "effect" | "let" | "cost" } & ListPlace);

/** A rule as its dialog had it. */
export interface KeptRule {
  draft: RuleDraft;
  requirement: Requirement | undefined;
  /** The verdict whose calls were listed. */
  listed: "true" | "false" | "unknown" | undefined;
}

interface RuleWork {
  projectId: string;
  task: RuleTask;
  kept?: KeptRule;
  /** The dialog is closed while the user looks at one of the rule's calls. */
  isAside?: boolean;
}

export const useRuleWork = appStore<{ work: RuleWork | undefined }>(() => ({ work: undefined }));

export const startRuleTask = (app: App, task: RuleTask): void =>
  useRuleWork.of(app).setState({ work: { projectId: currentBench(app).session.projectId, task } });

export const endRuleTask = (app: App): void => useRuleWork.of(app).setState({ work: undefined });

export const changeRuleWork = (app: App, change: Pick<RuleWork, "kept" | "isAside">): void =>
  useRuleWork.of(app).setState(({ work }) => ({ work: work && { ...work, ...change } }));
