import { appStore } from "../../app/app-store";
import type { useSkillUse } from "../../app/overview/overview";
import { plural, type Skill } from "../../model";

/** How often the project's recordings used each skill. Filled only in Design, by `SkillUseCounter`. */
export const useCountedUse = appStore<{ use?: ReturnType<typeof useSkillUse> }>(() => ({}));

export function describeUse(
  { match }: Pick<Skill, "match">,
  calls: number,
  sessions: number,
  sessionCount: number,
): string {
  const [verb, among] = [match ? "Matched" : "Loaded", plural(sessionCount, "recorded session")];
  if (calls === 0) return `Never ${verb.toLowerCase()} in ${among}`;
  return `${verb} ${calls === 1 ? "once" : plural(calls, "time")}, in ${sessions} of ${among}`;
}
