import { type Diagnostic, nearestName, type Place } from "../../model";
import { decodeText } from "./text";

/** Collects the diagnostics of one file. */
export class Findings {
  readonly file: string;
  readonly diagnostics: Diagnostic[] = [];
  /** A reader compares this before and after an item to learn whether the item is sound. */
  errorCount = 0;

  constructor(file: string) {
    this.file = file;
  }

  place(line: number): Place {
    return { file: this.file, line };
  }

  /** Gives undefined, so that a reader can report and give up in one statement. */
  error(line: number, code: string, message: string, fix?: string): undefined {
    this.errorCount++;
    this.diagnostics.push({ severity: "error", code, file: this.file, line, message, ...(fix && { fix }) });
  }

  warn(line: number, code: string, message: string, fix?: string): undefined {
    this.diagnostics.push({ severity: "warning", code, file: this.file, line, message, ...(fix && { fix }) });
  }

  decode(bytes: Uint8Array): string {
    const { text, warning } = decodeText(bytes);
    if (warning) this.warn(warning.line, "encoding", warning.message, "Save it as UTF-8.");
    return text;
  }
}

export function didYouMean(typed: string, known: Iterable<string>): string | undefined {
  const nearest = nearestName(typed, known);
  return nearest === undefined ? undefined : `Did you mean ${nearest}?`;
}
