import { asNumber, type Parsed, parseDuration } from "../../model";
import { didYouMean, type Findings } from "./findings";
import { describeNode, isEmpty, type Node } from "./tree";

export type JsonSchema = Record<string, unknown>;

/** One kind of value in a file: how to read it, and how to describe its standard spelling to an editor. */
export interface Field<T> {
  schema: JsonSchema;
  /** Gives undefined after reporting why. `name` is what messages call the value. */
  read(node: Node, name: string, findings: Findings): T | undefined;
}

export function mismatch(node: Node, name: string, wanted: string, findings: Findings, fix?: string): undefined {
  return findings.error(node.line, "bad-field", `${name} must be ${wanted}, but it is ${describeNode(node)}`, fix);
}

export const described = <T>(description: string, field: Field<T>): Field<T> => ({
  ...field,
  schema: { description, ...field.schema },
});

export const text: Field<string> = {
  schema: { type: "string" },
  read: (node, name, findings) =>
    node.kind === "scalar" && !isEmpty(node) ? node.text : mismatch(node, name, "text", findings, "Put it in quotes."),
};

/** Text that something else refers to, so it is trimmed, normalised and never empty. */
export const identifier: Field<string> = {
  schema: { type: "string", minLength: 1 },
  read(node, name, findings) {
    const value = text.read(node, name, findings)?.trim().normalize("NFC");
    return value === "" ? findings.error(node.line, "bad-field", `${name} is empty`) : value;
  },
};

export function parsedText<T>(parse: (text: string) => Parsed<T>, code: string, schema: JsonSchema): Field<T> {
  return {
    schema,
    read(node, name, findings) {
      const typed = text.read(node, name, findings);
      if (typed === undefined) return undefined;
      const result = parse(typed.trim());
      return result.ok ? result.value : findings.error(node.line, code, { subject: name, problem: result.problem });
    },
  };
}

const DURATION_PATTERN = "^(\\d+(\\.\\d+)?|\\.\\d+) *(ms|s|m|h|d)$";
export const duration = parsedText(parseDuration, "bad-duration", { type: "string", pattern: DURATION_PATTERN });

/** Numbers may be in quotes, since the portable form holds nothing but text. */
export function numberIn(node: Node): number | undefined {
  const number = node.kind === "scalar" && node.value !== null ? asNumber(node.value) : undefined;
  return Number.isFinite(number) ? number : undefined;
}

export function numeric(wanted: string, schema: JsonSchema, fits: (value: number) => boolean): Field<number> {
  return {
    schema,
    read(node, name, findings) {
      const value = numberIn(node);
      return value !== undefined && fits(value) ? value : mismatch(node, name, wanted, findings);
    },
  };
}

export const probability = numeric(
  "a number from 0 to 1",
  { type: "number", minimum: 0, maximum: 1 },
  (value) => value >= 0 && value <= 1,
);

export const positiveInteger = numeric(
  "a whole number from 1 up",
  { type: "integer", minimum: 1 },
  (value) => Number.isInteger(value) && value >= 1,
);

export const truth: Field<boolean> = {
  schema: { type: "boolean" },
  read(node, name, findings) {
    const word = node.kind === "scalar" ? node.text.trim().toLowerCase() : "";
    if (word === "true" || word === "false") return word === "true";
    if (!/^(yes|no|on|off)$/.test(word)) return mismatch(node, name, "true or false", findings);
    const value = word === "yes" || word === "on";
    findings.warn(node.line, "loose-spelling", `${name}: "${word}" was read as ${value}`, `Write ${value}.`);
    return value;
  },
};

export function oneOf<const T extends string>(words: readonly T[], wanted = `one of ${words.join(", ")}`): Field<T> {
  return {
    schema: { enum: words },
    read(node, name, findings) {
      const typed = node.kind === "scalar" ? node.text.trim() : "";
      const word = words.find((each) => each === typed.toLowerCase());
      if (word === undefined) return mismatch(node, name, wanted, findings, didYouMean(typed, words));
      if (word !== typed) {
        findings.warn(node.line, "loose-spelling", `${name}: "${typed}" was read as ${word}`, `Write ${word}.`);
      }
      return word;
    },
  };
}
