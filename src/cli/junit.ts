/** One test. `problem` is an `error` when it could not be run at all. */
export interface TestCase {
  name: string;
  file: string;
  seconds: number;
  problem?: { kind: "failure" | "error" | "skipped"; message: string; text: string };
  /** What it has to say although it did not fail. */
  output?: string;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;" };
/** XML 1.0 cannot hold most of these, even as references. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

const escaped = (text: string): string =>
  text.replace(/[&<>"\n]/g, (character) => ENTITIES[character] as string).replace(UNWRITABLE, "\uFFFD");

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join("");

function caseLines({ name, file, seconds, problem, output }: TestCase, classname: string): string[] {
  const opening = `    <testcase${attributes({ name, classname, file, time: seconds.toFixed(3) })}`;
  const inside = [
    problem &&
      `      <${problem.kind}${attributes({ message: problem.message })}>${escaped(problem.text)}</${problem.kind}>`,
    output && `      <system-out>${escaped(output)}</system-out>`,
  ].flatMap((line) => line || []);
  return inside.length === 0 ? [`${opening}/>`] : [`${opening}>`, ...inside, "    </testcase>"];
}

export function writeJunit(name: string, cases: readonly TestCase[]): string {
  const countOf = (kind: string): number => cases.filter(({ problem }) => problem?.kind === kind).length;
  const time = cases.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  const totals = attributes({
    name,
    tests: cases.length,
    failures: countOf("failure"),
    errors: countOf("error"),
    time,
  });
  const lines = cases.flatMap((each) => caseLines(each, name));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${totals}>`,
    `  <testsuite${totals}>`,
    ...lines,
    "  </testsuite>",
    "</testsuites>",
    "",
  ].join("\n");
}
