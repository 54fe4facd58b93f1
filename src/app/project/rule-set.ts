import loaders from "virtual:examples";
import { proxy } from "comlink";
import { isRuleError } from "../../formats";
import type { Diagnostic, ProjectFile } from "../../model";
import { hasRules, type RuleChoice } from "../../workers/session/rule-choice";
import type { App } from "../app";
import { type Bench, currentBench, ownProject, useBench, useOwnProject } from "../session/workbench";
import { usePreferences } from "../shell/preferences";

/** The example whose skills are the built-in rules for transcripts. */
export const BUILT_IN_RULES = "coding-agent";

/** Which rules a project's recordings are read under, in Debug. */
export type RuleSet = "own" | "built-in";

const byDefault = (hasOwnRules: boolean): RuleSet => (hasOwnRules ? "own" : "built-in");

const ruleSetFor = (app: App, projectId: string, hasOwnRules: boolean): RuleSet =>
  usePreferences.of(app).getState().ruleSets?.[projectId] ?? byDefault(hasOwnRules);

export const ruleSetOf = (app: App, bench: Bench): RuleSet =>
  ruleSetFor(app, bench.session.projectId, hasRules(ownProject(bench)));

export function useRuleSet(): RuleSet {
  const projectId = useBench(({ session }) => session.projectId);
  const project = useOwnProject();
  return usePreferences(({ ruleSets }) => ruleSets?.[projectId]) ?? byDefault(hasRules(project));
}

/** Choosing the default forgets the choice, so that a project's first rule of its own is then put to use. */
export function chooseRuleSet(app: App, chosen: RuleSet): void {
  const bench = currentBench(app);
  const isDefault = chosen === byDefault(hasRules(ownProject(bench)));
  usePreferences.of(app).setState(({ ruleSets }) => ({
    ruleSets: { ...ruleSets, [bench.session.projectId]: isDefault ? undefined : chosen },
  }));
}

/** As they were shipped, whatever the user has done to the example. */
export async function builtInRuleFiles(): Promise<ProjectFile[]> {
  const texts = (await loaders[BUILT_IN_RULES]?.())?.default ?? [];
  return texts.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
}

/** Answers the session's worker, which asks as it opens a recording. */
export const ruleChoiceOf = (app: App): RuleChoice =>
  proxy(async (projectId: string, hasOwnRules: boolean) =>
    ruleSetFor(app, projectId, hasOwnRules) === "built-in" ? builtInRuleFiles() : undefined,
  );

/** The first error that may have cost the project a rule, if its own rules are in use. */
export function useRuleError(): Diagnostic | undefined {
  const { diagnostics } = useOwnProject();
  if (useRuleSet() !== "own") return undefined;
  return diagnostics.find(isRuleError);
}
