import {
  asNumber,
  doneKey,
  failuresKey,
  hasPlaceholder,
  perProject,
  placeholdersOf,
  runningKey,
  type Value,
} from "../../model";

/** What a project itself says, which whoever has the project knows already. */
export interface ProjectNames {
  /** Every whole text in it: names, keys, values, tools, signals. */
  texts: ReadonlySet<string>;
  /** Its keys with placeholders, with `*` in their place. */
  keyPatterns: readonly string[];
  /** The keys that it compares with a number. */
  numericKeys: ReadonlySet<string>;
}

/** These quote files, or hold fields that no rule reads. */
const UNREAD = new Set(["diagnostics", "extra", "properties"]);

/** Walks the whole project, so that a new part of it needs no mention here. */
export const namesOf = perProject((project): ProjectNames => {
  const texts = new Set<string>();
  const keyPatterns = new Set<string>();
  const numericKeys = new Set<string>();

  function visitClause(key: string, value: unknown): void {
    if (value !== undefined && asNumber(value as Value) !== undefined) numericKeys.add(key);
    if (!hasPlaceholder(key)) return;
    for (const name of placeholdersOf(key)) texts.add(name);
    keyPatterns.add(key.replace(/\{.*?\}/g, "*"));
  }

  function visit(part: unknown): void {
    if (typeof part === "string") texts.add(part);
    if (typeof part !== "object" || part === null) return;
    if (Symbol.iterator in part) {
      for (const item of part as Iterable<unknown>) visit(item);
      return;
    }
    if ("key" in part && typeof part.key === "string" && "op" in part)
      visitClause(part.key, Reflect.get(part, "value"));
    for (const [name, item] of Object.entries(part)) if (!UNREAD.has(name)) visit(item);
  }

  visit(project);
  for (const skill of project.skills.keys()) visit([doneKey(skill), runningKey(skill), failuresKey(skill)]);
  return { texts, keyPatterns: [...keyPatterns], numericKeys };
});
