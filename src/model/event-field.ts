import type { Instant } from "./time";
import type { Value } from "./value";

/**
 * The forms that a field of an event can take. None of them is plain text: whoever declares a field says what its
 * text is, and that decides how it is read, renamed, masked and left out of an export.
 */

/** Numbers and words of the format, which anyone may see. */
type PublicForm =
  | { form: "instant" | "boolean" | "duration" | "lifetime" }
  | { form: "number"; isWhole?: boolean; least?: number; most?: number }
  | { form: "choice"; words: readonly string[] };

/** What never leaves in an export without text. `instead` takes the place of a text that must be there. */
type PrivateForm = { form: "private-text"; instead: string } | { form: "private-data" | "private-id" | "raw-span" };

/** A `node` is a skill, a fact or an entity. A `print` tells texts apart, and `rules` sets of `match` rules. */
export type NameKind =
  | "skill"
  | "source"
  | "node"
  | "relation"
  | "signal"
  | "scenario"
  | "tool"
  | "model"
  | "agent"
  | "call"
  | "rule"
  | "print"
  | "rules";

/** What refers to something. It is private unless the project itself holds it. */
type ReferenceForm =
  /** A `label` is a name that a recording gave, and is read as it is, even if empty. */
  | { form: "name" | "label"; of: NameKind }
  /** A `key-pattern` may hold `*` or a placeholder. The three forms of a value belong to the `key` beside them. */
  | { form: "key" | "key-pattern" | "condition" | "effect" | "value" | "reported-value" | "likelihood" }
  /** The objects of the `skill` beside it, by parameter. */
  | { form: "arguments" };

export type LeafForm = PublicForm | PrivateForm | ReferenceForm;

export type EventField = (
  | LeafForm
  | { form: "list"; item: EventField }
  | { form: "map"; name: EventField; item: EventField }
  | { form: "record"; fields: EventFields }
) & {
  isOptional?: true;
  /** An optional field that only these values of the event's `op` can do without. */
  neededUnlessOp?: readonly string[];
  /** What is read when it is absent. */
  fallback?: string;
  /** For the published schema. */
  description?: string;
};

export type EventFields = Readonly<Record<string, EventField>>;

/** A field that holds a `T`. `holds` exists for the compiler only. */
type Holding<T> = EventField & { holds?: () => T };
type HeldBy<Field> = Field extends { holds?: () => infer T } ? T : never;
type Flat<T> = { [Name in keyof T]: T[Name] };

/** The object that `Fields` describe. */
export type RecordOf<Fields> = Flat<
  {
    -readonly [Name in keyof Fields as Fields[Name] extends { isOptional: true } ? never : Name]: HeldBy<Fields[Name]>;
  } & {
    -readonly [Name in keyof Fields as Fields[Name] extends { isOptional: true } ? Name : never]?: HeldBy<Fields[Name]>;
  }
>;

export const instant: Holding<Instant> = { form: "instant" };
export const boolean: Holding<boolean> = { form: "boolean" };
export const duration: Holding<string> = { form: "duration" };
/** A duration, or `never`. */
export const lifetime: Holding<string> = { form: "lifetime" };
export const number = (range: { least?: number; most?: number } = {}): Holding<number> => ({
  form: "number",
  ...range,
});
export const whole = (least?: number): Holding<number> => ({ form: "number", isWhole: true, least });
export const choice = <const Word extends string>(words: readonly Word[]): Holding<Word> => ({ form: "choice", words });

/** Where an imported event came from. `offset` and `length` are in bytes. */
export interface RawSpan {
  /** Which of the recording's files; the first when absent. */
  file?: number;
  line: number;
  offset: number;
  length: number;
}

export const privateText = (instead = ""): Holding<string> => ({ form: "private-text", instead });
/** Any JSON object. */
export const privateData: Holding<Record<string, unknown>> = { form: "private-data" };
export const privateId: Holding<string> = { form: "private-id" };
export const rawSpan: Holding<RawSpan> = { form: "raw-span" };

export const name = (of: NameKind): Holding<string> => ({ form: "name", of });
export const label = (of: NameKind): Holding<string> => ({ form: "label", of });
export const key: Holding<string> = { form: "key" };
export const keyPattern: Holding<string> = { form: "key-pattern" };
export const condition: Holding<string> = { form: "condition" };
export const effect: Holding<string> = { form: "effect" };
export const value: Holding<Value> = { form: "value" };
export const reportedValue: Holding<Value | object | null> = { form: "reported-value" };
export const likelihood: Holding<Record<string, number>> = { form: "likelihood" };
export const args: Holding<Readonly<Record<string, Value>>> = { form: "arguments" };

export const list = <T>(item: Holding<T>): Holding<T[]> => ({ form: "list", item });
export const map = <T>(name: Holding<string>, item: Holding<T>): Holding<Record<string, T>> => ({
  form: "map",
  name,
  item,
});
export const record = <Fields extends EventFields>(fields: Fields): Holding<RecordOf<Fields>> => ({
  form: "record",
  fields,
});

export const optional = <T>(
  field: Holding<T>,
  more: Pick<EventField, "description" | "neededUnlessOp"> = {},
): Holding<T> & { isOptional: true } => ({ ...field, ...more, isOptional: true });
