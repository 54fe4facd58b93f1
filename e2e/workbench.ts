import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { serve } from "./browser";
import { slowPages } from "./pace";

export { expect };
export const fixture = (path: string) => join(import.meta.dirname, "fixtures", path);
export const bundled = (...path: string[]) => join(import.meta.dirname, "../public", ...path);

/** Caching the rest of the page would take a second of every test. static.spec.ts covers it. */
const WITHOUT_ASSET_LIST = `{
  const real = fetch;
  globalThis.fetch = (url, options) => (url === "assets.json" ? Promise.resolve(Response.error()) : real(url, options));
}`;

/** Starts on a blank page. `worldbench` runs the command until the test ends. */
export const commandTest = base.extend<{ worldbench: typeof serve }>({
  context: async ({ context }, use) => {
    await slowPages(context);
    await use(context);
  },
  worldbench: async ({ browserName: _ }, use) => {
    const stops: (() => void)[] = [];
    await use(async (...args) => {
      const served = await serve(...args);
      stops.push(served.stop);
      return served;
    });
    for (const stop of stops) stop();
  },
});

/** Each test gets the built workbench, open on a first visit, and fails on any uncaught error or breach of the security policy. */
export const test = commandTest.extend<object, { server: string }>({
  server: [
    async ({ browserName: _ }, use) => {
      const { url, stop } = await serve();
      // Without the token, as on a static site. guard.spec.ts covers what it adds.
      await use(new URL("/", url).href);
      stop();
    },
    { scope: "worker" },
  ],
  context: async ({ context }, use) => {
    const breaches: string[] = [];
    await context.exposeFunction("reportBreach", (breach: string) => breaches.push(breach));
    await context.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
      reportBreach([event.violatedDirective, event.blockedURI, event.sourceFile].join(" ")))`);
    await use(context);
    expect(breaches, "breaches of the Content Security Policy").toEqual([]);
  },
  page: async ({ page, server }, use) => {
    await page.context().addInitScript(WITHOUT_ASSET_LIST);
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(server);
    await expect(page.getByRole("button", { name: /^Project:/ })).toBeVisible();
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Drags real files or folders from the disk onto the page, through the browser's own drag handling. */
export async function drop(page: Page, ...paths: string[]) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    // It is let go just after reaching another element, as by a quick hand.
    const place = type === "drop" ? { x: 600, y: 300 } : { x: 20, y: 20 };
    await devtools.send("Input.dispatchDragEvent", { type, ...place, data });
  }
}

export async function openExample(page: Page, name: string) {
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("menuitem", { name }).first().click();
  await expect(page.getByRole("button", { name: `Project: ${name}` })).toBeVisible();
}

/** Runs a command, or selects a skill or fact, from the palette. */
export async function command(page: Page, title: string) {
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("combobox", { name: "Search and commands" })).toBeFocused();
  await page.keyboard.insertText(title);
  await expect(page.locator("[cmdk-item][data-selected=true]")).toContainText(title);
  await page.keyboard.press("Enter");
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const skillNode = (page: Page, name: string) => page.locator(`[data-skill-node="${name}"]`);
export const factNode = (page: Page, key: string) => page.locator(`[data-fact-node="${key}"]`);
export const eventRows = (page: Page) => page.getByRole("list", { name: "Events" }).getByRole("listitem");

/** The text of a file from the Export menu. */
export async function exported(page: Page, name: string) {
  await button(page, "Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("menuitem", { name }).click()]);
  return readFileSync(await download.path(), "utf8");
}

export const inspector = (page: Page) => page.locator("[data-panel=inspector]");

type Workspace = "Design" | "Simulate" | "Debug" | "Learn";
const workspaceButton = (page: Page, name: Workspace) =>
  page.getByRole("navigation", { name: "Workspaces" }).getByRole("button", { name });

export const expectWorkspace = (page: Page, name: Workspace) =>
  expect(workspaceButton(page, name)).toHaveAttribute("aria-current", "page");

/** Switches workspace, and leaves the focus where it is. Wait first for whatever is being opened, as that switches too. */
export async function workspace(page: Page, name: Workspace) {
  await workspaceButton(page, name).dispatchEvent("click");
  await expectWorkspace(page, name);
}

/** Brings a panel forward from the palette, in whichever workspace has it, and even if it is empty. */
export const showPanel = (page: Page, name: string) => command(page, `Show the panel: ${name}`);

/** Leaves the focus where it is. Design has no events, so from there it goes to Simulate. */
export async function showEvents(page: Page) {
  if (await page.locator("[data-workspace=design]").count()) await workspace(page, "Simulate");
  await page.getByRole("tab", { name: "Events", exact: true }).dispatchEvent("mousedown");
}
