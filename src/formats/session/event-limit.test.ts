import { expect, test, vi } from "vitest";
import { readAll, recordingFile } from "../recordings/recordings.testkit";
import { readSensors } from "../sensors/sensors.testkit";
import { readRecording } from "./session";

// Ten million events would take too long to read here.
vi.mock("../../model/limits", async (original) => {
  const limits = await original<typeof import("../../model/limits")>();
  return { ...limits, LIMITS: { ...limits.LIMITS, sessionEvents: 1000 } };
});

const REFUSAL = "the session has more than the limit of 1,000 events";
const ticks = (count) => '{"at":0,"type":"tick"}\n'.repeat(count);

test("a session may reach the limit of events, and is refused past it", async () => {
  expect((await readAll(ticks(1000))).events).toHaveLength(1000);
  expect((await readAll(ticks(1000).replaceAll("\n", "\r\n\r\n"))).events).toHaveLength(1000);
  const piped = { ...recordingFile(ticks(1001)), size: 0 };
  expect((await readAll([piped])).refusal).toBe(REFUSAL);
});

test.each([23, 100])("a file with too many is refused before any is read, in chunks of %i bytes", async (size) => {
  const { events, refusal } = await readAll([recordingFile(ticks(1001), "log", size)]);
  expect([events, refusal]).toEqual([[], REFUSAL]);
});

test("a long log gives its first events before all of it has been counted", async () => {
  const line = new TextEncoder().encode(`{"at":0,"type":"tick"}${" ".repeat(100_000)}\n`);
  let readCount = 0;
  async function* chunks() {
    for (let count = 0; count < 900; count++, readCount++) yield line;
  }
  for await (const { events } of readRecording([{ path: "log", size: 900 * line.length, chunks }]))
    if (events.length > 0) break;
  expect(readCount).toBeLessThan(300);
});

const table = (header, rows, row) =>
  `${header}\n${Array.from({ length: rows }, (_, index) => `${1_700_000_000 + index},${row}\n`).join("")}`;

test("a table may reach the limit with its readings, and is refused past it before any is read", async () => {
  const full = table("time,a,b,c,d", 250, "1,on,n/a,dry");
  expect((await readSensors(full)).events).toHaveLength(1000);
  const { events, refusal } = await readSensors(`${full}1700009999,1,,,\n${"1700009999,,,,\n".repeat(9)}`);
  expect(events).toEqual([]);
  expect(refusal).toContain("by line 252 the session has more than the limit of 1,000 events");
});

test("cells that give no event do not count towards the limit", async () => {
  const full = table("time,a,b", 500, "1 W,2");
  for (const extra of ["never,1,2", "5,1,2", "1700009999,broken,", "1700009999,1 kW,", "1700009999,1,2,3"])
    expect((await readSensors(`${full}${extra}\n`)).events).toHaveLength(1000);
  const series = [{ sensor: "", column: 1, key: "a", type: "number", isUsed: true }];
  expect((await readSensors(table("time,a,b", 1000, "1,2"), { series })).events).toHaveLength(1000);
});
