import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { itIsAnEventLog } from "../session/event-log.testkit";
import { eventsOf } from "../session/session.testkit";
import { JsonLinesLog } from "./json-lines-log";

const folder = mkdtempSync(join(tmpdir(), "worldbench-"));
afterAll(() => rmSync(folder, { recursive: true }));
const newPath = () => join(folder, `${crypto.randomUUID()}.jsonl`);
const tick = (at) => ({ at, type: "tick" });
const line = (at) => JSON.stringify(tick(at));

function logOf(text) {
  const path = newPath();
  writeFileSync(path, text);
  return { path, log: new JsonLinesLog(path) };
}

itIsAnEventLog(async () => {
  const path = newPath();
  return () => new JsonLinesLog(path);
});

it("continues a file with a byte order mark, CRLF, a blank line and no last line end", async () => {
  const { log } = logOf(`\uFEFF${line(1)}\r\n\r\n${line(2)}`);
  expect(await log.append(2, [tick(3)])).toBe(true);
  expect(await eventsOf(log)).toEqual([1, 2, 3].map(tick));
});

it("reads up to a line that is cut short, and appends nothing to it", async () => {
  const text = `${line(1)}\n{"at":2,"ty`;
  const { log, path } = logOf(text);
  expect(await eventsOf(log)).toEqual([tick(1)]);
  await expect(log.append(1, [tick(3)])).rejects.toThrow(`${path}:2: the last line is cut short`);
  expect(readFileSync(path, "utf8")).toBe(text);
});

it("names a line that is no event", async () => {
  const { log, path } = logOf(`${line(1)}\n{"at":2}\n`);
  await expect(eventsOf(log)).rejects.toThrow(`${path}:2: `);
});

it("drops a dead writer's torn line from a log that only lock holders write", async () => {
  const { path } = logOf(`${line(1)}\n{"at":2,"ty`);
  const log = new JsonLinesLog(path, { dropsTornLine: true });
  expect(await log.append(1, [tick(3)])).toBe(true);
  expect(await eventsOf(new JsonLinesLog(path))).toEqual([1, 3].map(tick));
});

it("goes on from a known place without reading what comes before it", async () => {
  const { log, path } = logOf("");
  await log.append(0, [tick(1), tick(2)]);
  writeFileSync(path, `${"?".repeat(log.reached.offset)}${line(3)}\n`);
  const resumed = new JsonLinesLog(path, { known: log.reached });
  expect(await resumed.append(3, [tick(4)])).toBe(true);
  expect(await eventsOf(resumed, 2)).toEqual([3, 4].map(tick));
});
