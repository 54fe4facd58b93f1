import * as fs from "node:fs";
import { dirname } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { expectAccessible } from "../accessible";
import { launchOptions, serve } from "../browser";
import { editor, openFile, putCursorAfter } from "../editing";
import {
  button,
  command,
  drop,
  eventRows,
  expect,
  exported,
  fixture,
  showEvents,
  showPanel,
  skillNode,
  test,
  workspace,
} from "../workbench";

const BOIL = "---\nname: boil\npostconditions: [water.hot]\n---\nWait.\n";
const BREW = "---\nname: brew\npreconditions: [water.hot]\npostconditions: [tea.ready]\n---\nSteep.\n";

function saved(name: string, content: string | Uint8Array) {
  const path = test.info().outputPath(name);
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
  return path;
}

/** Long enough to be written in more than one transaction. */
const longLog = () =>
  saved(
    "long.jsonl",
    `${JSON.stringify({ at: 1, type: "message", role: "user", text: "a".repeat(1e5) })}\n`.repeat(60),
  );

/** Another worker may end while it is asked for its name. */
const storeWorker = (page: Page) =>
  Promise.any(
    page.workers().map(async (worker) => ((await worker.evaluate("name")) === "session" ? worker : Promise.reject())),
  );
const alert = (page: Page, text: string) => page.getByRole("alert").filter({ hasText: text });

