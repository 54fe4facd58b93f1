import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { serve } from "../browser";
import { editor, enter, field, form, openFile, putCursorAfter } from "../editing";
import { button, drop, expect, factNode, skillNode, test, workspace } from "../workbench";

const FILES = {
  "world.yaml": "facts:\n  heat: { type: boolean, initial: false }\n",
  "brew/SKILL.md": "---\nname: brew\ndescription: Brews.\npreconditions: [heat, cupp]\n---\n",
  "brew/run.sh": "brew",
  "serve/SKILL.md": "---\nname: serve\ndescription: Serves.\npreconditions: [done:brew, cup]\n---\n",
};

const linkEditor = (page) => page.getByRole("dialog", { name: "Change the link" });

async function projectFiles(page): Promise<Record<string, string>> {
  await button(page, "Export").click();
  const item = page.getByRole("menuitem", { name: "The project as a zip" });
  const [download] = await Promise.all([page.waitForEvent("download"), item.click()]);
  const files = Object.entries(unzipSync(readFileSync(await download.path())));
  return Object.fromEntries(files.map(([path, bytes]) => [path, strFromU8(bytes)]));
}

async function choose(page, node, item) {
  const isSkill = (await node.getAttribute("data-skill-node")) !== null;
  await node.click({ button: "right", position: isSkill ? { x: 24, y: 12 } : undefined });
  await page.getByRole("menuitem", { name: item }).click();
}

async function rename(page, node, to) {
  await choose(page, node, "Rename");
  await page.getByLabel("New name").fill(to);
  await page.keyboard.press("Enter");
}

async function editHeat(page) {
  await factNode(page, "heat").click();
  await workspace(page, "Design");
  await expect(form(page).getByRole("heading", { name: "heat" })).toBeVisible();
}

test.beforeEach(async ({ page }, info) => {
  const zip = info.outputPath("tea.zip");
  writeFileSync(zip, zipSync(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, strToU8(text)]))));
  await drop(page, zip);
  await expect(skillNode(page, "serve")).toBeVisible();
});

