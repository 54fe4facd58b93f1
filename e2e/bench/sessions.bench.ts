// WORLDBENCH_TRANSCRIPT_MB=500 imports a generated Claude Code transcript of that size instead.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CDPSession, chromium, type Page } from "@playwright/test";
import { launchOptions, serve } from "../browser";
import { drop } from "../workbench";
import { reading, WORLD, writeLog, writeTranscript } from "./session-files";

const BASELINE_EVENTS = 50_000;
const SEEKS = 100;
const library = (path: string) => readFileSync(join(import.meta.dirname, "../../node_modules", path), "utf8");

/** Keeps the page's session worker, so that it can be called as the page calls it. */
const KEEP_WORKER = `globalThis.Worker = class extends Worker {
  constructor(url, options) { super(url, options); if (options?.name === "session") globalThis.sessionWorker = this; }
}`;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Playwright has no session for a worker, so commands go through the page's. */
function ask(devtools: CDPSession, sessionId: string, method: string): Promise<Record<string, number>> {
  return new Promise((resolve, reject) => {
    devtools.on("Target.receivedMessageFromTarget", function listen({ message, sessionId: sender }) {
      const { id, result, error } = JSON.parse(message);
      if (id === undefined || sender !== sessionId) return;
      devtools.off("Target.receivedMessageFromTarget", listen);
      if (error) reject(new Error(`${method}: ${error.message}`));
      else resolve(result);
    });
    devtools
      .send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method }) })
      .catch(reject);
  });
}

/** In megabytes, of the page and every worker, array buffers included. */
async function heap(devtools: CDPSession, isCollected: boolean): Promise<number> {
  const { targetInfos } = await devtools.send("Target.getTargets");
  let bytes = 0;
  for (const { targetId } of targetInfos.filter(({ type }) => type === "page" || type === "worker")) {
    // The page ends its planner's worker whenever the project changes.
    const attached = await devtools.send("Target.attachToTarget", { targetId, flatten: false }).catch(() => undefined);
    if (!attached) continue;
    const { sessionId } = attached;
    for (const method of [...(isCollected ? ["HeapProfiler.collectGarbage"] : []), "Runtime.getHeapUsage"]) {
      const { usedSize = 0, backingStorageSize = 0 } = await ask(devtools, sessionId, method);
      bytes += usedSize + backingStorageSize;
    }
    await devtools.send("Target.detachFromTarget", { sessionId });
  }
  return bytes / 1e6;
}

/** From the drop until the session is stored, and until it is on screen. */
async function importFile(page: Page, path: string, name: string) {
  await page.evaluate(() => {
    const start = performance.now();
    globalThis.stored = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('progress[aria-label="Opening the session"]')) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-label"] });
    });
  });
  const shownMs = await timed(async () => {
    await drop(page, path);
    await page.locator(`[aria-label="Session: ${name}"]`).waitFor();
  });
  return { storedMs: await page.evaluate<number>("stored"), shownMs };
}

const seekP95 = (page: Page, events: number) =>
  page.evaluate(
    async ([length, seeks]) => {
      const { session, timeline } = globalThis.remote;
      // The timeline's summary is finished first, so that it takes no turns from the seeks and counts in the heap.
      while ((await timeline.readOn()).share < 1);
      const times: number[] = [];
      for (let seek = 1; seek <= seeks; seek++) {
        const start = performance.now();
        // Multiples of the golden ratio spread evenly and jump far.
        await session.frameAt({ position: Math.floor(((seek * 0.6180339887) % 1) * length) });
        times.push(performance.now() - start);
      }
      return times.sort((a, b) => a - b)[Math.floor(seeks * 0.95)];
    },
    [events, SEEKS],
  );

/** An edit makes the worker read and reduce the whole log again. */
const fullReplayMs = (page: Page) =>
  page.evaluate(async (world) => {
    const [before, after] = [world, `${world}# edited\n`].map((text) => new TextEncoder().encode(text));
    const start = performance.now();
    await globalThis.remote.session.change({
      changes: [{ path: "world.yaml", before, after }],
    });
    return performance.now() - start;
  }, WORLD);

/** A row for each event under the same key, already parsed, 10,000 to a transaction. */
async function rowPerEventRate(page: Page): Promise<number> {
  await page.evaluate(library("dexie/dist/dexie.js"));
  const rows = Array.from({ length: BASELINE_EVENTS }, (_, seq) => ({ sessionId: "s", seq, ...reading(seq) }));
  return page.evaluate(async (json) => {
    const events = JSON.parse(json);
    const database = new globalThis.Dexie("baseline");
    database.version(1).stores({ events: "[sessionId+seq]" });
    await database.open();
    const start = performance.now();
    for (let from = 0; from < events.length; from += 10_000)
      await database.events.bulkAdd(events.slice(from, from + 10_000));
    return (events.length / (performance.now() - start)) * 1000;
  }, JSON.stringify(rows));
}

