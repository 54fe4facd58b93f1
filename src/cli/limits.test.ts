import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../model";
import { folderWith, worldbench } from "./cli.testkit";

const TICK = '{"at":0,"type":"tick"}\n';

test.each([
  ["plan", "world.yaml", "goal: [a]\n", LIMITS.projectFileBytes, "20 MB"],
  ["audit", "log.jsonl", TICK, LIMITS.streamedRecordingBytes, "2 GB"],
  ["audit", "chat.json", '[{"role":"user","content":"hi"},', LIMITS.wholeRecordingBytes, "256 MB"],
  ["audit", "log.csv", `time,a\n${"2024-03-13 08:00,1\n".repeat(5000)}`, LIMITS.wholeRecordingBytes, "256 MB"],
  ["audit", "line.jsonl", TICK, LIMITS.lineBytes + TICK.length, "32 MB"],
])("%s refuses a %s that is one byte too large, and answers nothing", async (command, name, start, limit, words) => {
  const path = join(folderWith({ [name]: start }), name);
  // The file is sparse, so it takes no room.
  truncateSync(path, limit + 1);
  const { code, out, err } = await worldbench([command, path]);
  expect([code, out]).toEqual([2, ""]);
  expect(err).toContain(`limit of ${words}`);
});

test("a pattern of many stars finishes on a key that it nearly matches", async () => {
  const folder = folderWith({
    "world.yaml": `facts: { "${"*a".repeat(40)}*b": { type: number } }`,
    "log.jsonl": JSON.stringify({ at: 0, type: "observe", key: "a".repeat(5000) }),
  });
  const { out } = await worldbench(["state", folder, join(folder, "log.jsonl"), "--json"]);
  expect(JSON.parse(out).active_states).toEqual(["a".repeat(5000)]);
});
