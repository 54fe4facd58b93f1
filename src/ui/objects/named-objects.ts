import { isBuiltInKey, isRule, leavesOf, type Project, type Skill, specOf, type Value } from "../../model";

/** Something that a skill names, and that a parameter could stand for. */
export interface NamedObject {
  object: string;
  /** Its kind, if it is an object already. */
  kind: string | undefined;
  /** What a new kind would hold: the values of the fact that it is a value of. */
  fellows: readonly Value[];
  /** False for a word of a key such as `water.hot`, which is seldom an object. */
  isLikely: boolean;
}

/** The values and the parts of keys that a skill names. Objects come first. */
export function namedObjectsOf(project: Project, skill: Skill): NamedObject[] {
  const kindOf = (object: string): string | undefined =>
    [...project.objects].find(([, objects]) => objects.map(String).includes(object))?.[0];
  const inKey = (key: string): NamedObject[] =>
    (isBuiltInKey(key) ? [] : key.replace(/\{[^}]*\}/g, "*").split(/[:./]/)).flatMap((object, index, parts) => {
      const kind = kindOf(object);
      const isLikely = kind !== undefined || (index > 0 && key.includes(`:${object}`));
      const isPossible = isLikely || (parts.length > 1 && !key.includes(":"));
      return isPossible && /^[^*%]+$/.test(object) ? { object, kind, fellows: [object], isLikely } : [];
    });
  const conditions = leavesOf(skill.preconditions).flatMap((leaf) => (isRule(leaf) ? [] : leaf));
  const clauses = [...conditions, ...skill.postconditions];
  const values = clauses.flatMap((clause): NamedObject[] => {
    if (!("value" in clause) || "placeholder" in clause || typeof clause.value !== "string") return [];
    const { valuesKind, values, kind } = specOf(project, clause.key);
    if (kind === "machine" || clause.value === "") return [];
    return [
      {
        object: clause.value,
        kind: valuesKind ?? kindOf(clause.value),
        fellows: values ?? [clause.value],
        isLikely: true,
      },
    ];
  });
  const all = [...values, ...[...clauses.map(({ key }) => key), ...skill.observes].flatMap(inKey)];
  return all
    .filter(({ object }, index) => all.findIndex((other) => other.object === object) === index)
    .sort(
      (a, b) => Number(a.kind === undefined) - Number(b.kind === undefined) || Number(b.isLikely) - Number(a.isLikely),
    );
}

/** `wanted`, with a number if the skill has that name already. */
export function freeParameterName(taken: readonly string[], wanted: string): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}${number}`;
  return name;
}
