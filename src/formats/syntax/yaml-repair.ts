import { parseYaml } from "./yaml-parse";

interface Repair {
  /** From 1, within the repaired text. */
  line: number;
  kind: "indent" | "quoted";
}

const INDENT = /^[ \t\u00A0\u3000]*/;
/** Text pasted from a web page has no-break spaces after its dashes and keys. */
const PASTED_GAP = /^( *(?:-|(?:- )?[\w-]+:))[\u00A0\u3000]/;
/** Indent and dashes, an optional `key: `, and the rest. */
const LINE = /^( *(?:- +)*)((?:[\p{L}\p{N}_][^\s:]*|"[^"]*"|'[^']*'):(?:[ \t]+|$))?(.*)$/su;
const SUSPECT = /^[[\]{}"'!&*@`%|>,?-]|:\s|:$/;

const isBlank = (line: string): boolean => /^\s*(#|$)/.test(line);
const depthOf = (line: string): number => line.search(/[^ ]|$/);

/**
 * Rewrites what people commonly get wrong in YAML: indents that are not spaces, and one-line values that need quotes.
 * Each line stays one line, so positions in the result are lines of the source.
 */
export function repairYaml(text: string): { text: string; repairs: Repair[] } {
  const repairs: Repair[] = [];
  const lines = text.split(/\r?\n/).map((line, index) => {
    const spaced = line
      .replace(INDENT, (indent) => indent.replace(/[\t\u3000]/g, "  ").replaceAll("\u00A0", " "))
      .replace(PASTED_GAP, "$1 ");
    if (spaced !== line && !isBlank(line) && repairs.length === 0) repairs.push({ line: index + 1, kind: "indent" });
    return spaced;
  });
  for (let index = 0; index < lines.length; index++) {
    const [, lead = "", key = "", rest = ""] = LINE.exec(lines[index] ?? "") ?? [];
    const value = rest.trimEnd();
    const opensBlock = isBlank(value) || /^&\S+$/.test(value);
    if (opensBlock || (key === "" && !lead.includes("-"))) continue;
    const last = lastLineOfValue(lines, index, key === "" ? lead.lastIndexOf("-") : lead.length);
    if (last === index && SUSPECT.test(value) && parseYaml(`${key === "" ? "- " : "key: "}${value}`).fault) {
      lines[index] = lead + key + JSON.stringify(value);
      repairs.push({ line: index + 1, kind: "quoted" });
    }
    index = last;
  }
  return { text: lines.join("\n"), repairs };
}

/** A value goes on for as long as lines are indented deeper than its key or dash. */
function lastLineOfValue(lines: readonly string[], first: number, depth: number): number {
  let last = first;
  for (let index = first + 1; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (isBlank(line)) continue;
    if (depthOf(line) <= depth) break;
    last = index;
  }
  return last;
}
