import * as fs from "node:fs";
import { dirname, join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { expectAccessible } from "../accessible";
import { serve } from "../browser";
import { editor, enter, field, openFile, openForm, putCursorAfter } from "../editing";
import {
  test as base,
  button,
  command,
  eventRows,
  expect,
  factNode,
  showEvents,
  skillNode,
  workspace,
} from "../workbench";

const BOIL = "\uFEFF---\r\nname: boil # kettle\r\npostconditions: [water.hot]\r\n---\r\n\r\nFill it.\r\n\r\nWait.\r\n";
const BREW = "---\nname:   'brew'\npreconditions:\n  - water.hot # first\npostconditions: [tea.ready]\n---\nSteep.\n";
const FILES = { "boil/SKILL.md": BOIL, "brew/SKILL.md": BREW, "world.yaml": "goal: [tea.ready]\n" };

interface Folder {
  at(path: string): string;
  read(path: string): string;
  write(path: string, text: string): void;
  stop(): void;
  /** Runs the command again on the same port, and gives the new address. */
  restart(): Promise<string>;
}

const test = base.extend<{ folder: Folder }>({
  folder: async ({ page }, use, info) => {
    const at = (path: string) => join(info.outputPath("tea"), path);
    const write = (path: string, text: string) => {
      fs.mkdirSync(dirname(at(path)), { recursive: true });
      fs.writeFileSync(at(path), text);
    };
    for (const [path, text] of Object.entries(FILES)) write(path, text);
    let server = await serve(at(""));
    await page.goto(server.url);
    await expect(skillNode(page, "boil")).toBeVisible();
    const restart = async () => {
      server = await serve(at(""), "--port", new URL(server.url).port);
      return server.url;
    };
    await use({ at, write, read: (path) => fs.readFileSync(at(path), "utf8"), stop: () => server.stop(), restart });
    server.stop();
  },
});

const changes = (page: Page) => page.getByRole("dialog", { name: "Changes" });
const changedLines = (within: Locator) => within.locator("li[data-tone]");

async function typeAfter(page: Page, path: string, line: string, text: string) {
  await openFile(page, path);
  await putCursorAfter(page, line);
  await page.keyboard.insertText(text);
}

async function replaceSkill(page: Page, gone: string, added: string) {
  await openFile(page, `${gone}/SKILL.md`);
  await button(page, `Delete ${gone}/SKILL.md`).click();
  await button(page, "Delete").click();
  await button(page, "New file").click();
  await page.getByLabel("Path").fill(`${added}/SKILL.md`);
  await page.keyboard.press("Enter");
  await expect(button(page, "2 unsaved changes")).toBeVisible();
  await button(page, "Save").click();
  await expect(button(page, "Saved")).toBeVisible();
}

async function chooseInProjectMenu(page: Page, name: string) {
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("menuitem", { name }).click();
}

async function downloadFrom(page: Page, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return fs.readFileSync(await download.path());
}

test("saving writes only the lines that were meant, after showing them", async ({ page, folder }) => {
  expect(page.url()).not.toContain("token");
  const { mtimeMs } = fs.statSync(folder.at("boil/SKILL.md"));
  await openForm(page, "brew");
  await enter(page, "Add to preconditions", "cup.clean");
  await typeAfter(page, "boil/SKILL.md", "Wait.", " Oops.");
  await button(page, "2 unsaved changes").click();
  await expect(changedLines(changes(page))).toHaveText([/−Wait\.$/, /\+Wait\. Oops\.$/, /\+ {2}- cup\.clean$/]);
  expect(folder.read("brew/SKILL.md")).toBe(BREW);

  await button(page, "Revert boil/SKILL.md").click();
  await button(page, "Undo reverting boil/SKILL.md").click();
  await button(page, "Revert boil/SKILL.md").click();
  await button(page, "Save 1 file").click();
  await expect(changes(page)).toContainText("Everything is saved.");
  expect(folder.read("brew/SKILL.md")).toBe(BREW.replace("first\n", "first\n  - cup.clean\n"));
  expect(fs.statSync(folder.at("boil/SKILL.md")).mtimeMs).toBe(mtimeMs);
});

test("Ctrl+S saves what has just been typed, and typing goes on in place", async ({ page, folder }) => {
  await typeAfter(page, "boil/SKILL.md", "Fill it.", " Half");
  await page.keyboard.press("Control+s");
  await expect.poll(() => folder.read("boil/SKILL.md")).toBe(BOIL.replace("it.", "it. Half"));
  await page.keyboard.type("way.");
  await page.keyboard.press("Control+s");
  await expect.poll(() => folder.read("boil/SKILL.md")).toBe(BOIL.replace("it.", "it. Halfway."));
  await expect(button(page, "Saved")).toBeVisible();
});

test("new and deleted skills reach the disk", async ({ page, folder }) => {
  await replaceSkill(page, "boil", "pour");
  expect(folder.read("pour/SKILL.md")).toContain("name: pour");
  expect(fs.existsSync(folder.at("boil"))).toBe(false);
});

test("the running session follows other editors", async ({ page, folder }) => {
  await expect(skillNode(page, "boil")).toBeVisible();
  await workspace(page, "Simulate");
  await button(page, "Step").click();
  await showEvents(page);
  await expect(eventRows(page).filter({ hasText: "boil" })).not.toHaveCount(0);
  folder.write("brew/.swap", BREW.replace("[tea.ready]", "[tea.ready, pot.wet]"));
  fs.renameSync(folder.at("brew/.swap"), folder.at("brew/SKILL.md"));
  await expect(factNode(page, "pot.wet")).toBeAttached();
  folder.write("pour/SKILL.md", "---\nname: pour\npreconditions: [tea.ready]\n---\n");
  await expect(skillNode(page, "pour")).toBeAttached();
  fs.rmSync(folder.at("brew"), { recursive: true });
  await expect(skillNode(page, "brew")).toHaveCount(0);
  await showEvents(page);
  await expect(eventRows(page).filter({ hasText: "boil" })).not.toHaveCount(0);
  await expect(button(page, "Saved")).toBeVisible();
});

test("a conflict loses neither side, and holds up no other file", async ({ page, folder }) => {
  await typeAfter(page, "world.yaml", "goal", " # mine");
  await typeAfter(page, "boil/SKILL.md", "Wait.", " Mine.");
  await typeAfter(page, "brew/SKILL.md", "Steep.", " Mine.");
  await expect(button(page, "3 unsaved changes")).toBeVisible();
  folder.write("boil/SKILL.md", BOIL.replace("Fill it.", "Theirs."));
  folder.write("brew/SKILL.md", BREW.replace("Steep.", "Theirs."));
  await page.keyboard.press("Control+s");

  const brew = changes(page).getByRole("region", { name: "brew/SKILL.md" });
  await expect(changedLines(brew)).toHaveText([/−Steep\.$/, /\+Steep\. Mine\.$/, /−Steep\.$/, /\+Theirs\.$/]);
  expect(folder.read("world.yaml")).toContain("# mine");
  expect(folder.read("brew/SKILL.md")).toContain("Theirs.");
  await expectAccessible(page, "[role=dialog]");

  await button(page, "Keep both changes").click();
  await brew.getByRole("button", { name: "Keep mine" }).click();
  await button(page, "Save 2 files").click();
  await expect(changes(page)).toContainText("Everything is saved.");
  expect(folder.read("boil/SKILL.md")).toBe(BOIL.replace("Fill it.", "Theirs.").replace("Wait.", "Wait. Mine."));
  expect(folder.read("brew/SKILL.md")).toBe(BREW.replace("Steep.", "Steep. Mine."));
  await page.reload();
  await button(page, "Saved").click();
  const displaced = await downloadFrom(page, button(page, "The disk's brew/SKILL.md"));
  expect(String(displaced)).toBe(BREW.replace("Steep.", "Theirs."));
});

test("an overlap is merged by hand, and is not saved with its marks", async ({ page, folder }) => {
  await typeAfter(page, "brew/SKILL.md", "Steep.", " Mine.");
  await expect(button(page, "1 unsaved change")).toBeVisible();
  folder.write("brew/SKILL.md", BREW.replace("Steep.", "Theirs."));
  await button(page, "Compare").click();
  await button(page, "Merge by hand").click();
  await expect(editor(page)).toBeFocused();
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("alert")).toContainText("the merge is unfinished");
  await page.keyboard.press("Control+Shift+End");
  await page.keyboard.insertText("Both.\n");
  await page.keyboard.press("Control+s");
  await expect.poll(() => folder.read("brew/SKILL.md")).toBe(BREW.replace("Steep.", "Both."));
});

