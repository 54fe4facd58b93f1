// The families of facts that are about objects, such as `at:{parcel}`, and which keys belong to each.

import { isRule, leavesOf } from "./condition";
import { expressionsOfEffect } from "./effect";
import type { FactSpec } from "./fact";
import { isBuiltInKey } from "./key";
import { escapeForKey, familyOf, placeholdersOf } from "./placeholder";
import { type Project, perProject } from "./project";
import { conditionsOf, costExpressionOf, type Parameter, type Skill } from "./skill";
import type { Value } from "./value";

/** What may fill one `*` of a family's pattern. */
export interface Axis {
  kinds: readonly string[];
  objects: readonly Value[];
}

export interface ObjectFamily {
  /** `at:*` */
  pattern: string;
  /** `at:{parcel}`. Unless it is declared so, an axis of several kinds stays `*`. */
  label: string;
  axes: readonly Axis[];
  /** Its declarations with `{kind}`. */
  templates: readonly FactSpec[];
}

type Filler = Pick<Parameter, "kind" | "values">;
/** A pattern, and what fills each `*` in one place that names it. */
type Mention = [pattern: string, fillers: (Filler | undefined)[]];

/** `pattern` with each `*` replaced. */
export const fillPattern = (pattern: string, parts: readonly string[]): string =>
  pattern.split("*").reduce((key, text, index) => key + parts[index - 1] + text);

export const memberKey = ({ pattern }: ObjectFamily, objects: readonly Value[]): string =>
  fillPattern(
    pattern,
    objects.map((object) => escapeForKey(String(object))),
  );

export const parameterAt = (skill: Skill | undefined, path: string): Parameter | undefined =>
  skill?.parameters.find(({ name }) => name === path || `args.${name}` === path);

function mentionsIn(skill: Skill): Mention[] {
  const { postconditions, onFailure, observes, lets } = skill;
  const clauses = [...leavesOf(conditionsOf(skill)), ...postconditions, ...onFailure];
  const keys = [...clauses.flatMap((clause) => ("key" in clause ? clause.key : [])), ...observes];
  const expressions = [
    ...clauses.flatMap((clause) =>
      clause.op === "rule" ? clause.expression : clause.op === "compute" ? expressionsOfEffect(clause) : [],
    ),
    ...(lets?.values() ?? []),
    costExpressionOf(skill),
  ];
  const reads = expressions.flatMap((expression) => expression?.facts ?? []);
  return [...keys.map((key) => ({ key: familyOf(key), paths: placeholdersOf(key) })), ...reads].map(
    ({ key, paths }) => [key, paths.map((path) => parameterAt(skill, path))],
  );
}

function mentionsOf({ objects, stated, skills }: Project): Mention[] {
  const goal = leavesOf(stated.goal).flatMap((leaf) => (isRule(leaf) ? [] : leaf));
  const ofKinds = [...stated.templates, ...goal, ...stated.initial].map(
    ({ key }): Mention => [
      familyOf(key),
      placeholdersOf(key).map((kind) => ({ kind, values: objects.get(kind) ?? [] })),
    ],
  );
  const generic = [...skills.values()].filter(({ parameters }) => parameters.length > 0);
  return [...ofKinds, ...generic.flatMap(mentionsIn)].filter(
    ([pattern, fillers]) =>
      fillers.length > 0 &&
      fillers.length === pattern.split("*").length - 1 &&
      fillers.every(Boolean) &&
      !isBuiltInKey(pattern),
  );
}

/** The parts of `text` that stand between `pieces`, if each of them can be one that `fits`. */
function partsBetween(
  [piece = "", ...rest]: readonly string[],
  text: string,
  fits: (part: string) => boolean,
): string[] | undefined {
  if (!text.startsWith(piece)) return undefined;
  if (rest.length === 0) return text === piece ? [] : undefined;
  for (let end = piece.length + 1; end <= text.length; end++) {
    if (!text.startsWith(rest[0] as string, end)) continue;
    const part = text.slice(piece.length, end);
    const later = fits(part) ? partsBetween(rest, text.slice(end), fits) : undefined;
    if (later) return [part, ...later];
  }
  return undefined;
}

/** A key's family, and what fills each `*` as the key spells it. */
interface Membership {
  family: ObjectFamily;
  parts: string[];
}

const indexOf = perProject((project) => {
  const fillers = new Map<string, Filler[][]>();
  for (const [pattern, row] of mentionsOf(project))
    fillers.set(pattern, [...(fillers.get(pattern) ?? []), row as Filler[]]);
  const all = [...fillers].map(([pattern, rows]): ObjectFamily => {
    const axes = (rows[0] ?? []).map((_, index) => {
      const column = rows.map((row) => row[index] as Filler);
      const lists = [...new Set(column.map(({ values }) => values))];
      return { kinds: [...new Set(column.flatMap(({ kind }) => kind ?? []))], objects: [...new Set(lists.flat())] };
    });
    const label = fillPattern(
      pattern,
      axes.map(({ kinds }) => (kinds.length === 1 ? `{${kinds[0]}}` : "*")),
    );
    const templates = project.stated.templates.filter(({ key }) => familyOf(key) === pattern);
    return { pattern, label: (templates.length === 1 && templates[0]?.key) || label, axes, templates };
  });
  const objects = [...project.objects.values(), ...all.flatMap(({ axes }) => axes.map((axis) => axis.objects))].flat();
  const names = new Set(objects.map((object) => escapeForKey(String(object))));
  const fits = (part: string): boolean => part === "*" || names.has(part) || /^\{[^{}]+\}$/.test(part);
  // The widest first, so that `at:*:hall` is a part of `at:*:*`.
  const widest = all
    .toSorted((a, b) => b.axes.length - a.axes.length)
    .map((family) => ({ family, pieces: family.pattern.split("*") }));
  const found = new Map<string, Membership | undefined>();
  function find(key: string): Membership | undefined {
    for (const { family, pieces } of widest) {
      const parts = partsBetween(pieces, key, fits);
      if (parts) return { family, parts };
    }
    return undefined;
  }
  function membershipOf(key: string): Membership | undefined {
    if (widest.length === 0 || isBuiltInKey(key)) return undefined;
    if (!found.has(key)) found.set(key, find(key));
    return found.get(key);
  }
  return { families: all.filter((family) => membershipOf(family.pattern)?.family === family), membershipOf };
});

export const objectFamiliesOf = (project: Project): readonly ObjectFamily[] => indexOf(project).families;

/** For a key, a key with placeholders or a pattern. */
export const membershipOf = (project: Project, key: string): Membership | undefined =>
  indexOf(project).membershipOf(key);

export const objectFamilyOf = (project: Project, key: string): ObjectFamily | undefined =>
  membershipOf(project, key)?.family;

/** The name that the graph has for a key: its family's pattern if it is about objects. */
export const groupedKey = (project: Project, key: string): string => objectFamilyOf(project, key)?.pattern ?? key;