test("a project with no goal takes the first, and the picker offers to keep the next", async ({ page }) => {
  await choose(page, skillNode(page, "serve"), "Plan to here");
  await expect(button(page, "Goal: done:serve")).toBeVisible();
  await choose(page, skillNode(page, "brew"), "Plan to here");
  await expect(button(page, "Goal: done:brew")).toContainText("session only");
  expect((await projectFiles(page))["world.yaml"]).toMatch(/goal:\s+(- |\[)"?done:serve/);
  await button(page, "Goal: done:brew").click();
  await button(page, "Keep in the project").click();
  await expect(button(page, "Goal: done:brew")).not.toContainText("session only");
  await page.keyboard.press("Escape");
  expect((await projectFiles(page))["world.yaml"]).toMatch(/goal:\s+(- |\[)"?done:brew/);
});

test("a session's goal stays with its skill, goes with it, and comes back on undo", async ({ page }) => {
  await choose(page, factNode(page, "cup"), "Plan to here");
  await expect(button(page, "Goal: cup")).toBeVisible();
  await choose(page, skillNode(page, "serve"), "Plan to here");
  await expect(button(page, "Goal: done:serve")).toBeVisible();
  await rename(page, skillNode(page, "serve"), "pour");
  await expect(skillNode(page, "pour")).toBeVisible();
  await rename(page, skillNode(page, "brew"), "serve");
  await expect(skillNode(page, "serve")).toBeVisible();
  await expect(button(page, "Goal: done:pour")).toBeVisible();
  await choose(page, skillNode(page, "pour"), /^Delete/);
  await expect(button(page, "Goal: cup")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(button(page, "Goal: done:pour")).toBeVisible();
});

test("a typed duration is read, and refused text outlives a click on another node", async ({ page }) => {
  await editHeat(page);
  await field(page, "Valid for").fill("30 sec");
  await skillNode(page, "brew").click({ position: { x: 24, y: 12 } });
  await editHeat(page);
  await expect(field(page, "Valid for")).toHaveValue("30s");
  await field(page, "Half-life").fill("a while");
  await skillNode(page, "brew").click({ position: { x: 24, y: 12 } });
  await expect(page.getByText("heat, Half-life: “a while” was not applied.")).toBeVisible();
  await button(page, "Show").click();
  await expect(field(page, "Half-life")).toHaveValue("a while");
  await expect(form(page).getByRole("alert")).toContainText("is not a duration");
  await expect(button(page, "Show")).toBeHidden();
  await field(page, "Half-life").press("Escape");
  await expect(field(page, "Half-life")).toHaveValue("");
  expect((await projectFiles(page))["world.yaml"]).toContain("initial: false, valid_for: 30s }");
});

test("a boolean fact takes values or another type, and its links follow", async ({ page }) => {
  const openLink = async () => {
    await skillNode(page, "brew").getByText("heat").dblclick();
    await expect(linkEditor(page)).toBeVisible();
  };
  await editHeat(page);
  await enter(page, "Values", "low, high");
  await expect(field(page, "Initial value")).toHaveValue("");
  await openLink();
  await linkEditor(page).getByLabel("Value").selectOption("high");
  await expect(linkEditor(page)).toContainText("heat == high");
  await page.keyboard.press("Escape");

  await editHeat(page);
  await field(page, "Type").selectOption("number");
  await expect(field(page, "Values")).toHaveValue("");
  await openLink();
  await linkEditor(page).getByLabel("Value").fill("90");
  await page.keyboard.press("Enter");
  await expect(linkEditor(page)).toContainText("heat == 90");
  await linkEditor(page).getByLabel("Comparison").selectOption(">=");
  await expect(linkEditor(page)).toContainText("heat >= 90");
  await linkEditor(page).getByLabel("Value").fill("hot");
  await page.keyboard.press("Enter");
  await expect(linkEditor(page).getByRole("alert")).toContainText("It takes a number");
  await linkEditor(page).getByLabel("Value").fill("5");
  await page.keyboard.press("Escape");
  await expect(linkEditor(page)).toBeHidden();
  expect((await projectFiles(page))["brew/SKILL.md"]).toContain("[heat >= 90, cupp]");
});

test("renaming a flag to another fact's name joins the two, once that is confirmed", async ({ page }) => {
  await rename(page, factNode(page, "cupp"), "cup");
  await button(page, "Join").click();
  await expect(factNode(page, "cupp")).toBeHidden();
  expect((await projectFiles(page))["brew/SKILL.md"]).toContain("[heat, cup]");
});

test("a name that is changed as text can be followed everywhere", async ({ page }) => {
  await openFile(page, "brew/SKILL.md");
  await putCursorAfter(page, "name: brew");
  await page.keyboard.type("-te");
  await expect(skillNode(page, "brew-te")).toBeAttached();
  await page.keyboard.type("a");
  await expect(page.getByText("brew is now brew-tea,")).toBeVisible();
  await button(page, "Rename everywhere").click();
  await expect(button(page, "Rename everywhere")).toBeHidden();
  await expect(editor(page)).toHaveAccessibleName("Text of brew-tea/SKILL.md");
  expect(await projectFiles(page)).toMatchObject({
    "serve/SKILL.md": expect.stringContaining("[done:brew-tea, cup]"),
    "brew-tea/run.sh": "brew",
  });
});

async function save(page) {
  await button(page, "Save").click();
  await expect(button(page, "Saved")).toBeVisible();
}

test("skills take their folders along on the disk, through a reload and an undo after saving", async ({
  page,
}, info) => {
  const root = info.outputPath("tea");
  for (const [path, text] of Object.entries({ ...FILES, "serve/run.sh": "serve", "serve/data/.env": "KEY=1" })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o700 });
  }
  const read = (path) => readFileSync(join(root, path), "utf8");
  const server = await serve(root);
  try {
    await page.goto(server.url);
    await rename(page, skillNode(page, "serve"), "pour");
    await expect(button(page, "2 unsaved changes")).toBeVisible();
    await page.reload();
    await rename(page, skillNode(page, "brew"), "serve");
    await expect(skillNode(page, "serve")).toBeVisible();
    await save(page);
    expect(readdirSync(root).sort()).toEqual(["pour", "serve", "world.yaml"]);
    expect(["pour/run.sh", "pour/data/.env", "serve/run.sh"].map(read)).toEqual(["serve", "KEY=1", "brew"]);
    expect(read("pour/SKILL.md")).toMatch(/name: pour.*done:serve/s);
    expect(statSync(join(root, "pour/run.sh")).mode & 0o777).toBe(0o700);

    await page.keyboard.press("ControlOrMeta+z");
    await expect(skillNode(page, "brew")).toBeVisible();
    await save(page);
    expect(readdirSync(root).sort()).toEqual(["brew", "pour", "world.yaml"]);
    expect(["brew/SKILL.md", "brew/run.sh"].map(read)).toEqual([FILES["brew/SKILL.md"], "brew"]);
  } finally {
    server.stop();
  }
});

test("a skill takes its folder along in a folder that was picked in the browser", async ({ page }) => {
  await page.evaluate(async (skill) => {
    const tea = await (await navigator.storage.getDirectory()).getDirectoryHandle("picked", { create: true });
    const boil = await tea.getDirectoryHandle("boil", { create: true });
    const scripts = await boil.getDirectoryHandle("scripts", { create: true });
    for (const [folder, name, text] of [
      [boil, "SKILL.md", skill],
      [scripts, "run.sh", "boil"],
    ] as const) {
      await new Blob([text])
        .stream()
        .pipeTo(await (await folder.getFileHandle(name, { create: true })).createWritable());
    }
  }, "---\nname: boil\n---\n");
  await page.addInitScript(() => {
    const pick = async () => (await navigator.storage.getDirectory()).getDirectoryHandle("picked");
    Object.assign(window, { showDirectoryPicker: pick });
  });
  await page.reload();
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("menuitem", { name: "Open a folder" }).click();
  await rename(page, skillNode(page, "boil"), "warm");
  await save(page);
  const onDisk = await page.evaluate(async () => {
    const tea = await (await navigator.storage.getDirectory()).getDirectoryHandle("picked");
    const scripts = await (await tea.getDirectoryHandle("warm")).getDirectoryHandle("scripts");
    const names = [];
    for await (const [name] of tea) names.push(name);
    return [names, await (await (await scripts.getFileHandle("run.sh")).getFile()).text()];
  });
  expect(onDisk).toEqual([["warm"], "boil"]);
});
