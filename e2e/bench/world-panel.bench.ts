import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { launchOptions, serve } from "../browser";
import { button, drop, workspace } from "../workbench";

const FACTS = 10_000;
const FRAMES = 300;

function writeProject(parent: string, name: string, triggers: string): string {
  const folder = join(parent, name);
  mkdirSync(folder);
  const facts = `facts:\n  "sensor.*": { layer: physical, values: [low, high], half_life: 1m }\n`;
  writeFileSync(join(folder, "world.yaml"), facts + triggers);
  const lines = Array.from({ length: FACTS }, (_, at) =>
    JSON.stringify({ at, type: "observe", key: `sensor.${at}`, value: at % 3 ? "low" : "high", confidence: 0.9 }),
  );
  writeFileSync(join(folder, "log.jsonl"), lines.join("\n"));
  return folder;
}

async function frameTimes(page: Page, scrollPx = 0): Promise<{ mean: number; p95: number }> {
  const times = await page.evaluate(
    async ([frames, step]) => {
      const list = document.querySelector('[aria-label="Facts"]')?.parentElement;
      const stamps: number[] = [];
      while (stamps.length <= frames) {
        stamps.push(await new Promise(requestAnimationFrame));
        if (step > 0) list?.scrollBy(0, step);
      }
      return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
    },
    [FRAMES, scrollPx],
  );
  times.sort((a, b) => a - b);
  return { mean: times.reduce((sum, time) => sum + time) / FRAMES, p95: times[Math.floor(FRAMES * 0.95)] };
}

async function openWithClockRunning(page: Page, url: string, folder: string): Promise<void> {
  await page.goto(url);
  await page.getByRole("button", { name: /^Project:/ }).waitFor();
  await drop(page, folder);
  await button(page, "log.jsonl").first().click();
  await button(page, "Session: log.jsonl").waitFor();
  await workspace(page, "Simulate");
  await button(page, "Members of sensor.*").click();
  await page.locator('[data-fact-row="sensor.1"]').waitFor();
  await button(page, "Start the clock").click();
}

const scratch = mkdtempSync(join(tmpdir(), "worldbench-"));
const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const empty = await frameTimes(page);
  const results = { "empty page": empty };
  await openWithClockRunning(page, server.url, writeProject(scratch, "plain", ""));
  results["clock running"] = await frameTimes(page);
  results["clock running, scrolling"] = await frameTimes(page, 40);
  // A trigger on a fading fact makes the worker send the whole world again whenever it looks at that fact.
  const trigger = "triggers:\n  - { name: high, when: [sensor.0 == high], wake: llm }\n";
  await openWithClockRunning(page, server.url, writeProject(scratch, "watched", trigger));
  results["clock running, a trigger watching"] = await frameTimes(page);
  console.log(`World panel: frame time with ${FACTS.toLocaleString("en")} fading facts, over ${FRAMES} frames`);
  console.table(
    Object.entries(results).map(([name, { mean, p95 }]) => ({
      case: name,
      "mean ms": Number(mean.toFixed(1)),
      "95th percentile ms": Number(p95.toFixed(1)),
      "mean against empty": Number((mean / empty.mean).toFixed(2)),
    })),
  );
} finally {
  await browser.close();
  server.stop();
  rmSync(scratch, { recursive: true });
}
