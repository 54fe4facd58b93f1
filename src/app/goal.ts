import { type Condition, formatCondition } from "../model";
import { act } from "./session";

export function setGoal(conditions: readonly Condition[]): Promise<void> {
  return act((world) => [{ at: world.clock, type: "goal", conditions: conditions.map(formatCondition) }]);
}
