import { viewOf } from "../library/view";
import { InputError } from "../node/input-error";
import type { Answer } from "./output";
import type { Situation } from "./situation";

export async function context(situation: Situation, options: { view?: string }): Promise<Answer> {
  const view = await viewOf(situation, options.view);
  if (!view.ok) throw new InputError(view.problem);
  const { text, tokens, dropped, budget } = view.value;
  return {
    isFinding: false,
    asides: situation.asides,
    json: { text, tokens, budget, dropped },
    lines: () => text.split("\n").slice(0, -1),
  };
}
