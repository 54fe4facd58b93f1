// Files near the limits, for large-files.bench.ts. `scale` is 1 for the full size.
import { closeSync, openSync, writeSync } from "node:fs";

const MB = 1_000_000;
const START = Date.UTC(2026, 0, 1);

/** Writes parts until the file would pass `bytes`, or until there are `count` of them. */
function writeParts(
  path: string,
  head: string,
  part: (index: number) => string,
  bytes: number,
  count = Infinity,
): void {
  const file = openSync(path, "w");
  let [held, size] = [head, head.length];
  for (let index = 0; index < count; index++) {
    const text = part(index);
    size += text.length;
    if (size > bytes) break;
    held += text;
    if (held.length < MB) continue;
    writeSync(file, held);
    held = "";
  }
  writeSync(file, held);
  closeSync(file);
}

const factKey = (index: number): string => `room${index % 997}.sensor${index}`;

/** 19,000 skills, and as many facts as fill 20 MB. */
export function writeWorld(path: string, scale: number): void {
  const skills = Array.from(
    { length: 19_000 * scale },
    (_, index) => `  - name: step-${index}
    description: Takes step ${index} of the round, once the door is open.
    preconditions: [${factKey(index)} == open, ${index === 0 ? "started" : `done.step${index >> 1}`}]
    postconditions:
      - done.step${index + 1}
    cost: low
`,
  );
  const head = `version: 1\ninitial: [started, done.step0]\nskills:\n${skills.join("")}facts:\n`;
  const fact = (index: number): string =>
    `  ${factKey(index)}: { layer: physical, values: [open, closed], valid_for: 30s }\n`;
  writeParts(path, head, fact, 20 * MB * scale);
}

/** One report for each of a million keys. */
export function writeKeys(path: string, scale: number): void {
  const report = (index: number): string =>
    `${JSON.stringify({ at: index, type: "observe", key: factKey(index), value: index % 50 })}\n`;
  writeParts(path, "", report, Infinity, 1_000_000 * scale);
}

const timeOf = (second: number): string => new Date(START + second * 1000).toISOString();

/** 200 MB with a row for each reading. */
export function writeLongTable(path: string, scale: number): void {
  const row = (index: number): string => `${timeOf(index)},sensor_${index % 200},${(index % 400) / 10}\n`;
  writeParts(path, "time,sensor,value\n", row, 200 * MB * scale);
}

/** 200 MB with a column for each of 50 sensors, which is over the limit of readings. */
export function writeWideTable(path: string, scale: number): void {
  const columns = Array.from({ length: 50 }, (_, column) => column);
  const row = (index: number): string => `${timeOf(index)},${columns.map((column) => ((index + column) % 400) / 10)}\n`;
  writeParts(path, `time,${columns.map((column) => `sensor_${column}`)}\n`, row, 200 * MB * scale);
}