async function choose(page: Page, menu: "Project" | "Session", item: string) {
  await page.getByRole("button", { name: new RegExp(`^${menu}:`) }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function step(page: Page, skill: string) {
  await expect(skillNode(page, skill)).toHaveAttribute("data-status", "next");
  await button(page, "Step").click();
  await expect(skillNode(page, skill)).toHaveAttribute("data-status", "done");
}

async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return saved(download.suggestedFilename(), fs.readFileSync(await download.path()));
}

/** A browser of the test's own, whose profile outlives it. */
async function launch(url: string) {
  const context = await chromium.launchPersistentContext(test.info().outputPath("profile"), {
    ...launchOptions,
    channel: "chromium",
  });
  const [page] = context.pages();
  await page.goto(url);
  await expect(page.getByRole("button", { name: /^Project:/ })).toBeVisible();
  return page;
}

/** Gives a function that kills the page's whole browser at once, with no chance to write anything. */
async function killerOf(page: Page) {
  const devtools = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  return async () => {
    const closed = page.context().waitForEvent("close");
    // Playwright gives the browser a process group of its own.
    process.kill(-processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
    await closed;
  };
}

/** Kills the browser while the transaction of the next such write is open, with that write done. */
async function killDuring(page: Page, store: string, method: "put" | "delete", act: () => Promise<unknown>) {
  const worker = await storeWorker(page);
  await worker.evaluate(
    ([store, method]) => {
      const write = IDBObjectStore.prototype[method];
      self.isHeld = new Promise((resolve) => {
        IDBObjectStore.prototype[method] = function (...given) {
          const request = write.apply(this, given);
          // A transaction cannot commit while it has a request pending.
          const hold = () => this.count().addEventListener("success", () => resolve(hold()));
          if (this.name === store) hold();
          return request;
        };
      });
    },
    [store, method],
  );
  const kill = await killerOf(page);
  await act();
  await worker.evaluate(() => self.isHeld);
  // An import has a progress bar instead, and nothing of it is on screen yet.
  if (store !== "pieces") await expect(button(page, "Saved")).toBeHidden();
  await kill();
}

test("a browser killed during steady typing keeps all that it showed as saved, and all but the last moments", async () => {
  // It starts three browsers.
  test.slow();
  const folder = dirname(saved("tea/SKILL.md", BOIL));
  const server = await serve(folder);
  let page = await launch(server.url);
  try {
    await openFile(page, "SKILL.md");
    await putCursorAfter(page, "Wait.");
    const kill = await killerOf(page);
    const shown = () =>
      page.evaluate(() => ({
        mark: document.querySelector(".save-mark").textContent,
        typed: /Wait\.(x*)/.exec(document.querySelector(".cm-content").textContent)[1].length,
      }));
    const claims: number[] = [];
    const keys = 80;
    // Never a pause of 0.4 s, where the machine allows.
    for (let key = 0; key < keys; key++) {
      await page.keyboard.press("x", { delay: 60 });
      const { mark, typed } = await shown();
      // The disk has none of it.
      expect(mark).not.toBe("Saved");
      if (mark !== "Saving") claims.push(typed);
    }
    await kill();
    page = await launch(server.url);
    await openFile(page, "SKILL.md");
    const { typed: kept } = await shown();
    expect(kept).toBeGreaterThanOrEqual(Math.max(0, ...claims));
    // A second holds at most 17 keys. Counting keys, not time, lets a busy machine be slow at both.
    expect(kept).toBeGreaterThanOrEqual(keys - 20);

    // Killed the moment the mark counts the change, it has every key.
    await putCursorAfter(page, "Wait.");
    const killAgain = await killerOf(page);
    await page.keyboard.type("xxxxx");
    await expect(button(page, "1 unsaved change")).toBeVisible();
    await killAgain();
    page = await launch(server.url);
    await openFile(page, "SKILL.md");
    expect((await shown()).typed).toBe(kept + 5);
  } finally {
    await page.context().close();
    server.stop();
  }
});

test("a browser killed in an append, an import, an edit and a save keeps all that it showed as saved", async () => {
  test.slow();
  const [boil, brew] = [saved("tea/boil/SKILL.md", BOIL), saved("tea/brew/SKILL.md", BREW)];
  const folder = dirname(saved("tea/world.yaml", "goal: [tea.ready]\n"));
  let server = await serve(folder);
  let page = await launch(server.url);
  const restart = async () => {
    await server.stop();
    server = await serve(folder, "--port", new URL(server.url).port);
    page = await launch(server.url);
  };
  const type = async (path: string, line: string, text: string) => {
    await openFile(page, path);
    await putCursorAfter(page, line);
    await page.keyboard.insertText(text);
  };
  try {
    await workspace(page, "Simulate");
    await step(page, "boil");
    await expect(button(page, "Saved")).toBeVisible();
    const log = await exported(page, "events.jsonl");
    // The events have been written by then, and the session's length has not been committed.
    await killDuring(page, "sessions", "put", () => button(page, "Step").click());
    await restart();
    expect(await exported(page, "events.jsonl")).toBe(log);

    await killDuring(page, "pieces", "put", () => drop(page, longLog()));
    await restart();
    await page.getByRole("button", { name: /^Session:/ }).click();
    await expect(page.getByRole("menuitem", { name: /Session 1|long/ })).toHaveText([/Session 1/]);
    await page.keyboard.press("Escape");

    await type("boil/SKILL.md", "Wait.", " Listen.");
    await expect(button(page, "1 unsaved change")).toBeVisible();
    await type("brew/SKILL.md", "Steep.", " Stir.");
    await expect(button(page, "2 unsaved changes")).toBeVisible();
    await killDuring(page, "drafts", "put", () => page.keyboard.insertText(" Never shown as kept."));
    await restart();
    await expect(button(page, "2 unsaved changes")).toBeVisible();

    // The first file is on the disk by then, and the browser has not noted it.
    await killDuring(page, "drafts", "delete", () => button(page, "Save").click());
    const onDisk = () => [boil, brew].map((path) => fs.readFileSync(path, "utf8"));
    expect(onDisk()).toEqual([BOIL.replace("Wait.", "Wait. Listen."), BREW]);
    await restart();
    await expect(button(page, "1 unsaved change")).toBeVisible();
    await button(page, "Save").click();
    await expect(button(page, "Saved")).toBeVisible();
    expect(onDisk()[1]).toBe(BREW.replace("Steep.", "Steep. Stir."));
    expect(await exported(page, "events.jsonl")).toBe(log);
    await workspace(page, "Simulate");
    await step(page, "brew");
  } finally {
    await page.context().close();
    server.stop();
  }
});

test("two tabs that type into one file at once both keep their text", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto(page.url());
  const tabs = [page, other];
  for (const [index, tab] of tabs.entries()) {
    await openFile(tab, "world.yaml");
    await editor(tab).press(index === 0 ? "Control+Home" : "Control+End");
  }
  const texts = ["# the first tab types a line here\n", "# and the second types its own there\n"];
  await Promise.all(tabs.map((tab, index) => tab.keyboard.type(texts[index], { delay: 40 })));
  for (const tab of tabs) {
    for (const text of texts) await expect(editor(tab)).toContainText(text.trim());
    await expect(button(tab, "1 change")).toBeVisible();
    await expect(tab.getByRole("alert")).toHaveCount(0);
  }
});

test("a tab says when another deletes its session, or deletes or upgrades the database", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto(page.url());
  await choose(other, "Session", "Delete this session…");
  await button(other, "Delete").click();
  await expect(alert(page, "This session was deleted in another tab")).toBeVisible();
  await expect(other.getByRole("alert")).toHaveCount(0);
  await button(page, "Open another session").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await step(page, "read-resume");

  const finish = (tab: Page, version?: number) =>
    tab.evaluate((version) => {
      const request = version ? indexedDB.open("worldbench", version) : indexedDB.deleteDatabase("worldbench");
      request.onupgradeneeded = () => request.result.deleteObjectStore("drafts");
      return new Promise((resolve) => request.addEventListener("success", () => resolve(request.result?.close())));
    }, version);
  await finish(other);
  await expect(alert(page, "deleted or closed from outside this tab")).toBeVisible();
  await expect(button(page, "Not saving")).toBeVisible();
  expect(await downloaded(page, "Download this project")).toMatch(/Resume workflow\.zip$/);
  await button(page, "Reload").click();
  await expect(button(page, "Saved")).toBeVisible();

  await finish(other, 20);
  await expect(alert(page, "A newer version of Worldbench")).toBeVisible();
  await button(page, "Reload").click();
  await expect(page.getByText(/could not start\. A newer version/)).toBeVisible();
  expect(await page.evaluate(() => indexedDB.databases())).toContainEqual({ name: "worldbench", version: 20 });
});

