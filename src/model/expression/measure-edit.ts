// How much of an edit is logic, for rules that let a change of wording go without a test.

/** The lines that an edit removes or adds. Blank lines, brackets, comments and imports count as neither. */
interface EditMeasure {
  logic: number;
  /** Prose, markup and logging. */
  wording: number;
}

/** As agents' edit tools name them: `old_string`, `new_str`, `oldString`, `newText`. */
const TEXT_ARGUMENT = /^(?:old|new)_?(?:[sS]tr|Text)/;
const NEITHER = /^(?:\W*$|\/\*|\* |# |\{\/\*|import )/;
const MARKUP = /(?:^|[ (>])<\/?[A-Za-z]|\w=["{]/;
const LABEL_OR_LOG = /^(?:"?\w+"?: +"|(?:console|log|logger)\.|[-*] )/;
const PROSE = /(?<![A-Za-z])(?:[A-Za-z]+[,.:]? ){5}/;

const linesOf = (text: string): string[] => text.split("\n").map((line) => ` ${line}`.split(" //", 1).join("").trim());

function missingFrom(others: readonly string[], lines: readonly string[]): string[] {
  const held = new Set(others);
  return lines.filter((line) => !held.has(line) && !NEITHER.test(line));
}

/** Null unless the arguments hold one old text and one new. */
export function measureEdit(args: object): EditMeasure | null {
  const texts = Object.entries(args).flatMap(([name, text]) => (TEXT_ARGUMENT.test(name) ? [text] : []));
  if (texts.length !== 2 || !texts.every((text) => typeof text === "string")) return null;
  const [before, after] = texts.map(linesOf) as [string[], string[]];
  const changed = [...missingFrom(after, before), ...missingFrom(before, after)];
  const wording = changed.filter((line) => MARKUP.test(line) || LABEL_OR_LOG.test(line) || PROSE.test(line)).length;
  return { logic: changed.length - wording, wording };
}
