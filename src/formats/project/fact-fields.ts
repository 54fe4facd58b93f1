import {
  admitLiteral,
  declareFact,
  describeValues,
  FACT_FIELDS,
  type FactSpec,
  familyOf,
  isBuiltInKey,
  isScratchKey,
  keysFor,
  kindsIn,
  type Objects,
  parseKey,
  sameValue,
  type Value,
} from "../../model";
import {
  type Fields,
  type Located,
  namedItems,
  readRecord,
  recordSchema,
  valuesOf,
  wordsOf,
} from "../syntax/collections";
import { duration, type Field, identifier, mismatch, truth } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import type { Position } from "../syntax/position";
import type { Entry } from "../syntax/tree";
import { propertiesOf, readersOf } from "./field-readers";
import { kindChecker, kindNameOf, positionOfText, reportUnknownKind, value } from "./object-fields";

/** A list, or the name of a kind. */
const values: Field<Located<Value>[] | { kind: string; position: Position }> = {
  schema: { anyOf: [wordsOf(value).schema, identifier.schema] },
  read(node, name, findings) {
    const kind = kindNameOf(node);
    if (kind !== undefined) return { kind, position: positionOfText(node, kind) };
    return wordsOf(value).read(node, name, findings);
  },
};

const lifetime: Field<number> = {
  schema: duration.schema,
  read(node, name, findings) {
    const ms = duration.read(node, name, findings);
    return ms === 0 ? mismatch(node, name, "longer than 0", findings, "Leave it out for a fact that lasts.") : ms;
  },
};

const inference: Field<boolean | "trusted"> = {
  schema: { enum: [true, false, "trusted"] },
  read(node, name, findings) {
    const word = node.kind === "scalar" ? node.text.toLowerCase() : "";
    if (word === "trusted") return word;
    const isTruth = /^(true|false|yes|no|on|off)$/.test(word);
    return isTruth ? truth.read(node, name, findings) : mismatch(node, name, "true, false or trusted", findings);
  },
};

export const FACT_READERS = readersOf(FACT_FIELDS, { value, values, lifetime, inference });

type FactFields = Fields<typeof FACT_READERS>;

function readType(
  { values: fields, lines, unsound }: FactFields,
  key: string,
  objects: Objects,
  findings: Findings,
): Partial<FactSpec> {
  if (fields.values === undefined) return { type: unsound.includes("values") ? "text" : fields.type };
  const line = lines.values ?? 1;
  const named = Array.isArray(fields.values) ? undefined : fields.values;
  const values = named ? objects.get(named.kind) : valuesOf(fields.values as Located<Value>[]);
  if (!values) return (named && reportUnknownKind(named.kind, named.position, objects, findings)) ?? { type: "text" };
  const seen = new Set<string>();
  const distinct = values.filter((each) => !seen.has(String(each)) && seen.add(String(each)));
  if (distinct.length < values.length) {
    const repeated = values.find((each, index) => !sameValue(each, distinct[index] ?? ""));
    findings.error(line, "bad-fact", `${key} lists the value ${repeated} twice`, "Keep one of them.");
  }
  if (distinct.length < 2) {
    findings.error(
      line,
      "bad-fact",
      `${key} needs two or more values`,
      named ? `Add an object to ${named.kind}.` : "Add one, or use type: boolean.",
    );
    return { type: "text", valuesKind: named?.kind };
  }
  const isBoolean = distinct.every((each) => typeof each === "boolean");
  const typeOfValues = fields.type === "text" ? "string" : fields.type;
  if (typeOfValues !== undefined && distinct.some((each) => typeof each !== typeOfValues)) {
    findings.error(
      lines.type ?? line,
      "bad-fact",
      `the values of ${key} are not of type ${fields.type}`,
      "Remove type.",
    );
  }
  return isBoolean ? { type: "boolean" } : { values: distinct, valuesKind: named?.kind };
}

function readFusion({ values, lines }: FactFields, kind: FactSpec, findings: Findings): FactSpec["fusion"] | undefined {
  const { fusion } = values;
  const fits =
    fusion === "filter"
      ? kind.values !== undefined
      : fusion !== "pool" || (kind.type !== "text" && kind.type !== "record");
  if (fits) return fusion;
  const message = `${kind.key} takes ${describeValues(kind)}, which ${fusion} cannot combine`;
  const fix = `Use ${kind.type === "number" ? "latest or pool" : "latest"}, or list its values.`;
  return findings.error(lines.fusion ?? 1, "bad-fact", message, fix);
}

