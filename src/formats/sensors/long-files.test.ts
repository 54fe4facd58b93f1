import fc from "fast-check";
import { expect, test } from "vitest";
import { readNumber } from "./numbers";
import { lines, readSensors } from "./sensors.testkit";
import { readCalendarTime } from "./times";

const rowsOf = (count: number, row: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => row(index));

test("a date far down the file settles the order of all those above it", async () => {
  const rows = rowsOf(5000, (index) => `03/04/2025 08:00:00.${index},${index}`);
  const { story, notes } = await readSensors(lines("time,a", ...rows, "03/13/2025 08:00,-1", "never,0"));
  expect([story[0], story.at(-1), story.length]).toEqual(["2025-03-04T08:00 a=0", "2025-03-13T08:00 a=-1", 5001]);
  expect(notes["bad-time"]).toContain(": 1 (line 5003");
});

test.each(["dry", "湿"])("quoted line ends and %s are read alike in every block, in any order", async (word) => {
  const noteOf = (index: number) => (index % 7 === 0 ? `${word}\n${index}\nend` : `${word}${index}`);
  const rows = rowsOf(4000, (index) => `${1_700_000_000 + index},${index},"${noteOf(index)}"`);
  const expected = rowsOf(4000, (index) => [index, noteOf(index)]).flat();
  for (const order of [rows, [...rows.slice(2000), ...rows.slice(0, 2000)], rows.toReversed()]) {
    const { events } = await readSensors(lines("time,level,note", ...order), { nameColumns: [], valueColumn: null });
    expect(events.map(({ value }) => value)).toEqual(expected);
  }
});

test("a plain number is the one that JavaScript reads", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^-?\d{1,14}(\.\d{1,18})?$/), (cell) => readNumber(cell)?.point === Number(cell)),
    { seed: 1, numRuns: 2000 },
  );
});

test("an ISO time is the same as in any other spelling, valid or not", () => {
  const upTo = (max: number) => fc.nat(max).map((number) => String(number).padStart(2, "0"));
  const ends = fc.constantFrom("", "Z", ".5", ".120", ".123456Z", "+05:30", "-00:00", ".999-14:00", "+15:00");
  const years = fc.constantFrom("0999", "1900", "2024", "2025");
  fc.assert(
    fc.property(years, upTo(13), upTo(32), upTo(24), upTo(61), ends, (year, month, day, hour, second, end) => {
      const clock = `${hour}:00:${second}${end}`;
      const read = (mark: string) => readCalendarTime(`${[year, month, day].join(mark)}T${clock}`, "ymd");
      expect(read("-")).toEqual(read("/"));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
