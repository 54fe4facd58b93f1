// Reads `objects` and a skill's `for`, and checks what names a kind.
import {
  countFor,
  figure,
  LIMITS,
  type Objects,
  type Parameter,
  parseLiteral,
  type Skill,
  type Value,
} from "../../model";
import { namedItems, valuesOf, wordsOf } from "../syntax/collections";
import { type Field, identifier, mismatch } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import { type Position, positionIn } from "../syntax/position";
import { isEmpty, type Node } from "../syntax/tree";
import { openMapText } from "../syntax/yaml-tree";
import { isCutAtComma } from "./expression-field";

export const value: Field<Value> = {
  schema: { type: ["string", "number", "boolean"] },
  read(node, name, findings) {
    if (node.kind !== "scalar" || node.value === null) return mismatch(node, name, "one value", findings);
    // Read as a condition reads it, so that `1.10` in a list and in `version == 1.10` are the same value.
    return typeof node.value === "string" ? node.value.normalize("NFC") : parseLiteral(node.text);
  },
};

/** Whether a text can name a kind or a parameter, and so stand between braces. */
export const isPlaceholderName = (name: string): boolean => /^\p{L}[\p{L}\p{M}\p{N}_-]*$/u.test(name);
const NAME_FIX = "Start with a letter, and use letters, digits, _ and -.";
/** A placeholder of one of these names would hide a part of the call. */
export const RESERVED_PARAMETERS = ["args", "output", "text"];

export const isObjectName = (name: string): boolean => name !== "" && name === name.trim() && !name.includes("*");

const objectList: Field<Value[]> = {
  schema: { type: "array", items: value.schema, uniqueItems: true },
  read(node, name, findings) {
    const seen = new Set<string>();
    const items = (isEmpty(node) ? [] : wordsOf(value).read(node, name, findings))?.filter(
      ({ value: object, line }) => {
        const text = String(object);
        if (!isObjectName(text))
          return findings.error(line, "bad-field", `"${text}" cannot name an object`, "Leave out * and outer spaces.");
        if (!seen.has(text)) return seen.add(text);
        return findings.warn(line, "duplicate-name", `${name} lists ${text} twice`, "Keep one of them.");
      },
    );
    return items && valuesOf(items);
  },
};

const kinds = namedItems(objectList.schema, ({ key, line, node }, findings): [string, Value[]] | undefined => {
  if (!isPlaceholderName(key)) return findings.error(line, "bad-field", `${key} cannot name a kind`, NAME_FIX);
  const listed = objectList.read(node, `the kind ${key}`, findings);
  return listed && [key, listed];
});

export const objects: Field<Objects> = {
  schema: kinds.schema,
  read: (node, name, findings) => new Map(kinds.read(node, name, findings)),
};

/** The name, if a node is one word where a list of values could also be. */
export const kindNameOf = (node: Node): string | undefined =>
  node.kind === "scalar" && typeof node.value === "string" && !/[,[\n]/.test(node.text)
    ? node.text.trim().normalize("NFC")
    : undefined;

/** Where a node has some text, or else where it starts. */
export const positionOfText = (node: Node, text: string): Position =>
  node.kind === "scalar" ? positionIn(node, Math.max(0, node.text.indexOf(text))) : { line: node.line };

const parameterItems = namedItems(
  { anyOf: [identifier.schema, { ...objectList.schema, minItems: 1 }] },
  ({ key: name, line, node }, findings): Parameter | undefined => {
    if (RESERVED_PARAMETERS.includes(name))
      return findings.error(
        line,
        "bad-field",
        `${name} is a part of a call, so it cannot name a parameter`,
        "Choose another name.",
      );
    if (!isPlaceholderName(name)) return findings.error(line, "bad-field", `${name} cannot name a parameter`, NAME_FIX);
    const kind = kindNameOf(node);
    if (kind !== undefined) return { name, kind, values: [], position: positionOfText(node, kind) };
    const values = node.kind === "map" ? [] : objectList.read(node, `the parameter ${name}`, findings);
    if (values?.length !== 0) return values && { name, kind, values };
    return mismatch(node, `the parameter ${name}`, "a kind or a list of values", findings, `Write ${name}: KIND.`);
  },
);

/** `for` as a map. As text it may go without its braces: `from: room, to: room`. */
export function openParameters(node: Node, name: string, findings: Findings): Node | undefined {
  const isBare = node.kind === "scalar" && /^[^{]+:\s/.test(node.text);
  return openMapText(isBare ? { ...node, text: `{${node.text}}`, origin: undefined } : node, name, findings);
}

/** A kind's objects are filled in by `withObjects`, since they may be in another file. */
export const parameters: Field<Parameter[]> = {
  schema: parameterItems.schema,
  read(node, name, findings) {
    const map = openParameters(node, name, findings);
    return map && !isCutAtComma(map, () => false, findings) ? parameterItems.read(map, name, findings) : undefined;
  },
};

export function reportUnknownKind(kind: string, at: Position, known: Objects, findings: Findings): undefined {
  const fix = didYouMean(kind, known.keys()) ?? `Add ${kind}: [its objects] under objects in world.yaml.`;
  return findings.error(at, "unknown-kind", `there is no kind of object named ${kind}`, fix);
}

/** The skill with each parameter's objects. Undefined, after a report, if it names a kind that does not exist. */
export function withObjects(skill: Skill, known: Objects, findings: Findings): Skill | undefined {
  const errorsBefore = findings.errorCount;
  const filled = skill.parameters.map((parameter) => {
    const { kind, position = { line: skill.place.line } } = parameter;
    if (kind === undefined) return parameter;
    return { ...parameter, values: known.get(kind) ?? reportUnknownKind(kind, position, known, findings) ?? [] };
  });
  return findings.errorCount === errorsBefore ? { ...skill, parameters: filled } : undefined;
}

/**
 * Gives a check for the items of one section, which is told the kinds that each names. It reports an unknown kind, and
 * an item that takes the section past its limit, before anything is written out.
 */
export function kindChecker(
  known: Objects,
  section: string,
  findings: Findings,
): (kinds: readonly string[], positionOf: (kind: string) => Position) => boolean {
  let total = 0;
  return (named, positionOf) => {
    const [first] = named;
    if (first === undefined) return true;
    const unknown = named.find((kind) => !known.has(kind));
    if (unknown !== undefined) return reportUnknownKind(unknown, positionOf(unknown), known, findings) ?? false;
    const count = countFor(known, named);
    if (total + count <= LIMITS.factsOfKinds) {
      total += count;
      return true;
    }
    const message = `this stands for ${figure(count)} facts, which takes ${section} past the limit of ${figure(LIMITS.factsOfKinds)}`;
    const fix =
      section === "facts" ? "Declare a family with * in place of each {kind}." : "List only those that are needed.";
    return findings.error(positionOf(first), "limit", message, fix) ?? false;
  };
}
