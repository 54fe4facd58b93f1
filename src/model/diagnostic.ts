import { distance } from "fastest-levenshtein";
import type { ProjectEdit } from "./edit";

/** A path from the project's root, with `/`, and a line counted from 1. */
export interface Place {
  file: string;
  line: number;
}

/** One problem in a user's file, the same in the page and in the command. */
export interface Diagnostic extends Place {
  /** Counted from 1, for a problem within an expression. */
  column?: number;
  severity: "error" | "warning" | "info";
  /** Kebab-case words, such as `unknown-field`. */
  code: string;
  /** The cause, naming the offending text. */
  message: string;
  /** The two parts of a message that reads `subject: problem`, for a place that words it otherwise. */
  cause?: { subject: string; problem: string };
  /** What to do about it. */
  fix?: string;
  /** A fix that the page can apply with one click. */
  repair?: { label: string; edits: ProjectEdit[] };
}

/** The known name that `typed` is most likely a slip for, if any is close. */
export function nearestName(typed: string, known: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const name of known) {
    if (Math.abs(name.length - typed.length) >= least) continue;
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits < least && edits < name.length) [nearest, least] = [name, edits];
  }
  return nearest;
}
