import type { ScenarioEdit } from "../../../formats";
import type { FieldSpec } from "../../../model";
import { asNumber, type FieldValue, type Project, parseLiteral } from "../../../model";
import { writtenSpecOf } from "./written-spec";

type Path = ScenarioEdit["path"];

const NUMBERS = [
  "runs",
  "seed",
  "retries",
  "by",
  "min",
  "max",
  "noise",
  "cost_at_most",
  "accuracy",
  "confidence",
  "dropout",
  "failure_rate",
  "success_rate",
];

/** Only what must be a number or a truth value becomes one, so that a name such as `007` or `true` stays text. */
function typedValue(project: Project, path: Path, text: string, key: string | undefined): FieldValue {
  const field = String(path.at(-1));
  if (path[0] === "truth" ? path.length === 2 : field === "value") {
    const { type } = writtenSpecOf(project, key ?? "");
    if (type === "text") return text;
    return (type === "number" ? asNumber(text) : undefined) ?? parseLiteral(text);
  }
  if (path[0] === "truth" || NUMBERS.includes(field)) return asNumber(text) ?? text;
  return field === "reaches_goal" ? parseLiteral(text) : text;
}

/** One box of the form. */
export interface Box {
  path: Path;
  field: FieldSpec;
  /** The fact whose value it holds. */
  key?: string;
  /** In place of setting `path`. */
  editFor?(value: FieldValue | undefined): ScenarioEdit;
}

/** What entering text in a box asks for. `item` is the item of a list that the box held. */
export function editFor(project: Project, box: Box, text: string, item?: string): ScenarioEdit {
  const { path, field, key } = box;
  if (field.shape === "list") return { op: "word", path, item, text };
  const value = text === "" ? undefined : typedValue(project, path, text, key);
  return box.editFor?.(value) ?? { op: "set", path, value };
}
