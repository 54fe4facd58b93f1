import type { Suggestion } from "../../../analysis";
import { type Condition, keysOf, type Project, usageOf } from "../../../model";
import { type Diagram, partOf } from "./diagram";
import { goalNeeds, neighbourhood } from "./focus";
import { type GraphView, shownRelations } from "./graph-view";
import { diagramOf } from "./project-diagram";
import { withSuggestions } from "./suggested";

/** The diagram that a view asks for. A focus also shows `added`, so that a new node does not vanish. */
export function shownDiagram(
  project: Project,
  goal: readonly Condition[],
  { showsFacts, relations, focus }: GraphView,
  added: Iterable<string>,
  suggestions: readonly Suggestion[] = [],
): Diagram {
  const goalKeys = keysOf(goal).filter((key) => !usageOf(project).has(key));
  const stated = diagramOf(project, { showsFacts, relations: shownRelations(project, relations), goalKeys });
  const whole = withSuggestions(stated, suggestions, showsFacts);
  if (!focus) return whole;
  const ids = focus.on === "goal" ? goalNeeds(project, goal) : neighbourhood(whole, focus.id, focus.steps);
  return partOf(whole, new Set([...ids, ...added]));
}
