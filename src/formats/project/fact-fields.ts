import {
  admitLiteral,
  declareFact,
  describeValues,
  FACT_FIELDS,
  type FactSpec,
  isBuiltInKey,
  isScratchKey,
  parseKey,
  parseLiteral,
  sameValue,
  type Value,
} from "../../model";
import { type Fields, namedItems, readRecord, recordSchema, valuesOf, wordsOf } from "../syntax/collections";
import { duration, type Field, mismatch, truth } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import type { Entry } from "../syntax/tree";
import { propertiesOf, readersOf } from "./field-readers";

export const value: Field<Value> = {
  schema: { type: ["string", "number", "boolean"] },
  read(node, name, findings) {
    if (node.kind !== "scalar" || node.value === null) return mismatch(node, name, "one value", findings);
    // Read as a condition reads it, so that `1.10` in a list and in `version == 1.10` are the same value.
    return typeof node.value === "string" ? node.value.normalize("NFC") : parseLiteral(node.text);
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

export const FACT_READERS = readersOf(FACT_FIELDS, { value, values: wordsOf(value), lifetime, inference });

type FactFields = Fields<typeof FACT_READERS>;

function readKind({ values: fields, lines, unsound }: FactFields, key: string, findings: Findings): Partial<FactSpec> {
  if (fields.values === undefined) return { type: unsound.includes("values") ? "text" : fields.type };
  const line = lines.values ?? 1;
  const values = valuesOf(fields.values);
  const seen = new Set<string>();
  const distinct = values.filter((each) => !seen.has(String(each)) && seen.add(String(each)));
  if (distinct.length < values.length) {
    const repeated = values.find((each, index) => !sameValue(each, distinct[index] ?? ""));
    findings.error(line, "bad-fact", `${key} lists the value ${repeated} twice`, "Keep one of them.");
  }
  if (distinct.length < 2) {
    findings.error(line, "bad-fact", `${key} needs two or more values`, "Add one, or use type: boolean.");
    return { type: "text" };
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
  return isBoolean ? { type: "boolean" } : { values: distinct };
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
export function declarableKey({ key, line }: Entry, findings: Findings): string | undefined {
  const result = parseKey(key);
  if (!result.ok) return findings.error(line, "bad-key", result.problem);
  if (!isBuiltInKey(key) && !isScratchKey(key)) return result.value;
  return findings.error(line, "bad-key", `${key} is a built-in key and cannot be declared`, "Choose another name.");
}

/** A fact with a bad field stays declared: as a flag it would be false, and `NOT key` would hold. */
function readFact(entry: Entry, findings: Findings): FactSpec | undefined {
  const key = declarableKey(entry, findings);
  if (key === undefined) return undefined;
  const place = findings.place(entry.line);
  const fields = readRecord(entry.node, FACT_READERS, `the fact ${key}`, findings);
  if (fields === undefined) return declareFact(key, { place });
  const { values, lines, unsound } = fields;
  const kind = declareFact(key, readKind(fields, key, findings));
  const lifetimeLine = lines.valid_for ?? lines.half_life;
  if (values.layer === "memory" && lifetimeLine !== undefined) {
    const message = `${key} is a memory, which never goes stale, so its lifetime is ignored`;
    findings.warn(lifetimeLine, "ignored-field", message, "Remove the lifetime, or choose another layer.");
  }
  return declareFact(key, {
    ...propertiesOf<FactSpec>(FACT_FIELDS, values),
    description: values.description?.trim(),
    type: kind.type,
    values: kind.values,
    fusion: readFusion(fields, kind, findings),
    owners: values.owners || unsound.includes("owners") ? valuesOf(values.owners) : undefined,
    initial: unsound.includes("type") ? undefined : readInitial(fields, kind, findings),
    place,
  });
}

export const facts: Field<FactSpec[]> = namedItems(
  { ...recordSchema(FACT_READERS), type: ["object", "null"] },
  readFact,
);
