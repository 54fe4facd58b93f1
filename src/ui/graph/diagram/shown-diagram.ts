import { type Condition, keysOf, type Project, usageOf } from "../../../model";
import { type Diagram, diagramOf, partOf } from "./diagram";
import { goalNeeds, neighbourhood } from "./focus";
import { type GraphView, shownRelations } from "./graph-view";

/** The diagram that a view asks for. A focus also shows `added`, so that a new node does not vanish. */
export function shownDiagram(
  project: Project,
  goal: readonly Condition[],
  { showsFacts, relations, focus }: GraphView,
  added: Iterable<string>,
): Diagram {
  const goalKeys = keysOf(goal).filter((key) => !usageOf(project).has(key));
  const whole = diagramOf(project, { showsFacts, relations: shownRelations(project, relations), goalKeys });
  if (!focus) return whole;
  const ids = focus.on === "goal" ? goalNeeds(project, goal) : neighbourhood(whole, focus.id, focus.steps);
  return partOf(whole, new Set([...ids, ...added]));
}
