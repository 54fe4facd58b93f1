import { type Parsed, parsed, unreadable } from "../../model";

/** Says why an edit cannot be made, and leaves the batch from any depth. `attempt` turns it into its result, so no caller sees it. */
export class RefusedEdit extends Error {}

export function refuse(problem: string): never {
  throw new RefusedEdit(problem);
}

export function attempt<T>(work: () => T): Parsed<T> {
  try {
    return parsed(work());
  } catch (error) {
    if (error instanceof RefusedEdit) return unreadable(error.message);
    throw error;
  }
}
