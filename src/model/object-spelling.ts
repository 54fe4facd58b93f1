// Finds objects within keys and values, so that files and old events can follow a rename.
import { isRule, leavesOf } from "./condition";
import { isBuiltInKey, matchesPattern } from "./key";
import { escapeForKey, familyOf, hasPlaceholder, placeholderPattern } from "./placeholder";
import { type Project, perProject, specOf } from "./project";
import { readsOfConditions, readsOfEffects } from "./reads";
import { conditionsOf } from "./skill";
import { parseLiteral, type Value } from "./value";

/** Every object of a kind or of a parameter's own list, as text. */
export const objectNamesOf = perProject(({ objects, skills }): ReadonlySet<string> => {
  const listed = [...skills.values()].flatMap(({ parameters }) => parameters.filter(({ kind }) => kind === undefined));
  return new Set([...objects.values(), ...listed.map(({ values }) => values)].flat().map(String));
});

/** `templates` are the keys that objects are filled into, and `holders` the patterns of facts that are given one as a value. */
const placesOf = perProject(({ stated, skills }): { templates: string[]; holders: string[] } => {
  const templates = stated.templates.map(({ key }) => key);
  const holders: string[] = [];
  const generic = [...skills.values()].filter(({ parameters }) => parameters.length > 0);
  const world = { conditions: stated.goal, effects: stated.initial, lets: undefined };
  const contracts = generic.map((skill) => ({
    conditions: conditionsOf(skill),
    effects: [...skill.postconditions, ...skill.onFailure],
    lets: skill.lets,
  }));
  for (const { conditions, effects, lets } of [world, ...contracts]) {
    for (const clause of [...leavesOf(conditions), ...effects]) {
      if ("key" in clause) templates.push(clause.key);
      if ("placeholder" in clause) holders.push(familyOf(clause.key));
      if (clause.op === "compute" && readsOfEffects([clause], lets).args.size > 0) holders.push(familyOf(clause.key));
    }
    for (const reads of leavesOf(conditions).flatMap((leaf) => (isRule(leaf) ? readsOfConditions([leaf], lets) : []))) {
      if (reads.args.size > 0) holders.push(...reads.keys);
      if (reads.args.size > 0) templates.push(...reads.keys.map((key) => key.replaceAll("*", "{_}")));
    }
  }
  templates.push(...generic.flatMap(({ observes }) => observes));
  return { templates: templates.filter(hasPlaceholder), holders: [...new Set(holders)] };
});

export const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Respells objects by `names`, which has the new name of each old one. The project may have either. */
export class ObjectSpelling {
  readonly #project: Project;
  readonly #names: ReadonlyMap<string, string>;
  readonly #inKeys: ReadonlyMap<string, string>;
  readonly #objectInKey: RegExp;

  constructor(project: Project, names: ReadonlyMap<string, string>) {
    this.#project = project;
    this.#names = names;
    this.#inKeys = new Map([...names].map(([from, to]) => [escapeForKey(from), escapeForKey(to)]));
    // An object is a part of a key between `:`, `.` and `/`, or stands where some key has a placeholder.
    const pieces = placesOf(project).templates.map((template) => template.split(placeholderPattern(template)));
    const before = pieces.flatMap((parts) =>
      parts.slice(0, -1).map((part, index) => (index ? "" : "^") + asPattern(part)),
    );
    const after = pieces.flatMap((parts) => parts.slice(1).map(asPattern));
    const either = (patterns: string[]): string => [...new Set(patterns)].filter(Boolean).join("|");
    // The longest first, so that `hall` is not found within `hall.north`.
    const objects = [...objectNamesOf(project), ...names.keys()].map(escapeForKey).sort((a, b) => b.length - a.length);
    this.#objectInKey = new RegExp(
      `\\{[^}]*\\}|(?<=${either(["[:./]", ...before])})(?:${either(objects.map(asPattern))})(?=${either(["$", "[:./]", ...after])})`,
      "g",
    );
  }

  key(key: string): string {
    if (isBuiltInKey(key) || this.#project.facts.get(key)?.kind === "machine") return key;
    return key.replace(this.#objectInKey, (found) => this.#inKeys.get(found) ?? found);
  }

  /** For a value that is known to be an object, such as an argument. */
  object<Given>(value: Given): Given | Value {
    const to = typeof value === "object" ? undefined : this.#names.get(String(value));
    return to === undefined ? value : parseLiteral(to);
  }

  /** Whether a fact's values are objects. `open` may be both an object and, unrelated, the state of a door. */
  holdsObjects(key: string): boolean {
    const project = this.#project;
    const family = familyOf(key);
    const isAlike = (other: string): boolean => matchesPattern(other, family) || matchesPattern(family, other);
    const spec =
      project.stated.templates.find((each) => !project.facts.has(key) && isAlike(familyOf(each.key))) ??
      specOf(project, family);
    if (spec.valuesKind !== undefined) {
      const names = [...this.#names].flat();
      return project.objects.get(spec.valuesKind)?.some((object) => names.includes(String(object))) ?? false;
    }
    const template = spec.member && familyOf(spec.member.template);
    const mayHold = spec.kind !== "machine" && spec.type !== "number" && spec.type !== "boolean";
    return mayHold && placesOf(project).holders.some((holder) => isAlike(holder) || holder === template);
  }

  /** The value of the fact at `key`, which is spelt as the project has it. */
  value<Given>(key: string, value: Given): Given | Value {
    const respelt = this.object(value);
    return respelt !== value && this.holdsObjects(key) ? respelt : value;
  }
}
