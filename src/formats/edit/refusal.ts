import { type Parsed, parsed, unreadable } from "../../model";

/** Leaves a batch of edits from any depth. `attempt` turns it into its result, so no caller sees it. */
export class Refusal extends Error {}

export function refuse(problem: string): never {
  throw new Refusal(problem);
}

export function attempt<T>(work: () => T): Parsed<T> {
  try {
    return parsed(work());
  } catch (error) {
    if (error instanceof Refusal) return unreadable(error.message);
    throw error;
  }
}
