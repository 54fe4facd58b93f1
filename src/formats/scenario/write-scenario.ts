import type { FieldValue } from "../../model";
import { toNode } from "../edit/text/patch";
import { renderInline, renderText, type Style } from "../edit/text/render";

export type ScenarioItem = Readonly<Record<string, FieldValue>>;

/** A scenario's fields, as its file spells them. */
export type ScenarioData = Readonly<Record<string, FieldValue | readonly ScenarioItem[] | undefined>>;

const STYLE: Style = {
  isJson: false,
  unit: "  ",
  listIndent: "  ",
  flowLists: true,
  padding: " ",
  quote: "",
  keyQuote: "",
};

const COMMENTS: Readonly<Record<string, string>> = {
  truth: "The hidden world at the start. The agent knows only what it is told.",
  changes: "How the hidden world changes by itself.",
  sensors: "Each reports every period, or when its skill succeeds.",
  skills: "How skills really go.",
  events: "Sent to the agent. Times count from the start.",
  expect: "A run must also reach its goal, unless reaches_goal is false.",
};

const inline = (value: FieldValue): string => renderInline(toNode(value), STYLE, false);

function writeField(name: string, value: ScenarioData[string]): string[] {
  if (value === undefined) return [];
  if (typeof value !== "object") return [`${name}: ${inline(value)}`];
  const lines = Array.isArray(value)
    ? value.map((item) => `  - ${inline(item)}`)
    : Object.entries(value).map(([key, item]) => `  ${renderText(key, "", false)}: ${inline(item)}`);
  return lines.length === 0 ? [] : ["", ...(COMMENTS[name] ? [`# ${COMMENTS[name]}`] : []), `${name}:`, ...lines];
}

/** A new file, with a line for each item. `remarks` end it, as comments. */
export function writeScenario(data: ScenarioData, remarks: readonly string[] = []): string {
  const fields = Object.entries({ version: 1, ...data }).flatMap(([name, value]) => writeField(name, value));
  const comments = remarks.map((remark) => `# ${remark.replace(/[\p{Cc}\u2028\u2029]+/gu, " ")}`);
  return [...fields, ...(comments.length > 0 ? ["", ...comments] : []), ""].join("\n");
}
