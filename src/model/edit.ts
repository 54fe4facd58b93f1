import type { Value } from "./value";

/** What an edit is about. `world` is the top level of world.yaml (`goal`, `initial`), and its name is empty. */
export interface Subject {
  kind: "skill" | "fact" | "trigger" | "view" | "world";
  name: string;
}

/** As world.yaml spells it: conditions, effects and durations are text. A rule may be its canonical text. */
export type FieldValue = Value | readonly Value[] | { readonly [field: string]: FieldValue };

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
  /** Rewrites the contract of every SKILL.md in the given form. */
  | { op: "convert"; form: "ctxfst" | "portable" };
