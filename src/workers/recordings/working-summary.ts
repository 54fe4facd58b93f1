import type { WorkingLine } from "../../analysis";

const MOST_VALUES = 4;
const LONGEST_VALUE = 60;
/** A name, a fact or a size, and fields of it. A name from `let` is followed by its expression. */
const READING = /^(?:(?:fact|size)\([^()]*\)|[a-z_]\w*)(?:\.\w+|\[[^\]]*\])*(?=$|: )/i;

/** The values that a verdict rests on, in one line. Of a loop's items it keeps the last, which ended the loop. */
export function summarizeWorking(lines: readonly WorkingLine[]): string {
  const values = new Map<string, string>();
  let takenAt = Number.POSITIVE_INFINITY;
  for (const { depth, text, value, fact } of lines) {
    if (depth > takenAt) continue;
    const name = READING.exec(text)?.[0] ?? fact?.key;
    const isTaken = name !== undefined && value !== undefined && value !== name && value.length <= LONGEST_VALUE;
    if (isTaken) values.set(name, value);
    takenAt = isTaken ? depth : Number.POSITIVE_INFINITY;
  }
  return [...values]
    .slice(0, MOST_VALUES)
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ");
}