function readInitial({ values, lines }: FactFields, kind: FactSpec, findings: Findings): Value | undefined {
  const { initial } = values;
  if (initial === undefined) return undefined;
  const line = lines.initial ?? 1;
  if (kind.key.includes("*")) {
    const message = `${kind.key} is a family of keys, so it cannot have an initial value`;
    return findings.error(line, "bad-fact", message, "Declare the keys that have one separately.");
  }
  if (kind.type === "boolean" && /^(yes|no)$/i.test(String(initial))) {
    return truth.read({ kind: "scalar", line, value: initial, text: String(initial) }, "initial", findings);
  }
  const admitted = admitLiteral(kind, initial);
  if (admitted !== undefined) return admitted;
  const fix =
    kind.type === "boolean" ? "Give it a type or values." : didYouMean(String(initial), kind.values?.map(String) ?? []);
  return findings.error(line, "bad-value", `${kind.key} takes ${describeValues(kind)}, not ${initial}`, fix);
}

/** For the name of a fact or a machine. */
export function declarableKey({ key, line }: Entry, findings: Findings, placeholders = false): string | undefined {
  const result = parseKey(key, { placeholders });
  if (!result.ok) return findings.error(line, "bad-key", result.problem);
  if (!isBuiltInKey(key) && !isScratchKey(key)) return result.value;
  return findings.error(line, "bad-key", `${key} is a built-in key and cannot be declared`, "Choose another name.");
}

/** A fact with a bad field stays declared: as a flag it would be false, and `NOT key` would hold. */
function readFact(entry: Entry, objects: Objects, findings: Findings): FactSpec | undefined {
  const key = declarableKey(entry, findings, true);
  if (key === undefined) return undefined;
  const place = findings.place(entry.line);
  const fields = readRecord(entry.node, FACT_READERS, `the fact ${key}`, findings);
  if (fields === undefined) return declareFact(key, { place });
  const { values, lines, unsound } = fields;
  const kind = declareFact(key, readType(fields, key, objects, findings));
  const lifetimeLine = lines.valid_for ?? lines.half_life;
  if (values.layer === "memory" && lifetimeLine !== undefined) {
    const message = `${key} is a memory, which never goes stale, so its lifetime is ignored`;
    findings.warn(lifetimeLine, "ignored-field", message, "Remove the lifetime, or choose another layer.");
  }
  // Adding to a spread would take longer than all the rest of a fact's reading.
  const stated = Object.assign(propertiesOf<FactSpec>(FACT_FIELDS, values), {
    description: values.description?.trim(),
    type: kind.type,
    values: kind.values,
    valuesKind: kind.valuesKind,
    fusion: readFusion(fields, kind, findings),
    owners: values.owners || unsound.includes("owners") ? valuesOf(values.owners) : undefined,
    initial: unsound.includes("type") ? undefined : readInitial(fields, kind, findings),
    place,
  });
  return declareFact(key, stated);
}

/** They are read by `readFacts`, once the objects are known. */
export const factEntries: Field<Entry[]> = namedItems(
  { ...recordSchema(FACT_READERS), type: ["object", "null"] },
  (entry) => entry,
);

/** A key with `{kind}` is a template, and declares a fact for each object. A key that is spelt out wins, then the first template. */
export function readFacts(
  entries: readonly Entry[],
  objects: Objects,
  findings: Findings,
): { facts: FactSpec[]; templates: FactSpec[] } {
  const isSound = kindChecker(objects, "facts", findings);
  const taken = new Set(entries.map(({ key }) => key));
  const [facts, templates]: [FactSpec[], FactSpec[]] = [[], []];
  for (const entry of entries) {
    const spec = readFact(entry, objects, findings);
    if (!spec) continue;
    const kinds = kindsIn(spec.key);
    if (kinds.length === 0) facts.push(spec);
    else if (!isSound(kinds, (kind) => positionInKey(entry, `{${kind}}`))) {
      // As flags its facts would be false, and `NOT key` would hold.
      facts.push({ ...spec, key: familyOf(spec.key), initial: undefined });
    } else {
      templates.push(spec);
      for (const { key, objects: chosen } of keysFor(objects, spec.key)) {
        if (!taken.has(key)) facts.push({ ...spec, key, member: { template: spec.key, objects: chosen } });
        taken.add(key);
      }
    }
  }
  return { facts, templates };
}

const positionInKey = ({ key, line, column }: Entry, text: string): Position =>
  column === undefined ? { line } : { line, column: column + key.indexOf(text) };
