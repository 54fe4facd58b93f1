import { type Project, summarizeValue, type Value } from "../../../model";
import { hiddenValue, isMistaken } from "../../../simulation";
import type { Belief } from "../../../world";

/** How a belief stands to the hidden world. It is `apart` when it is in doubt, or off by too little to matter. */
export interface Reality {
  standing: "right" | "apart" | "wrong";
  really: string;
}

/** Undefined outside a run, and for the facts that are the agent's own. */
export function realityOf(
  project: Project,
  truth: ReadonlyMap<string, Value> | undefined,
  key: string,
  belief: Belief,
): Reality | undefined {
  const value = truth && hiddenValue(project, key, truth.get(key));
  if (value === undefined) return undefined;
  const really = summarizeValue(value);
  if (isMistaken(project, key, belief, value)) return { standing: "wrong", really };
  return { standing: belief.status === "known" && belief.value === value ? "right" : "apart", really };
}