test("the mark does not say Saved over a field's unapplied text", async ({ page, folder: _ }) => {
  await openForm(page, "brew");
  await field(page, "Description").fill("Half a tho");
  await expect(button(page, "Not applied")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Saved")).toBeVisible();
});

test("a folder's zip holds its skills' scripts, and names what it holds back", async ({ page, folder }) => {
  folder.write("brew/scripts/steep.py", "print()\n");
  folder.write("brew/.env", "KEY=1\n");
  folder.write("deploy.json", "{}");
  await button(page, "Saved").click();
  const zip = unzipSync(await downloadFrom(page, button(page, "Download the project as a zip")));
  expect(Object.keys(zip).sort()).toEqual([...Object.keys(FILES), "brew/scripts/steep.py"].sort());
  await expect(page.getByText("Left out of the zip: brew/.env (hidden).")).toBeVisible();
});

test("taking the disk's side can be undone, even if it is a deletion and the command has stopped", async ({
  page,
  folder,
}) => {
  await typeAfter(page, "brew/SKILL.md", "Steep.", " Mine.");
  await expect(button(page, "1 unsaved change")).toBeVisible();
  fs.rmSync(folder.at("brew"), { recursive: true });
  await button(page, "Compare").click();
  folder.stop();
  await expect(changes(page)).toContainText("command has stopped");
  await button(page, "Take the disk's").click();
  await expect(changes(page)).toContainText("Everything is saved.");
  await expect(skillNode(page, "brew")).toHaveCount(0);
  await page.getByRole("button", { name: /^Undo settling/ }).click();
  await expect(button(page, "Revert brew/SKILL.md")).toBeVisible();
  await page.goto(await folder.restart());
  await expect(changes(page)).not.toContainText("command has stopped");
  await button(page, "Keep mine").click();
  await button(page, "Save 1 file").click();
  await expect(changes(page)).toContainText("Everything is saved.");
  expect(folder.read("brew/SKILL.md")).toBe(BREW.replace("Steep.", "Steep. Mine."));
});

test("drafts and sessions survive a reload and a restart of the command", async ({ page, folder, context }) => {
  await typeAfter(page, "brew/SKILL.md", "Steep.", " Mine.");
  await expect(button(page, "1 unsaved change")).toBeVisible();
  await page.reload();
  await expect(button(page, "1 unsaved change")).toBeVisible();
  // The workers' scripts come from the command.
  await expect(page.getByTestId("plan")).toContainText("boil");
  await expect(page.getByRole("tab", { name: "Problems 4" })).toBeVisible();

  folder.stop();
  await expect(page.getByText(/command has stopped.*changes are kept/)).toBeVisible();
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Not saved.");
  await button(page, "1 unsaved change").click();
  await expect(changedLines(changes(page))).toHaveCount(2);
  await button(page, "Close").click();
  folder.write("world.yaml", "goal: [tea.drunk]\n");

  const second = await context.newPage();
  await second.goto(await folder.restart());
  await expect(factNode(second, "tea.drunk")).toBeAttached();
  expect(second.url()).toBe(page.url());
  await expect(button(second, "1 unsaved change")).toBeVisible();
  await button(second, "Save").click();
  await page.bringToFront();
  await expect(button(page, "Saved")).toBeVisible();
  expect(folder.read("brew/SKILL.md")).toBe(BREW.replace("Steep.", "Steep. Mine."));
});

test("a folder picked in the browser is saved to, followed, and asked for again after a reload", async ({ page }) => {
  // No test can drive the browser's own picker or prompt, so a private directory stands in for the chosen one.
  await page.addInitScript(() => {
    let state = "prompt";
    const allow = async () => {
      state = "granted";
      return state;
    };
    Object.assign(FileSystemHandle.prototype, { queryPermission: async () => state, requestPermission: allow });
    const pick = () => allow().then(() => navigator.storage.getDirectory());
    Object.assign(window, { showDirectoryPicker: async () => (await pick()).getDirectoryHandle("tea") });
  });
  const onDisk = (skill: string, text?: string) =>
    page.evaluate(
      async ({ skill, text }) => {
        let folder = await navigator.storage.getDirectory();
        for (const name of ["tea", skill]) folder = await folder.getDirectoryHandle(name, { create: true });
        const file = await folder.getFileHandle("SKILL.md", { create: true });
        if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
        return (await file.getFile()).text();
      },
      { skill, text },
    );
  await page.reload();
  await onDisk("brew", BREW);
  await chooseInProjectMenu(page, "Open a folder");
  await expect(skillNode(page, "brew")).toBeVisible();
  await onDisk("boil", BOIL);
  await expect(skillNode(page, "boil")).toBeAttached();
  await typeAfter(page, "brew/SKILL.md", "Steep.", " Mine.");
  await expect(button(page, "1 unsaved change")).toBeVisible();

  await page.reload();
  await button(page, "Allow…").click();
  await expect(button(page, "Allow…")).toBeHidden();
  await chooseInProjectMenu(page, "New empty project");
  await expect(button(page, "Project: New project")).toBeVisible();
  await chooseInProjectMenu(page, "Open a folder");
  await button(page, "Save").click();
  await expect(button(page, "Saved")).toBeVisible();
  expect(await onDisk("brew")).toBe(BREW.replace("Steep.", "Steep. Mine."));

  await replaceSkill(page, "boil", "pour");
  expect(await onDisk("pour")).toContain("name: pour");
  const names = await page.evaluate(async () =>
    Array.fromAsync((await (await navigator.storage.getDirectory()).getDirectoryHandle("tea")).keys()),
  );
  expect(names.sort()).toEqual(["brew", "pour"]);

  // The tab dies in a save of two files, once the first is written.
  await page.evaluate(async () => {
    const brew = await (await (await navigator.storage.getDirectory()).getDirectoryHandle("tea")).getDirectoryHandle(
      "brew",
    );
    await new Blob(["print()"])
      .stream()
      .pipeTo(await (await brew.getFileHandle("steep.py", { create: true })).createWritable());
  });
  await onDisk("pour", "---\nname: pour\npreconditions: [tea.ready]\n---\n");
  await expect(editor(page)).toContainText("tea.ready");
  await command(page, "Convert skills to the portable form");
  await expect(button(page, "2 unsaved changes")).toBeVisible();
  await page.evaluate(() => {
    const { createWritable } = FileSystemFileHandle.prototype;
    let skills = 0;
    FileSystemFileHandle.prototype.createWritable = function () {
      return this.name === "SKILL.md" && ++skills === 2 ? new Promise(() => undefined) : createWritable.call(this);
    };
  });
  await button(page, "Save").click();
  // The browser refuses to read a file that was replaced since it was opened, so these two wait out such a refusal.
  const brewOnDisk = () => onDisk("brew").catch(String);
  await expect.poll(brewOnDisk).toContain("ctxfst-");
  await page.reload();
  await button(page, "Allow…").click();
  await expect.poll(brewOnDisk).toBe(BREW.replace("Steep.", "Steep. Mine."));
  await button(page, "2 unsaved changes").click();
  const zip = unzipSync(await downloadFrom(page, button(page, "Download the project as a zip")));
  expect(Object.keys(zip)).toEqual(["brew/SKILL.md", "brew/steep.py", "pour/SKILL.md"]);
});

test("without a directory picker, a folder opens as a copy and leaves as a zip", async ({ page, folder }) => {
  await page.addInitScript(() => Object.assign(window, { showDirectoryPicker: undefined }));
  await page.reload();
  await expect(skillNode(page, "boil")).toBeVisible();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), chooseInProjectMenu(page, "Open a folder")]);
  await chooser.setFiles(folder.at(""));
  await expect(button(page, "Project: tea (2)")).toContainText("copy");
  await typeAfter(page, "brew/SKILL.md", "Steep.", " Mine.");
  await page.keyboard.press("Control+s");
  await expect(changedLines(changes(page))).toHaveText([/−Steep\.$/, /\+Steep\. Mine\.$/]);
  const zip = unzipSync(await downloadFrom(page, button(page, "Download the project as a zip")));
  const texts = Object.values(zip).map((bytes) => String(Buffer.from(bytes)));
  expect(texts).toEqual([BOIL, BREW.replace("Steep.", "Steep. Mine."), FILES["world.yaml"]]);
  expect(folder.read("brew/SKILL.md")).toBe(BREW);
});
