import {
  admitLiteral,
  type Condition,
  describeValues,
  formatCondition,
  type Parsed,
  type Project,
  parseCondition,
  specOf,
} from "../model";
import { act } from "./session";

export function setGoal(conditions: readonly Condition[]): Promise<void> {
  return act((world) => [{ at: world.clock, type: "goal", conditions: conditions.map(formatCondition) }]);
}

export function typedGoal(project: Project, text: string): Parsed<Condition> {
  const read = parseCondition(text);
  if (!read.ok || !("value" in read.value)) return read;
  const { key, value } = read.value;
  const spec = specOf(project, key);
  return admitLiteral(spec, value) === undefined
    ? { ok: false, problem: `${key} takes ${describeValues(spec)}` }
    : read;
}
