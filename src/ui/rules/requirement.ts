// Turns "Require that…" choices into an expression.
import { type FieldPath, familyOf, formatFieldPath, type Project, parseInstant, placeholdersOf } from "../../model";
import { type DataShape, type DataType, typeOf, widen } from "../../workers/recordings/data-shape";
import type { RecordedData } from "../../workers/recordings/rule-host";
import { isIdentifier, type PickedField } from "./picked-field";

export interface Test {
  label: string;
  /** What the other side may be. A constant has the first of these types. */
  takes: readonly DataType[];
  write(field: string, other: string): string;
  /** The constant that it starts with, if not the field's own value. */
  start?(value: never): unknown;
}

/** Something to compare a field with. */
export interface Operand {
  group: "Another argument" | "A name from let" | "A remembered fact";
  label: string;
  expression: string;
  type: DataType;
}

export interface Requirement {
  /** For a field inside a list. `one` is the item that was picked. */
  quantifier: "all" | "exists" | "one";
  /** A test's label. */
  test: string;
  /** An operand's expression, or empty for the constant. */
  operand: string;
  constant: string;
}

const DEEPEST_OPERAND = 3;

const infix = (label: string, op: string, type: DataType): Test => ({
  label,
  takes: [type],
  write: (field, other) => `${field} ${op} ${other}`,
});
const method = (label: string, name: string, sign = ""): Test => ({
  label,
  takes: ["text"],
  write: (field, other) => `${sign}${field}.${name}(${other})`,
});
const sized = (label: string, op: string): Test => ({
  label,
  takes: ["number"],
  write: (field, other) => `size(${field}) ${op} ${other}`,
  start: (value: object) => Object.keys(value).length,
});
const timed = (label: string, op: string): Test => ({
  label,
  takes: ["text"],
  write: (field, other) => `timestamp(${field}) ${op} timestamp(${other})`,
});
const holds = (label: string, type: DataType, start: Test["start"]): Test => ({
  label,
  takes: [type],
  write: (field, other) => `${other} in ${field}`,
  start,
});
const equalities = (type: DataType): Test[] => [infix("is", "==", type), infix("is not", "!=", type)];
const IS_AMONG: Test = {
  label: "is one of",
  takes: ["list", "map"],
  write: (field, other) => `${field} in ${other}`,
  start: (value) => [value],
};

/** The comparisons that fit a value, the likeliest first. */
export function testsFor(value: unknown): Test[] {
  const type = typeOf(value);
  const sizes = [
    sized("has a size of at most", "<="),
    sized("has a size of at least", ">="),
    sized("has a size of", "=="),
  ];
  switch (type) {
    case "number": {
      const order = { "is at most": "<=", "is at least": ">=", "is less than": "<", "is more than": ">" };
      return [...equalities(type), ...Object.entries(order).map(([label, op]) => infix(label, op, type)), IS_AMONG];
    }
    case "text": {
      const isTime = /^\d{4}-\d\d-\d\d/.test(value as string) && parseInstant(value as string).ok;
      return [
        ...equalities(type),
        ...(isTime ? [timed("is no earlier than", ">="), timed("is no later than", "<=")] : []),
        IS_AMONG,
        method("contains", "contains"),
        method("does not contain", "contains", "!"),
        method("starts with", "startsWith"),
        method("ends with", "endsWith"),
      ];
    }
    case "list": {
      const [first] = value as unknown[];
      const hasPlainItems = first !== undefined && typeof first !== "object";
      return [...sizes, ...(hasPlainItems ? [holds("includes", typeOf(first), () => first)] : []), ...equalities(type)];
    }
    case "map":
      return [
        holds("has the field", "text", (map: object) => Object.keys(map)[0] ?? ""),
        ...sizes,
        ...equalities(type),
      ];
    case "boolean":
    case "null":
      return equalities(type);
  }
}

/** The real value, as its box shows it: text without quotes, and anything else as JSON. */
export function constantFor(test: Test, value: unknown): string {
  const start = test.start ? test.start(value as never) : value;
  return test.takes[0] === "text" ? String(start) : JSON.stringify(start);
}

