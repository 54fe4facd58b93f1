import type { PlannedWorld } from "./planned-world";
import { stateRegister } from "./registers";
import type { CountTokens } from "./tokenizer";

/** How sure and how old: these change with time alone. */
const REMARKS = / \((\d+%|last heard)[^()]*\)$/;

/** The lines of R_State, as `text` has it, whose value an earlier R_State did not hold. */
export function changedFacts(text: string, earlier: PlannedWorld, countTokens: CountTokens): string[] {
  const valuesIn = (register: string): string[] => register.split("\n").filter((line) => line.includes(" = "));
  const held = new Set(valuesIn(stateRegister(earlier, countTokens).text).map((line) => line.replace(REMARKS, "")));
  return valuesIn(text).filter((line) => !held.has(line.replace(REMARKS, "")));
}