async function benchLog(page: Page, devtools: CDPSession, scratch: string) {
  mkdirSync(join(scratch, "doors"));
  writeFileSync(join(scratch, "doors/world.yaml"), WORLD);
  writeLog(join(scratch, "small.jsonl"), 100_000);
  writeLog(join(scratch, "large.jsonl"), 1_000_000);
  await drop(page, join(scratch, "doors"));
  await page.getByRole("button", { name: "Project: doors" }).waitFor();
  await importFile(page, join(scratch, "small.jsonl"), "small.jsonl");
  const smallSeek = await seekP95(page, 100_000);
  const { storedMs, shownMs } = await importFile(page, join(scratch, "large.jsonl"), "large.jsonl");
  const seek = await seekP95(page, 1_000_000);
  const megabytes = await heap(devtools, true);
  const replay = await fullReplayMs(page);
  const [rate, baseline] = [1e9 / storedMs, await rowPerEventRate(page)];
  console.log(`A million events: stored in ${storedMs.toFixed(0)} ms, on screen in ${shownMs.toFixed(0)} ms`);
  const rows = [
    ["events a second, against a row for each", rate, baseline, rate / baseline, "at least", 10],
    ["full replay ms, against seek p95", replay, seek, replay / seek, "at least", 30],
    ["seek p95 ms, against 100,000 events", seek, smallSeek, seek / smallSeek, "at most", 2],
    ["heap MB, against the limit", megabytes, 300, megabytes / 300, "at most", 1],
  ] as const;
  console.table(
    rows.map(([measure, value, against, ratio, bound, limit]) => ({
      measure,
      value: Number(value.toFixed(1)),
      against: Number(against.toFixed(1)),
      ratio: Number(ratio.toFixed(2)),
      target: `${bound} ${limit}`,
      met: bound === "at least" ? ratio >= limit : ratio <= limit,
    })),
  );
}

async function benchTranscript(page: Page, devtools: CDPSession, scratch: string, megabytes: number) {
  writeTranscript(join(scratch, "run.jsonl"), megabytes);
  let [peak, isDone] = [0, false];
  const importing = importFile(page, join(scratch, "run.jsonl"), "run.jsonl").finally(() => (isDone = true));
  while (!isDone) {
    // A worker that ends while it is being asked never answers.
    peak = Math.max(peak, await Promise.race([heap(devtools, false).catch(() => 0), importing.then(() => 0)]));
    await page.waitForTimeout(500);
  }
  const { storedMs, shownMs } = await importing;
  const events = await page.evaluate<number>("globalThis.remote.session.frameAt({}).then(({ end }) => end.position)");
  console.log(`A Claude Code transcript of ${megabytes} MB, with ${events.toLocaleString("en")} events`);
  console.table({
    "stored, s": Number((storedMs / 1000).toFixed(1)),
    "on screen, s": Number((shownMs / 1000).toFixed(1)),
    "highest heap seen, MB": Math.round(peak),
    "heap once open, MB": Math.round(await heap(devtools, true)),
    "seek p95, ms": Number((await seekP95(page, events)).toFixed(1)),
  });
}

const scratch = mkdtempSync(join(tmpdir(), "worldbench-"));
const server = await serve();
// Without a profile on disk, IndexedDB would be held in memory.
const context = await chromium.launchPersistentContext(join(scratch, "profile"), launchOptions);
try {
  const [page] = context.pages();
  page.setDefaultTimeout(600_000);
  await page.addInitScript(KEEP_WORKER);
  await page.goto(server.url);
  await page.getByRole("button", { name: /^Project:/ }).waitFor();
  await page.evaluate(library("comlink/dist/umd/comlink.js"));
  // Held in a global, because Comlink shuts the worker's side once its proxies have been collected.
  await page.evaluate("globalThis.remote = Comlink.wrap(sessionWorker); undefined");
  const devtools = await context.newCDPSession(page);
  const megabytes = Number(process.env.WORLDBENCH_TRANSCRIPT_MB);
  await (megabytes > 0 ? benchTranscript(page, devtools, scratch, megabytes) : benchLog(page, devtools, scratch));
} finally {
  await context.close();
  server.stop();
  rmSync(scratch, { recursive: true });
}
