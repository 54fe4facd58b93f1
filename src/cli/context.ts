import { loadTokenizer, PlannedWorld, renderPrompt, renderView } from "../context";
import { nearestName, type View } from "../model";
import { InputError } from "../node/input-error";
import type { Answer } from "./output";
import type { Situation } from "./situation";

function viewNamed(views: readonly View[], name: string): View {
  const view = views.find((each) => each.name === name.normalize("NFC"));
  if (view) return view;
  const names = views.map((each) => each.name);
  const near = nearestName(name, names);
  const known = names.length > 0 ? `Its views are ${names.join(", ")}.` : "It has none under views in world.yaml.";
  throw new InputError(
    `the project has no view named ${name}. ${near === undefined ? known : `Did you mean ${near}?`}`,
  );
}

export async function context(
  { project, world, output, asides }: Situation,
  options: { view?: string },
): Promise<Answer> {
  const view = options.view === undefined ? undefined : viewNamed(project.views, options.view);
  const [plannedWorld, countTokens] = [new PlannedWorld(project, world), await loadTokenizer()];
  const { text, tokens, dropped, budget } = view
    ? { ...renderView(plannedWorld, view, countTokens), budget: view.budgetTokens ?? null }
    : renderPrompt(plannedWorld, output, countTokens);
  return {
    isFinding: false,
    asides,
    json: { text, tokens, budget, dropped },
    lines: () => text.split("\n").slice(0, -1),
  };
}
