import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { launchOptions, serve } from "../browser";
import { writeLargeProject } from "../large-project";
import { button, drop, skillNode, workspace } from "../workbench";

const FRAMES = 300;
const EVENTS = 30;
const MARK = 2;

const emptyFrames = (page: Page): Promise<number[]> =>
  page.evaluate(async (frames) => {
    const stamps: number[] = [];
    while (stamps.length <= frames) stamps.push(await new Promise(requestAnimationFrame));
    return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
  }, FRAMES);

/** Drags the canvas `reach` pixels to the left and back, by one mouse move a frame. */
async function panFrames(page: Page, reach: number): Promise<number[]> {
  const { times, views } = await page.evaluate(
    async ([frames, far]) => {
      const pane = document.querySelector(".react-flow__pane") as HTMLElement;
      const viewport = document.querySelector(".react-flow__viewport") as HTMLElement;
      const mouse = { bubbles: true, view: window, buttons: 1, clientX: 600, clientY: 300 };
      const [stamps, seen] = [[] as number[], new Set<string>()];
      pane.dispatchEvent(new MouseEvent("mousedown", mouse));
      for (let frame = 0; frame <= frames; frame++) {
        stamps.push(await new Promise(requestAnimationFrame));
        seen.add(viewport.style.transform);
        const clientX = mouse.clientX - far * (1 - Math.abs(1 - (2 * frame) / frames));
        pane.dispatchEvent(new MouseEvent("mousemove", { ...mouse, clientX }));
      }
      pane.dispatchEvent(new MouseEvent("mouseup", mouse));
      return { times: stamps.slice(1).map((stamp, index) => stamp - stamps[index]), views: seen.size };
    },
    [FRAMES, reach],
  );
  if (views < FRAMES / 3) throw new Error("The view did not follow the mouse.");
  return times;
}

/** Switches a fact that skills in view need. Gives each event's longest frame, up to five frames after the graph changed. */
const eventFrames = (page: Page): Promise<number[]> =>
  page.evaluate(async (events) => {
    const toggle = document.querySelector('[data-fact-row="made.1"] [role=switch]') as HTMLElement;
    const overview = document.querySelector<HTMLCanvasElement>(".graph-overview");
    const longest: number[] = [];
    while (longest.length < events) {
      const [wasOn, pictures] = [toggle.ariaChecked, new Set<string | undefined>()];
      pictures.add(overview?.toDataURL() ?? document.querySelector(".react-flow__nodes")?.innerHTML);
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const stamps = [await new Promise<number>(requestAnimationFrame)];
      toggle.click();
      for (let after = 0; after < 6; after += Number(toggle.ariaChecked !== wasOn)) {
        stamps.push(await new Promise(requestAnimationFrame));
      }
      pictures.add(overview?.toDataURL() ?? document.querySelector(".react-flow__nodes")?.innerHTML);
      if (pictures.size < 2) throw new Error("The graph did not show the event.");
      longest.push(Math.max(...stamps.slice(1).map((stamp, index) => stamp - stamps[index])));
    }
    return longest;
  }, EVENTS);

async function secondsToOpen(page: Page, url: string, folder: string): Promise<string> {
  await page.goto(url);
  await page.getByRole("button", { name: /^Project:/ }).waitFor();
  const start = performance.now();
  await drop(page, folder);

  await page.locator(".graph-overview").waitFor({ timeout: 120_000 });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  await workspace(page, "Simulate");
  await page.locator("[data-workspace=simulate] .graph-overview").waitFor();
  return seconds;
}

async function zoomInOn(page: Page, skill: string): Promise<void> {
  await button(page, "Find a node").click();
  await page.getByRole("dialog").getByRole("combobox").fill(skill);
  await page.keyboard.press("Enter");
  await skillNode(page, skill).waitFor();
  await page.keyboard.press("Escape");
}

const meanOf = (times: number[]): number => times.reduce((sum, time) => sum + time) / times.length;

const scratch = mkdtempSync(join(tmpdir(), "worldbench-"));
const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const viewport = { width: 1280, height: 720 };
  const page = await browser.newPage({ viewport });
  const empty = await emptyFrames(page);
  const results: Record<string, number[]> = { "empty page": empty };
  const opening = await secondsToOpen(page, server.url, writeLargeProject(scratch, 1000));
  results["pan, whole graph"] = await panFrames(page, 400);
  results["event, whole graph"] = await eventFrames(page);
  await zoomInOn(page, "step-26");
  results["pan, zoomed in"] = await panFrames(page, 2400);
  results["event, zoomed in"] = await eventFrames(page);
  for (let step = 0; step < 3; step++) await button(page, "Zoom out").click();
  results["pan, half way out"] = await panFrames(page, 2400);
  results["event, half way out"] = await eventFrames(page);
  await page.close();

  console.log(`Graph of 1,000 skills and 1,000 facts, opened and laid out in ${opening} s`);
  console.log(`A pan is ${FRAMES} frames. An event counts as its longest frame, over ${EVENTS} events.`);
  console.table(
    Object.entries(results).map(([name, times]) => ({
      case: name,
      "mean ms": Number(meanOf(times).toFixed(1)),
      "95th percentile ms": Number(times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)].toFixed(1)),
      "mean against empty": Number((meanOf(times) / meanOf(empty)).toFixed(2)),
      [`at most ${MARK}`]: meanOf(times) <= MARK * meanOf(empty) ? "yes" : "NO",
    })),
  );

  const large = await browser.newPage({ viewport });
  const seconds = await secondsToOpen(large, server.url, writeLargeProject(scratch, 10_000));
  await zoomInOn(large, "step-9000");
  const pan = meanOf(await panFrames(large, 2400)) / meanOf(empty);
  console.log(`10,000 skills open in ${seconds} s. Zoomed in, a pan frame takes ${pan.toFixed(2)} times an empty one.`);
} finally {
  await browser.close();
  server.stop();
  rmSync(scratch, { recursive: true });
}
