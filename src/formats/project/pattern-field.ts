import { type Parsed, parsed, parseRegex } from "../../model";
import { type Field, parsedText } from "../syntax/field";

function checkRegex(source: string): Parsed<string> {
  const result = parseRegex(source);
  return result.ok ? parsed(source) : result;
}

/** White space at the ends of a pattern counts, so it is checked as it was typed. */
const checked = (source: string): Field<string> => parsedText(() => checkRegex(source), "bad-pattern", {});

/** A regular expression, or a list of them, which is read as their alternation. */
export const regex: Field<string> = {
  schema: { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" }, minItems: 1 }] },
  read(node, name, findings) {
    const readOne = (item: typeof node): string | undefined =>
      checked(item.kind === "scalar" ? item.text : "").read(item, name, findings);
    if (node.kind !== "list" || node.items.length === 0) return readOne(node);
    const sources = node.items.map((item) =>
      item.kind === "scalar" && /^\(\?[ims]+\)/.test(item.text)
        ? findings.error(item.line, "bad-pattern", `a pattern in the list ${name} has flags`, "Write one pattern.")
        : readOne(item),
    );
    if (sources.includes(undefined)) return undefined;
    const whole = checkRegex(sources.join("|"));
    return whole.ok
      ? whole.value
      : findings.error(node.line, "bad-pattern", `${name}: ${whole.problem}`, "Shorten it.");
  },
};
