import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../browser";
import { drop } from "../workbench";
import { writeConversation } from "./session-files";

const EVENTS = 100_000;
const FRAMES = 300;
const MOST_AGAINST_EMPTY = 2;

/** Runs in the page. Scrolls by some pixels in each frame, and counts the frames whose middle has no row. */
async function scroll([frames, step]: [number, number]) {
  const view = document.querySelector(".conversation-view");
  const stamps = [await new Promise(requestAnimationFrame)];
  let blank = 0;
  while (stamps.length <= frames) {
    const list = view?.querySelector("ol");
    const middle = view && view.scrollTop + view.clientHeight / 2;
    if (list && (middle < list.offsetTop || middle > list.offsetTop + list.offsetHeight)) blank++;
    view?.scrollBy(0, step);
    stamps.push(await new Promise(requestAnimationFrame));
  }
  const times = stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
  times.sort((a, b) => a - b);
  return { mean: (stamps[frames] - stamps[0]) / frames, p95: times[Math.floor(frames * 0.95)], blank };
}

const scratch = mkdtempSync(join(tmpdir(), "worldbench-"));
const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  writeConversation(join(scratch, "session.jsonl"), EVENTS);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(300_000);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const measure = async (step: number) => {
    const before = await busySeconds();
    const frames = await page.evaluate(scroll, [FRAMES, step]);
    return { ...frames, busy: (((await busySeconds()) - before) * 1000) / FRAMES };
  };
  const empty = await measure(0);
  await page.goto(server.url);
  await page.getByRole("button", { name: /^Project:/ }).waitFor();
  await drop(page, join(scratch, "session.jsonl"));
  await page.getByText("of 100,000").waitFor();
  await page.getByText(/^\d+ lanes$/).waitFor();
  await page.getByRole("button", { name: "Next finding" }).waitFor();

  const results = {
    "empty page": empty,
    "scroll, 20 px a frame": await measure(-20),
    "fling, 100 px a frame": await measure(-100),
    "drag the scrollbar": await measure(-5000),
  };
  console.log(
    `Conversation: ${EVENTS.toLocaleString("en")} events, ${await page.locator(".entry").count()} rows in the page`,
  );
  console.table(
    Object.entries(results).map(([name, { mean, p95, busy, blank }]) => ({
      case: name,
      "mean frame ms": Number(mean.toFixed(1)),
      "95th percentile ms": Number(p95.toFixed(1)),
      "main thread's processor ms": Number(busy.toFixed(1)),
      "blank frames": blank,
      "mean against empty": Number((mean / empty.mean).toFixed(2)),
    })),
  );
  if (Object.values(results).some(({ mean }) => mean > empty.mean * MOST_AGAINST_EMPTY)) {
    console.error(`A frame takes more than ${MOST_AGAINST_EMPTY} times an empty page's.`);
    process.exitCode = 1;
  }
} finally {
  await browser.close();
  server.stop();
  rmSync(scratch, { recursive: true });
}
