import { expect, test, vi } from "vitest";
import { readAll, recordingFile } from "../recordings/recordings.testkit";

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
