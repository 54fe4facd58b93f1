/** What a field's values name. A `node` is a skill or a fact; a `source` may be a skill. */
export type ReferenceKind = "condition" | "effect" | "key" | "skill" | "source" | "node" | "trigger" | "view";

/** What a field's values are drawn from: fixed words, or something that the project holds. */
export type Vocabulary =
  readonly string[] | Exclude<ReferenceKind, "trigger" | "view"> | "trigger-condition" | "signal" | "module";

/** One field of a project file. Its reader, schema, form, completion and references all follow from this. */
export interface FieldSpec<Owner = never> {
  /** Names the code that reads it and gives its JSON Schema: see `readersOf` in `formats`. */
  reader?: string;
  /** Where the model holds it. */
  property?: keyof Owner;
  label: string;
  meaning: string;
  /** What holds when the field is left out. */
  fallback?: string;
  /** A `list` is changed item by item; `words` is a list that only makes sense whole. One line of text otherwise. */
  shape?: "list" | "words" | "choice" | "paragraph";
  /** What completion offers, and so what the field refers to. */
  vocabulary?: Vocabulary;
  /** A form reads it as people type one, such as `30 sec`. */
  isDuration?: boolean;
  /** A form writes a number or a truth value as such, not as text. */
  isLiteral?: boolean;
  /** Of a field that is a map. */
  fields?: FieldSpecs;
}

/** By the name that a file gives them, in the order of the form. */
export type FieldSpecs<Owner = never> = Readonly<Record<string, FieldSpec<Owner>>>;

export function referenceKindOf({ vocabulary }: FieldSpec): ReferenceKind | undefined {
  if (typeof vocabulary !== "string" || vocabulary === "signal" || vocabulary === "module") return undefined;
  return vocabulary === "trigger-condition" ? "condition" : vocabulary;
}

type ReadBy<Reader> = Omit<FieldSpec, "property"> & { reader: Reader };

export const field = <const Reader extends string>(
  reader: Reader,
  label: string,
  meaning: string,
  fallback?: string,
  vocabulary?: Vocabulary,
): ReadBy<Reader> => ({ reader, label, meaning, fallback, vocabulary });

export const literal: typeof field = (...parts) => ({ ...field(...parts), isLiteral: true });

export const paragraph = (label: string, meaning: string): ReadBy<"text"> => ({
  ...field("text", label, meaning),
  shape: "paragraph",
});

export const duration: typeof field = (reader, label, meaning, fallback) => ({
  ...field(reader, label, meaning, fallback, ["1s", "5s", "30s", "2m", "1h"]),
  isDuration: true,
});

export const list = <const Item extends Vocabulary & string>(
  item: Item,
  label: string,
  meaning: string,
): ReadBy<`${Item}-list`> => ({ ...field(`${item}-list`, label, meaning, undefined, item), shape: "list" });

export const choice = <const Word extends string>(
  label: string,
  meaning: string,
  words: readonly Word[],
  fallback: string,
): ReadBy<"word"> & { vocabulary: readonly Word[] } => ({
  ...field("word", label, meaning, fallback),
  shape: "choice",
  vocabulary: words,
});
