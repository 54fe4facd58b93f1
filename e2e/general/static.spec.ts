import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { COMMAND, serve } from "../browser";
import { button, drop, expect, fixture, openExample, showPanel, skillNode, test as workbench } from "../workbench";

const WEB = join(COMMAND, "../../web");
const BASE = "/tools/worldbench/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const MOST_BYTES = 700_000;
/** For a wait until every file of the build has been fetched, one at a time. */
const WHOLE_BUILD = { timeout: 60_000 };

/** A plain host with the build under a sub-path. It lets the browser cache nothing, so only a service worker can. */
async function host() {
  const site = { assets: "assets/", served: new Map<string, Buffer>(), withheld: /^$/ };
  const server = createServer(({ url = "" }, response) => {
    const path = url.slice(BASE.length) || "index.html";
    const file = join(WEB, path.replace(site.assets, "assets/"));
    const isGone = path.startsWith("assets/") && site.assets !== "assets/";
    response.setHeader("Cache-Control", "no-store");
    if (!url.startsWith(BASE) || isGone || site.withheld.test(path) || !existsSync(file)) {
      return response.writeHead(404).end();
    }
    site.served.set(path, readFileSync(file));
    response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
    if (path !== "index.html" && path !== "sw.js") return response.end(site.served.get(path));
    const text = readFileSync(file, "utf8");
    response.end(text.replaceAll("assets/", site.assets).replaceAll('revision:"', `revision:"${site.assets}`));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(site, {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    /** As with a new release: every script has another name, and the old ones are gone. */
    release: () => Object.assign(site, { assets: "newer/" }),
    stop: () => server.close().closeAllConnections(),
  });
}

const test = workbench.extend({
  site: async ({ browserName: _ }, use) => {
    const site = await host();
    await use(site);
    site.stop();
  },
  page: async ({ context }, use) => {
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    await use(await context.newPage());
    expect(errors).toEqual([]);
  },
});

async function expectFirstScreen(page: Page) {
  await expect(skillNode(page, "read-resume")).toHaveAttribute("data-status", "next");
  await expect(page.locator("[data-panel=timeline] canvas").first()).toBeVisible();
}

test("a first visit stays within its budget, and a part that cannot be fetched says so", async ({ page, site }) => {
  // Without this list nothing is fetched in the background. It is asked for once the first advice is in.
  site.withheld = /assets\.json/;
  await page.coverage.startJSCoverage({ resetOnNavigation: false });
  const settled = page.waitForResponse(/assets\.json/);
  await page.goto(site.url);
  await expectFirstScreen(page);
  await settled;
  const all = [...site.served.keys()].filter((path) => path.endsWith(".js"));
  const runByPage = (await page.coverage.stopJSCoverage()).map(({ url }) => url);
  const own = all.filter((path) => runByPage.includes(site.url + path));
  const weigh = (paths: string[]) => paths.reduce((sum, path) => sum + gzipSync(site.served.get(path)).length, 0);
  console.log(`First load, gzipped: ${weigh(own)} bytes for the page, ${weigh(all)} with its workers`);
  expect(all.filter((path) => path.includes(".worker"))).toHaveLength(2);
  expect(own.filter((path) => /\/(index|Timeline)-/.test(path))).toHaveLength(2);
  expect(weigh(all)).toBeLessThanOrEqual(MOST_BYTES);

  site.stop();
  await button(page, "Export").click();
  await page.getByRole("menuitem", { name: "Share as a link" }).click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await button(page, "Step").click();
  await expect(skillNode(page, "read-resume")).toHaveAttribute("data-status", "done");
});

test("the static site works offline, and an update waits for its open tab", async ({ page, context, site }) => {
  test.slow();
  const entry = (tab: Page) => tab.locator("script[src]").getAttribute("src");
  await page.goto(site.url);
  await expectFirstScreen(page);
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), WHOLE_BUILD)
    .toBe("activated");
  await button(page, "Step").click();
  await expect(skillNode(page, "read-resume")).toHaveAttribute("data-status", "done");
  const address = page.url();

  site.release();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state), WHOLE_BUILD)
    .toBe("installed");
  site.stop();

  // The open tab has loaded none of these: an example, ELK, the tokenizer, a reader of folders, a lesson.
  await openExample(page, "Home robot");
  await expect(page.getByRole("application", { name: "Canvas" })).toHaveAttribute("aria-busy", "false");
  await showPanel(page, "Context");
  await expect(page.locator("[data-panel=context]")).toContainText(/\d tokens/);
  await drop(page, fixture("garden"));
  await expect(skillNode(page, "test-soil")).toBeVisible();
  await page.goto(`${site.url}#lesson=the-loop`);
  await expect(page.locator(".lesson-column").getByRole("heading").first()).toBeVisible();
  await expect(page.getByText(/could not|failed/i)).toHaveCount(0);
  expect(await entry(page)).toContain("assets/");

  await page.close();
  await expect(async () => {
    const tab = await context.newPage();
    try {
      await tab.goto(address);
      expect(await entry(tab)).toContain("newer/");
      await expect(skillNode(tab, "read-resume")).toHaveAttribute("data-status", "done");
    } finally {
      await tab.close();
    }
  }).toPass();
});

test("the static page refuses inline script", async ({ browser, site }) => {
  // A context of its own, since the shared one fails a test on any breach.
  const page = await browser.newPage();
  await page.goto(site.url);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(/Content Security Policy/);
  await page.close();
});

test("a page from the command has no service worker, and outlives the command", async ({ page }) => {
  // While any request is routed, as at a slow pace, the browser has no cache.
  await page.context().unrouteAll();
  const { url, stop } = await serve();
  try {
    const last = JSON.parse(readFileSync(join(WEB, "assets.json"), "utf8")).at(-1);
    const warmed = page.waitForEvent("requestfinished", {
      predicate: (request) => request.resourceType() === "fetch" && request.url().endsWith(last),
      ...WHOLE_BUILD,
    });
    await page.goto(url);
    await warmed;
  } finally {
    stop();
  }
  await drop(page, fixture("garden"));
  await expect(skillNode(page, "test-soil")).toBeVisible();
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});
