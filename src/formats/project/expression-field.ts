// Reads an expression, and says where in the file a fault is and what YAML may have done to it.
import { type Expression, parseExpression } from "../../model";
import { type Field, mismatch } from "../syntax/field";
import type { Findings } from "../syntax/findings";
import { positionIn } from "../syntax/position";
import { excerpt } from "../syntax/text";
import { isEmpty, type Node } from "../syntax/tree";

/** What other languages write at the place of a fault, and what CEL has for it. */
const HABITS: [typed: RegExp, fix: string][] = [
  [/^=/, "Write == to compare."],
  [/^and\b/i, "Write && for and."],
  [/^or\b/i, "Write || for or."],
  [/^[“”‘’]/, "Use straight quotes."],
  [/^\}/, "An expression has no placeholders: write args.id for {id}."],
];

export const expression: Field<Expression> = {
  schema: { type: ["string", "number", "boolean"] },
  read(node, name, findings) {
    if (node.kind !== "scalar" || isEmpty(node))
      return mismatch(node, name, "an expression", findings, "Put it in quotes.");
    const source = node.text.trim();
    const result = parseExpression(source);
    if (result.ok) {
      findings.scalars.set(result.value, node);
      return result.value;
    }
    const { problem, offset } = result;
    const habit = HABITS.find(([typed]) => typed.test(source.slice(offset)))?.[1];
    const fix =
      habit ?? (node.hasComment ? "YAML ends it at the #. If that is part of it, put it all in quotes." : undefined);
    const position = positionIn(node, Math.max(0, node.text.search(/\S/)) + offset);
    return findings.error(position, "bad-expression", { subject: name, problem }, fix);
  },
};

/** In `{ rule: max(a, b) }` the comma ends the field, and the rest is a field with no value. Reports that. */
export function isCutAtComma(node: Node, isField: (key: string) => boolean, findings: Findings): boolean {
  const entries = node.kind === "map" ? node.entries : [];
  return entries.some(({ key, line, node: value }, index) => {
    const before = entries[index - 1];
    if (before?.node.kind !== "scalar" || before.line !== line || !isEmpty(value) || isField(key)) return false;
    const problem = `YAML ends it at the comma, before ${excerpt(key)}`;
    const position = positionIn(before.node, before.node.text.length);
    findings.error(position, "bad-field", { subject: before.key, problem }, "Put it all in quotes.");
    return true;
  });
}
