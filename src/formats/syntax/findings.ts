import { type Diagnostic, type Expression, nearestName, type Place } from "../../model";
import { decodeText, describeUndecodable, encodingName, isUtf16 } from "./decoding";
import { type Position, positionIn } from "./position";
import type { ScalarNode } from "./tree";

const NAME_THE_ENCODING = "Choose its encoding in the page, or name it with --encoding, or save it as UTF-8.";

/** Collects the diagnostics of one file. */
export class Findings {
  readonly file: string;
  readonly diagnostics: Diagnostic[] = [];
  /** A reader compares this before and after an item to learn whether the item is sound. */
  errorCount = 0;
  /** What each expression was read from, so that a later check can point into it. */
  readonly scalars = new Map<Expression, ScalarNode>();

  constructor(file: string) {
    this.file = file;
  }

  place(line: number): Place {
    return { file: this.file, line };
  }

  /** `offset` is into the expression's source. */
  positionOf(expression: Expression, offset: number): Position {
    const node = this.scalars.get(expression);
    return node ? positionIn(node, node.text.search(/\S/) + offset) : { line: 1 };
  }

  /** Gives undefined, so that a reader can report and give up in one statement. */
  error(at: number | Position, code: string, what: string | NonNullable<Diagnostic["cause"]>, fix?: string): undefined {
    this.errorCount++;
    const said =
      typeof what === "string" ? { message: what } : { message: `${what.subject}: ${what.problem}`, cause: what };
    const position = typeof at === "number" ? { line: at } : at;
    this.diagnostics.push({ severity: "error", code, file: this.file, ...position, ...said, ...(fix && { fix }) });
  }

  warn(line: number, code: string, message: string, fix?: string): undefined {
    this.diagnostics.push({ severity: "warning", code, file: this.file, line, message, ...(fix && { fix }) });
  }

  /** Undefined if the bytes are not text in the file's encoding. */
  decode(bytes: Uint8Array, named?: string): string | undefined {
    const { text, encoding, undecodable, allowsDamage } = decodeText(bytes, named);
    if (undecodable && !allowsDamage)
      return this.error(undecodable.line, "encoding", describeUndecodable(undecodable), NAME_THE_ENCODING);
    if (undecodable) this.warnOfDamage(undecodable.line, encoding);
    else if (isUtf16(encoding))
      this.warn(1, "encoding", "the file is UTF-16, which most tools misread", "Save it as UTF-8.");
    else if (encoding !== "utf-8" && /\P{ASCII}/u.test(text)) {
      const message = `the file is read as ${encodingName(encoding)}, which most tools misread`;
      this.warn(1, "encoding", message, "Save it as UTF-8.");
    }
    return text;
  }

  warnOfDamage(line: number, encoding: string): void {
    this.warn(line, "encoding", `some characters are not valid ${encodingName(encoding)}`, "Type them again.");
  }
}

export function didYouMean(typed: string, known: Iterable<string>): string | undefined {
  const nearest = nearestName(typed, known);
  return nearest === undefined ? undefined : `Did you mean ${nearest}?`;
}
