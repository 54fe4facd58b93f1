import { readFileSync, writeFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { enter, field, form, openFile, putCursorAfter } from "./editing";
import { button, drop, expect, factNode, skillNode, test } from "./workbench";

const FILES = {
  "world.yaml": "facts:\n  heat: { type: boolean, initial: false }\n",
  "brew/SKILL.md": "---\nname: brew\ndescription: Brews.\npreconditions: [heat, cupp]\n---\n",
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
  await page.getByRole("switch", { name: "Edit" }).setChecked(true);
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
  expect((await projectFiles(page))["serve/SKILL.md"]).toContain("[done:brew-tea, cup]");
});
