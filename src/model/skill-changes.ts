import { formatCondition } from "./condition";
import { formatEffect } from "./effect";
import type { Project } from "./project";
import type { Skill } from "./skill";

/** A skill that two versions of a project do not share by name: it went, it came, or with both names it was renamed. */
interface SkillChange {
  from?: string;
  to?: string;
}

const contractOf = ({ preconditions, postconditions }: Skill): string =>
  JSON.stringify([preconditions.map(formatCondition), postconditions.map(formatEffect)]);

/** A SKILL.md holds one skill, whatever it is called. In a file of several, the contract has to be the same too. */
const identityOf = (skill: Skill): string =>
  skill.form === "inline" || skill.form === "entity" ? `${skill.place.file}\n${contractOf(skill)}` : skill.place.file;

/** What happened to the skills' names, for a change that does not say so itself: typing, or another program's. */
export function skillChanges(before: Project, after: Project): SkillChange[] {
  const onlyIn = (a: Project, b: Project): Skill[] => [...a.skills.values()].filter(({ name }) => !b.skills.has(name));
  const arrivals = new Map(onlyIn(after, before).map((skill) => [skill.name, identityOf(skill)]));
  const broken = new Set(after.diagnostics.flatMap(({ severity, file }) => (severity === "error" ? file : [])));
  const departures = onlyIn(before, after).flatMap((skill): SkillChange[] => {
    const identity = identityOf(skill);
    const to = [...arrivals.keys()].find((name) => arrivals.get(name) === identity);
    if (to !== undefined) arrivals.delete(to);
    // A skill whose file has an error is only unreadable for now.
    return to === undefined && broken.has(skill.place.file) ? [] : [{ from: skill.name, to }];
  });
  return [...departures, ...[...arrivals.keys()].map((to) => ({ to }))];
}
