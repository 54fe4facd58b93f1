import {
  builtInOf,
  type Diagnostic,
  doneKey,
  type FactCondition,
  hasPlaceholder,
  nearestName,
  type Project,
  perProject,
  usageOf,
} from "../../model";
import { hasOwnFile, placeIn } from "../sources";
import type { Prose } from "../suggestions/mentions";
import { hasSkillKeyed, holdsAtStart } from "../supply";
import { placeOf, removal, rewriting, type Use } from "./clause-lists";

/** Each guess reads every name, so a project with thousands of broken references gets only some. */
const MOST_NAMES_COMPARED = 500_000;

const guesserOf = perProject(({ skills }) => {
  const guesses = new Map<string, string | undefined>();
  return (typed: string): string | undefined => {
    if (!guesses.has(typed) && guesses.size * skills.size < MOST_NAMES_COMPARED) {
      guesses.set(typed, nearestName(typed, skills.keys()));
    }
    return guesses.get(typed);
  };
});

/** For a built-in key of a skill that the project lacks: that name, and the key that was probably meant. */
export function missingSkillIn(project: Project, key: string): { name: string; meant?: string } | undefined {
  const name = builtInOf(key)?.skill;
  if (!name || hasSkillKeyed(project, name)) return undefined;
  const near = guesserOf(project)(name);
  return { name, meant: near && key.slice(0, -name.length) + builtInOf(doneKey(near))?.skill };
}

const unknown = { severity: "warning", code: "unknown-skill" } as const;

/** Conditions such as `NOT done:typo`, which hold for ever. Those that never hold have no producer. */
export function idleReferences(project: Project, uses: readonly Use<FactCondition>[]): Diagnostic[] {
  return uses.flatMap((use): Diagnostic[] => {
    const { key } = use.clause;
    if (!builtInOf(key) || hasPlaceholder(key) || !holdsAtStart(project, use.clause)) return [];
    const missing = missingSkillIn(project, key);
    if (!missing || usageOf(project).get(key)?.madeBy.length || project.initial.includes(key)) return [];
    const message = `${use.list.owner} asks about ${key}, but there is no skill named ${missing.name}`;
    const repair = missing.meant ? rewriting([use], { ...use.clause, key: missing.meant }) : removal(use);
    return [{ ...unknown, ...placeOf(use), message, fix: missing.meant && `Did you mean ${missing.meant}?`, repair }];
  });
}

export function unknownRelatedSkills(project: Project): Diagnostic[] {
  const skills = [...project.skills.values()];
  const paths = new Set(skills.filter(hasOwnFile).map(({ place }) => place.file));
  const exists = (name: string): boolean =>
    project.skills.has(name) || project.standIns.has(name) || paths.has(name.replace(/^\.\//, ""));
  // A CtxFST document is often opened without the skills that it points to.
  const checked = skills.filter(({ form }) => form !== "entity" || paths.size > 0);
  return checked.flatMap((skill) =>
    skill.relatedSkills.flatMap((item, index): Diagnostic[] => {
      if (exists(item)) return [];
      const near = guesserOf(project)(item);
      const target = { kind: "skill", name: skill.name, field: "related_skills", item } as const;
      const repair: Diagnostic["repair"] =
        near === undefined || near === skill.name
          ? { label: `Remove ${item}`, edits: [{ op: "remove-item", ...target }] }
          : { label: `Change to ${near}`, edits: [{ op: "replace-item", ...target, replacement: near }] };
      const message = `${skill.name} lists ${item} as related, but there is no skill of that name`;
      return [{ ...unknown, ...placeIn(skill, `related_skills.${index}`), message, fix: `${repair.label}.`, repair }];
    }),
  );
}

/** Text that points to a skill as only a skill is pointed to: `../name/SKILL.md`, or `pack:name` with our own pack. */
export function unknownSkillsInText(project: Project, prose: readonly Prose[]): Diagnostic[] {
  const ownPacks = new Set(prose.flatMap(({ packs }) => packs));
  return prose.flatMap(({ skill, strays }) =>
    strays
      .filter(({ pack }) => pack === undefined || ownPacks.has(pack))
      .map(({ name, place }): Diagnostic => {
        const near = guesserOf(project)(name);
        const message = `${skill.name} points to the skill ${name}, which is not in this project`;
        const fix = near ? `Did you mean ${near}?` : "Add that skill, or reword the sentence.";
        return { ...unknown, ...place, message, fix };
      }),
  );
}
