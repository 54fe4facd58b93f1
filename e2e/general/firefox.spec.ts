import { readFileSync } from "node:fs";
import { launch } from "puppeteer-core";
import { findFirefox } from "../../.scripts/browsers.mjs";
import { bundled, expect, fixture, test } from "../workbench";

const TRANSCRIPT = bundled("examples/coding-agent/a-late-edit.jsonl");
const executablePath = findFirefox();

test.skip(!executablePath && !process.env.CI, "Firefox is not on PATH. Install it to run this test.");

// Playwright needs its own patched Firefox. Puppeteer drives an ordinary one, over WebDriver BiDi.
test("in Firefox, an example reaches its goal, exports, scrubs back and survives a reload, and files and folders open", async ({
  server,
}, info) => {
  const browser = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": info.outputPath() },
  });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const shows = (text: string) => expect.poll(() => page.evaluate(() => document.body.textContent)).toContain(text);
    const click = (selector: string) => page.locator(selector).click();
    async function command(title: string) {
      await click('[aria-label="Search and commands"]');
      await click("[cmdk-input]");
      await page.keyboard.type(title);
      await click(`[cmdk-item][data-selected=true][data-value*="${title}"]`);
    }
    async function open(path: string) {
      const [chooser] = await Promise.all([page.waitForFileChooser(), command("Open files")]);
      await chooser.accept([path]);
    }

    await page.goto(server);
    await shows("Next: read-resume");
    await click("[data-control=step]");
    await page.waitForSelector('[data-skill-node="read-resume"][data-status=done]');
    await click("[data-control=run]");
    await shows("Goal reached");
    await command("world-state");
    await expect(() => {
      const state = JSON.parse(readFileSync(info.outputPath("world-state.json"), "utf8"));
      expect(state.active_states).toContain(state.goal);
    }).toPass({ timeout: 20_000 });

    const address = () => page.evaluate(() => location.hash);
    const atTheEnd = await address();
    await click('[aria-label="Go to the start"]');
    await shows("In the past");
    await expect.poll(address).not.toBe(atTheEnd);
    await page.reload();
    await shows("In the past");
    await click('[aria-label="Go to the end"]');
    await shows("Goal reached");

    await open(TRANSCRIPT);
    await shows("push at");
    await open(fixture("commute/world.yaml"));
    await page.waitForSelector('[data-skill-node="ride-bus"]');

    // BiDi cannot choose a folder, so the folder input gets its files, and the paths that Firefox would give them.
    await page.evaluate(() => {
      let count = 0;
      Object.defineProperty(File.prototype, "webkitRelativePath", {
        get() {
          return `garden/${count++}/${this.name}`;
        },
      });
    });
    const [chooser] = await Promise.all([page.waitForFileChooser(), command("Open a folder")]);
    await chooser.accept(["test-soil", "plant-beds"].map((skill) => fixture(`garden/${skill}/SKILL.md`)));
    await shows("Opened a copy of garden");
    await page.waitForSelector('[data-skill-node="plant-beds"]');

    // Nor can it drag from outside the page, so the page makes the drop, of a file from the disk.
    const carrier = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
    await carrier.uploadFile(fixture("garden/start.world-state.json"));
    const drag = (type: string) =>
      carrier.evaluate(({ files }, type) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(files[0]);
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      }, type);
    await drag("dragover");
    await shows("Drop to open");
    await drag("drop");
    await page.waitForSelector('[aria-label="Session: start.world-state.json"]');
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
