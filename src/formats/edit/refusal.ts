/** Leaves a batch of edits from any depth. `applyEdits` turns it into its result, so no caller sees it. */
export class Refusal extends Error {}

export function refuse(problem: string): never {
  throw new Refusal(problem);
}