test("with site data blocked it works in memory, and its backup restores in another browser", async ({
  page,
  server,
}) => {
  // It starts a second browser.
  test.slow();
  saved("profile/Default/Preferences", '{"profile":{"default_content_setting_values":{"cookies":2}}}');
  const blocked = await launch(server);
  await expect(alert(blocked, "your work will be lost when this tab closes")).toBeVisible();
  await drop(blocked, fixture("garden"));
  await button(blocked, "start.world-state.json").click();
  await step(blocked, "test-soil");
  await expect(button(blocked, "Not stored")).toBeVisible();
  const log = await exported(blocked, "events.jsonl");
  const backup = await downloaded(blocked, "Back up everything");
  await drop(blocked, fixture("../../public/examples/coding-agent/a-late-edit.jsonl"));
  await expect(button(blocked, "Session: a-late-edit.jsonl")).toBeVisible();
  await blocked.getByRole("radio", { name: "Built-in rules" }).click();
  await expect(blocked.getByRole("tab", { name: "Findings 1" })).toBeVisible();
  await showPanel(blocked, "Context");
  await button(blocked, "Token chart").click();
  await expect(blocked.getByRole("table", { name: "Tokens read" })).toBeVisible();
  await blocked.context().close();

  await drop(page, saved("cut.worldbench-backup", fs.readFileSync(backup).subarray(0, -9)));
  await expect(alert(page, "cut.worldbench-backup was not restored: it is damaged")).toBeVisible();
  await drop(page, backup);
  await expect(page.getByText("Restored 2 projects and 4 sessions")).toBeVisible();
  await button(page, "Open the latest").click();
  await expect(button(page, "Session: start.world-state.json · fork 1")).toBeVisible();
  await workspace(page, "Simulate");
  await expect(skillNode(page, "test-soil")).toHaveAttribute("data-status", "done");
  expect(await exported(page, "events.jsonl")).toBe(log);

  await choose(page, "Project", "Storage and backup…");
  await expect(page.getByRole("dialog")).toContainText(/3 projects, 5 sessions.*MB of .*persistent storage/);
  await expectAccessible(page, "[role=dialog]");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Restore a backup…").click()]);
  await chooser.setFiles(fixture("version-1/tea.worldbench-backup"));
  await expect(page.getByText("Restored 1 project and 2 sessions")).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem("worldbench.lessons"))).toContain("history-is-not-state");
});

