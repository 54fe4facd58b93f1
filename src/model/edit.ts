import type { Value } from "./value";

/** What an edit is about. `world` is the top level of world.yaml (`goal`, `initial`), and its name is empty. */
export interface Subject {
  kind: "skill" | "fact" | "trigger" | "view" | "world";
  name: string;
}

/** As world.yaml spells it: conditions, effects and durations are text. A rule may be its canonical text. */
export type FieldValue = Value | readonly Value[] | { readonly [field: string]: FieldValue };

/** A change to kinds, objects or a skill's parameters. `of` is a kind. */
export type ObjectEdit =
  /** Makes the kind if it is new. */
  | { op: "add-objects"; of: string; objects: readonly Value[] }
  | { op: "rename-kind"; name: string; to: string }
  /** Refused while anything uses it. */
  | { op: "remove-kind"; name: string }
  /** Wherever it is a part of a key, a value or an argument. */
  | { op: "rename-object"; name: string; to: string }
  /** From one kind, or else from all. Refused while a skill, a trigger or a scenario names it. */
  | { op: "remove-object"; name: string; of?: string }
  /** Adds a parameter, or changes its kind. `of` may also list its values. */
  | { op: "set-parameter"; skill: string; name: string; of: string | readonly Value[] }
  | { op: "rename-parameter"; skill: string; name: string; to: string }
  /** `object` takes its place. Without one it is refused while the skill uses it. */
  | { op: "remove-parameter"; skill: string; name: string; object?: Value }
  /** Puts the new parameter `name` wherever the skill names `object`, which joins the kind. */
  | { op: "generalise"; skill: string; object: Value; name: string; of: string };

/**
 * One change to a project, by meaning and not by place: the canvas, the forms and one-click fixes all speak this.
 * Field names are those of world.yaml, such as `preconditions` or `valid_for`, whatever form the file has.
 * List items are found by their canonical spelling.
 */
export type ProjectEdit =
  | (Subject & { op: "add"; fields?: Readonly<Record<string, FieldValue>> })
  /** Also removes what refers to it: a fact's clauses, and conditions on a skill's `done:` flag. */
  | (Subject & { op: "remove" })
  | (Subject & { op: "duplicate"; as: string })
  /** Everywhere that the project's files use the name as a name. */
  | (Subject & { op: "rename"; to: string })
  /** The rest of a rename, for a skill whose own file says `to` already. */
  | (Subject & { op: "follow-rename"; to: string })
  /** Undefined removes the field. Setting a field of an undeclared fact declares it. */
  | (Subject & { op: "set"; field: string; value: FieldValue | undefined })
  | (Subject & { op: "add-item" | "remove-item"; field: string; item: string })
  | (Subject & { op: "replace-item"; field: string; item: string; replacement: string })
  /** Wherever a skill's description or instructions give that path, and not as a part of a longer one. */
  | (Subject & { op: "replace-path"; path: string; replacement: string })
  | ObjectEdit
  /** Rewrites the contract of every SKILL.md in the given form. */
  | { op: "convert"; form: "ctxfst" | "portable" };