export function firstRequirement({ value }: PickedField): Requirement {
  const test = testsFor(value)[0] as Test;
  return { quantifier: "all", test: test.label, operand: "", constant: constantFor(test, value) };
}

/** `flights` gives `flight`. It hides no name that the other side could use. */
function itemNameOf(list: string | number | undefined, taken: string): string {
  const singular = typeof list === "string" && /[^s]s$/.test(list) ? list.replace(/ies$/, "y").replace(/s$/, "") : "";
  let name = isIdentifier(singular) ? singular : "each";
  while (new RegExp(`(?<![\\w.])${name}\\b`).test(`${taken} args output text item now list map string type`))
    name += "_";
  return name;
}

export function expressionOf({ root, path, value }: PickedField, requirement: Requirement): string {
  const { quantifier, operand, constant } = requirement;
  const test = testsFor(value).find(({ label }) => label === requirement.test) as Test;
  const other = operand || (test.takes[0] === "text" ? JSON.stringify(constant) : constant.trim());
  function from(start: string, rest: FieldPath): string {
    const index = quantifier === "one" ? -1 : rest.findIndex((step) => typeof step === "number");
    if (index < 0) return test.write(formatFieldPath(rest, start), other);
    const name = itemNameOf(rest[index - 1], `${start} ${operand}`);
    return `${formatFieldPath(rest.slice(0, index), start)}.${quantifier}(${name}, ${from(name, rest.slice(index + 1))})`;
  }
  return from(root, path);
}

/** A value and its fields. A field that few of the values have is a key of a table, such as an id, and is left out. */
function operandsIn(group: Operand["group"], start: string, label: string, shape: DataShape, depth = 0): Operand[] {
  const own: Operand[] = [{ group, label, expression: start, type: shape.type }];
  if (shape.type === "list")
    own.push({ group, label: `size of ${label}`, expression: `size(${start})`, type: "number" });
  const fields = depth < DEEPEST_OPERAND ? [...shape.fields].filter(([, { count }]) => count * 4 > shape.count) : [];
  return own.concat(
    fields.flatMap(([name, inner]) =>
      operandsIn(group, formatFieldPath([name], start), label ? `${label}.${name}` : name, inner, depth + 1),
    ),
  );
}

/** The arguments that name a member of a family: those that a skill keys it by, or one that did so in a recording. */
export function keyingArguments(project: Project, family: string, data: RecordedData): string[] | undefined {
  const written = [...project.skills.values()]
    .flatMap(({ postconditions }) => postconditions)
    .filter(({ key }) => familyOf(key) === family)
    .map(({ key }) => placeholdersOf(key).map((path) => path.split(".").at(-1) as string));
  const [args, recorded] = [data.variables.get("args"), data.keyedBy.get(family)];
  return (
    written.find((names) => names.every((name) => args?.fields.has(name))) ??
    (recorded === undefined ? undefined : [recorded])
  );
}

export const formatArguments = (names: readonly string[]): string =>
  names.map((name) => formatFieldPath([name], "args")).join(", ");

/** All that a field can be compared with, besides a constant. */
export function operandsFor(project: Project, picked: PickedField, data: RecordedData | undefined): Operand[] {
  const own = formatFieldPath(picked.path, picked.root);
  const args = operandsIn("Another argument", "args", "", widen(undefined, picked.call.args)).slice(1);
  const lets = [...(data?.variables ?? [])]
    .filter(([name]) => !["args", "output", "text"].includes(name))
    .flatMap(([name, shape]) => operandsIn("A name from let", name, name, shape));
  const facts = [...(data?.facts ?? [])].flatMap(([key, shape]) => {
    const literal = JSON.stringify(key);
    if (!key.includes("*")) return operandsIn("A remembered fact", `fact(${literal})`, key, shape);
    const names = data && keyingArguments(project, key, data);
    if (names === undefined) return [];
    const label = names.reduce((filled, name) => filled.replace("*", () => `{${name}}`), key);
    return operandsIn("A remembered fact", `fact(${literal}, ${formatArguments(names)})`, label, shape);
  });
  return [...args, ...facts, ...lets].filter(({ expression }) => expression !== own);
}
