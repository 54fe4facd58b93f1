import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../browser";
import { button, drop } from "../workbench";
import { WORLD, writeLog } from "./session-files";
import { meanFrameMs } from "./timeline-frames";

const EVENTS = 1_000_000;
const MOST_AGAINST_EMPTY = 2;

const scratch = mkdtempSync(join(tmpdir(), "worldbench-"));
const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const folder = join(scratch, "doors");
  mkdirSync(folder);
  writeFileSync(join(folder, "world.yaml"), WORLD);
  writeLog(join(scratch, "log.jsonl"), EVENTS);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(300_000);
  const measure = (wheel: WheelEventInit) => meanFrameMs(page, wheel);
  const empty = await measure({});
  await page.goto(server.url);
  await page.getByRole("button", { name: /^Project:/ }).waitFor();
  await drop(page, folder);
  await button(page, "Project: doors").waitFor();
  await drop(page, join(scratch, "log.jsonl"));
  await page.getByText("Event 1,000,000 of 1,000,000").waitFor();
  const opened = performance.now();
  await page.getByText("201 lanes").waitFor();
  const summedUpMs = performance.now() - opened;

  const results = { "empty page": empty, zoom: await measure({ ctrlKey: true, deltaY: -12 }) };
  for (let step = 0; step < 4; step++) await button(page, "Zoom the timeline in").click();
  results.pan = await measure({ deltaX: -15 });
  results["scroll the lanes"] = await measure({ deltaY: 10 });
  console.log(`Timeline: ${EVENTS.toLocaleString("en")} events, summed up in ${Math.round(summedUpMs)} ms`);
  console.table(
    Object.entries(results).map(([name, ms]) => ({
      case: name,
      "mean frame ms": Number(ms.toFixed(1)),
      "against empty": Number((ms / empty).toFixed(2)),
    })),
  );
  if (Math.max(...Object.values(results)) > empty * MOST_AGAINST_EMPTY) {
    console.error(`A frame takes more than ${MOST_AGAINST_EMPTY} times an empty page's.`);
    process.exitCode = 1;
  }
} finally {
  await browser.close();
  server.stop();
  rmSync(scratch, { recursive: true });
}
