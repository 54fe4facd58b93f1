import loaders from "virtual:examples";
import { canBeBroken } from "../../analysis";
import { mayHoldRules } from "../../formats";
import type { Diagnostic, Project, ProjectFile } from "../../model";
import { hasMatch } from "../../world";
import type { App } from "../app";
import { type Bench, currentBench, useBench, useProject } from "../session/workbench";
import { usePreferences } from "../shell/preferences";

/** The example whose skills are the built-in rules for transcripts. */
export const BUILT_IN_RULES = "coding-agent";

/** Which rules a project's recordings are audited under. */
export type RuleSet = "own" | "built-in";

const hasRules = (project: Project): boolean => hasMatch(project) || [...project.skills.values()].some(canBeBroken);

const byDefault = (project: Project): RuleSet => (hasRules(project) ? "own" : "built-in");

export const ruleSetOf = (app: App, { session, project }: Bench): RuleSet =>
  usePreferences.of(app).getState().ruleSets?.[session.projectId] ?? byDefault(project);

export function useRuleSet(): RuleSet {
  const projectId = useBench(({ session }) => session.projectId);
  const project = useProject();
  return usePreferences(({ ruleSets }) => ruleSets?.[projectId]) ?? byDefault(project);
}

/** Choosing the default forgets the choice, so that a project's first rule of its own is then put to use. */
export function chooseRuleSet(app: App, chosen: RuleSet): void {
  const { session, project } = currentBench(app);
  usePreferences.of(app).setState(({ ruleSets }) => ({
    ruleSets: { ...ruleSets, [session.projectId]: chosen === byDefault(project) ? undefined : chosen },
  }));
}

/** As they were shipped, whatever the user has done to the example. */
export async function builtInRuleFiles(): Promise<ProjectFile[]> {
  const texts = (await loaders[BUILT_IN_RULES]?.())?.default ?? [];
  return texts.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
}

/** What the audit of the open session is given in place of the project's rules, if anything. */
export async function borrowedRules(app: App, bench: Bench): Promise<ProjectFile[] | undefined> {
  const isFromElsewhere = bench.isRecording || bench.session.recordingId !== undefined;
  return isFromElsewhere && ruleSetOf(app, bench) === "built-in" ? builtInRuleFiles() : undefined;
}

/** The first error that may have cost the project a rule, if its own rules are in use. */
export function useRuleError(): Diagnostic | undefined {
  const { diagnostics } = useProject();
  if (useRuleSet() !== "own") return undefined;
  return diagnostics.find(({ severity, file }) => severity === "error" && mayHoldRules(file));
}