test("own work asks for persistence, and an edit that does not fit is not claimed as saved", async ({
  context,
  server,
}) => {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(server).origin, quotaSize: 300_000 });
  await page.addInitScript(() => {
    const { persist } = StorageManager.prototype;
    self.asked = 0;
    StorageManager.prototype.persist = function () {
      self.asked++;
      return persist.call(this);
    };
  });
  await page.goto(server);
  await expect(button(page, "Step")).toBeVisible();
  // From the palette, a file opens in Simulate too.
  await command(page, "world.yaml");
  await expect(editor(page)).toBeVisible();
  expect(await page.evaluate(() => self.asked)).toBe(0);
  await step(page, "read-resume");
  await expect.poll(() => page.evaluate(() => self.asked)).toBe(1);

  await putCursorAfter(page, "goal");
  await page.keyboard.insertText(` # ${Array.from({ length: 30_000 }, (_, index) => Math.sin(index)).join("")}`);
  await expect(alert(page, "The browser's storage is full")).toBeVisible();
  await expect(button(page, "Not saved")).toBeVisible();
  await drop(page, longLog());
  expect(await downloaded(page, "Back up everything")).toMatch(/\d\.worldbench-backup$/);

  // With room again, other writes succeed, and the text in the editor is still not stored.
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(server).origin });
  await step(page, "draft-letter");
  await expect(button(page, "Not saved")).toBeVisible();
  await editor(page).press("Space");
  await expect(button(page, "1 change")).toBeVisible();
});

test("a crash in a panel, a dialog, the top bar or the worker is said, and the rest goes on", async ({ page }) => {
  await choose(page, "Project", "New empty project");
  await expect(button(page, "Project: New project")).toContainText("in this browser");
  await choose(page, "Project", "Resume workflow");
  await step(page, "read-resume");

  // A name that is no text cannot be drawn.
  const nameProject = async (name: unknown) => {
    await page.evaluate(async (name) => {
      const done = (target, type) =>
        new Promise((resolve) => target.addEventListener(type, () => resolve(target.result)));
      const database = await done(indexedDB.open("worldbench"), "success");
      const projects = database.transaction("projects", "readwrite").objectStore("projects");
      for (const project of await done(projects.getAll(), "success")) projects.put({ ...project, name });
      await done(projects.transaction, "complete");
      database.close();
    }, name);
    await page.reload();
  };
  await nameProject({ not: "text" });
  await expect(alert(page, "The top bar stopped")).toBeVisible();
  await step(page, "draft-letter");
  await nameProject("Mended");

  await expect(button(page, "Project: Mended")).toBeVisible();
  const breakNumbers = () =>
    page.evaluateHandle(() => {
      // A figure gets its commas from `replace`.
      const { replace } = String.prototype;
      String.prototype.replace = function (pattern, by) {
        if (by === ",") throw new Error("No figures.");
        return replace.call(this, pattern, by);
      };
      return () => {
        String.prototype.replace = replace;
      };
    });
  const tryEachAgain = async () => {
    await mend.evaluate((run) => run());
    const buttons = page.getByRole("main").getByRole("button", { name: "Try again" });
    while ((await buttons.count()) > 0) await buttons.first().click();
  };
  let mend = await breakNumbers();
  await showEvents(page);
  await expect(page.getByText(/The (session|Events) panel stopped/)).toBeVisible();
  await expect(skillNode(page, "draft-letter")).toBeVisible();
  await tryEachAgain();
  await expect(eventRows(page).first()).toBeVisible();

  await page.getByRole("button", { name: /^Project:/ }).click();
  mend = await breakNumbers();
  await page.getByRole("menuitem", { name: "Storage and backup…" }).click();
  await expect(alert(page, "The dialog stopped")).toBeVisible();
  await tryEachAgain();
  await alert(page, "The dialog stopped").getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("dialog")).toContainText("2 projects");
  await page.keyboard.press("Escape");

  await (await storeWorker(page)).evaluate(() => void setTimeout(close));
  await expect(alert(page, "The background worker that keeps your sessions has stopped")).toBeVisible();
  await button(page, "Reload").click();
  await expect(skillNode(page, "draft-letter")).toHaveAttribute("data-status", "done");
});
