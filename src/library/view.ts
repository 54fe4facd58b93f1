import { type Fitted, loadTokenizer, PlannedWorld, renderPrompt, renderView } from "../context";
import { nearestName, type Parsed, parsed, unreadable } from "../model";
import type { Moment } from "./journal";

/** A view by its name, or the registers: for `worldbench context` and for a live session. */
export async function viewOf(
  { project, world, output }: Moment,
  name: string | undefined,
): Promise<Parsed<Fitted & { budget: number | null }>> {
  const plannedWorld = new PlannedWorld(project, world);
  if (name === undefined) return parsed(renderPrompt(plannedWorld, output, await loadTokenizer()));
  const view = project.views.find((each) => each.name === name.normalize("NFC"));
  if (view)
    return parsed({ ...renderView(plannedWorld, view, await loadTokenizer()), budget: view.budgetTokens ?? null });
  const names = project.views.map((each) => each.name);
  const near = nearestName(name, names);
  const known = names.length > 0 ? `Its views are ${names.join(", ")}.` : "It has none under views in world.yaml.";
  return unreadable(`the project has no view named ${name}. ${near === undefined ? known : `Did you mean ${near}?`}`);
}
