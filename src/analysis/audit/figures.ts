import { addTo, type Project, perProject, ruleNameOf } from "../../model";
import type { Finding } from "./finding";

/** How one rule fared, in calls or messages. `rule` is undefined for a skill's unnamed conditions. */
export interface RuleFigures {
  skill: string;
  rule: string | undefined;
  checked: number;
  broken: number;
  unknown: number;
}

/** For each skill, how many calls or messages had each of its lists of conditions judged. */
export type JudgedCounts = Record<"preconditions" | "ensures", Map<string, number>>;

const rulesOf = perProject((project) =>
  [...project.skills.values()].flatMap(({ name: skill, preconditions, ensures }) => {
    const before = new Set(preconditions.map(ruleNameOf));
    return [...new Set([...before, ...ensures.map(ruleNameOf)])].map((rule) => ({
      skill,
      rule,
      list: before.has(rule) ? ("preconditions" as const) : ("ensures" as const),
    }));
  }),
);

/** One row for each of the project's rules, always in the same order. */
export function figuresOf(project: Project, judged: JudgedCounts, findings: readonly Finding[]): RuleFigures[] {
  const bySkill = new Map<string | undefined, Finding[]>();
  for (const finding of findings) addTo(bySkill, finding.skill, finding);
  return rulesOf(project).map(({ skill, rule, list }) => {
    const checked = judged[list].get(skill) ?? 0;
    const own = bySkill.get(skill)?.filter((finding) => finding.rule === rule);
    if (!own) return { skill, rule, checked, broken: 0, unknown: 0 };
    const seqsOf = (ending: string): number[] => own.flatMap(({ code, seq }) => (code.endsWith(ending) ? seq : []));
    const broken = new Set(seqsOf("-false"));
    const unknown = new Set(seqsOf("-unknown").filter((seq) => !broken.has(seq)));
    return { skill, rule, checked, broken: broken.size, unknown: unknown.size };
  });
}

/** The figures of a session in which nothing was judged. */
export const emptyFigures = (project: Project): RuleFigures[] =>
  figuresOf(project, { preconditions: new Map(), ensures: new Map() }, []);

/** The figures of two sessions under one project, together. */
export const addFigures = (sum: readonly RuleFigures[], more: readonly RuleFigures[]): RuleFigures[] =>
  more.map(({ skill, rule, checked, broken, unknown }, index) => ({
    skill,
    rule,
    checked: checked + (sum[index]?.checked ?? 0),
    broken: broken + (sum[index]?.broken ?? 0),
    unknown: unknown + (sum[index]?.unknown ?? 0),
  }));
