import { getSystemErrorMap } from "node:util";

/** A wrong call, or input that cannot be read at all. The command prints the message and exits with 2. */
export class InputError extends Error {}

/** The system's words for a failed call, such as "permission denied". Any other error is a bug, and is thrown on. */
export function systemCause(error: unknown): string {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (cause === undefined) throw error;
  return cause;
}
