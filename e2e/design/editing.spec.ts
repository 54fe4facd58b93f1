import { readFileSync, writeFileSync } from "node:fs";
import type { Page, Route } from "@playwright/test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { serve } from "../browser";
import { editor, enter, field, form, openFile, openForm, putCursorAfter, showList, sidebar } from "../editing";
import {
  button,
  command,
  drop,
  eventRows,
  expect,
  factNode,
  showEvents,
  skillNode,
  test,
  workspace,
} from "../workbench";

const BOIL =
  "\uFEFF---\r\nname: boil # the kettle\r\ndescription: 'Boil water.'\r\npostconditions: [water.hot]\r\n---\r\nFill it first.\r\n";
const WORLD = `goal: [tea.ready]
facts:
  cup: { values: [clean, dirty], initial: clean }
skills:
  - name: brew
    preconditions: [water.hot]
    postconditions: [tea.ready]
`;

async function runCommand(page: Page, title: string) {
  await page.keyboard.press("Control+k");
  await page.keyboard.type(title);
  await page.keyboard.press("Enter");
}

async function storedText(page: Page, path: string) {
  await button(page, "Export").click();
  const item = page.getByRole("menuitem", { name: /zip/i });
  const [download] = await Promise.all([page.waitForEvent("download"), item.click()]);
  const files = Object.entries(unzipSync(readFileSync(await download.path())));
  return Buffer.from(files.find(([name]) => name.endsWith(path))?.[1] ?? []).toString("utf8");
}

test.beforeEach(async ({ page }, info) => {
  const zip = info.outputPath("tea.zip");
  writeFileSync(zip, zipSync({ "boil/SKILL.md": strToU8(BOIL), "world.yaml": strToU8(WORLD) }));
  await drop(page, zip);
  await expect(skillNode(page, "boil")).toBeVisible();
});

test("a form, the text and the canvas follow each other, and one history restores the exact bytes", async ({
  page,
}) => {
  await openForm(page, "boil");
  await openFile(page, "boil/SKILL.md");
  await enter(page, "Add to postconditions", "steam");
  await expect(factNode(page, "steam")).toBeAttached();
  await expect(editor(page)).toContainText("postconditions: [water.hot, steam]");

  await putCursorAfter(page, "postconditions");
  await page.keyboard.insertText("\npreconditions: [kettle.full]");
  await expect(field(page, "Preconditions 1")).toHaveValue("kettle.full");
  await expect(factNode(page, "kettle.full")).toBeAttached();
  const edited = BOIL.replace("hot]", "hot, steam]\r\npreconditions: [kettle.full]");
  expect(await storedText(page, "boil/SKILL.md")).toBe(edited);

  await field(page, "Cost").press("Control+z");
  await expect(editor(page)).not.toContainText("kettle.full");
  await editor(page).press("Control+z");
  await expect(factNode(page, "steam")).toHaveCount(0);
  expect(await storedText(page, "boil/SKILL.md")).toBe(BOIL);

  await editor(page).press("Control+Shift+z");
  await editor(page).press("Control+Shift+z");
  await expect(field(page, "Preconditions 1")).toHaveValue("kettle.full");
  expect(await storedText(page, "boil/SKILL.md")).toBe(edited);
});

test("typing survives writes under way, composition and closing the file", async ({ page }) => {
  await openFile(page, "boil/SKILL.md");
  await putCursorAfter(page, "Fill it first.");
  const words = [" Then", " wait", " for", " the", " click", " of", " the", " switch"];
  for (const word of words) {
    await page.keyboard.type(word);
    // Leaving the editor starts a write, and the next word is typed while it is under way.
    await editor(page).blur();
    await editor(page).focus();
  }
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "みず", selectionStart: 2, selectionEnd: 2 });
  await devtools.send("Input.insertText", { text: "水" });
  await page.keyboard.type("!");
  await button(page, "Close the file").click();
  await expect.poll(() => storedText(page, "boil/SKILL.md")).toBe(BOIL.replace("first.", `first.${words.join("")}水!`));
});

test("undo takes back typing that was not yet written, and a form's change keeps the cursor", async ({ page }) => {
  await openForm(page, "boil");
  await openFile(page, "boil/SKILL.md");
  await putCursorAfter(page, "Fill it first.");
  await page.keyboard.insertText(" Oops");
  await page.keyboard.press("Control+z");
  await expect(editor(page)).not.toContainText("Oops");
  await enter(page, "Cost", "low");
  await expect(editor(page)).toContainText("cost: low");
  await editor(page).focus();
  await page.keyboard.type(" Here.");
  await expect(editor(page)).toContainText("Fill it first. Here.");
});

test("forms and text complete field names, keys, operators and values", async ({ page }) => {
  await openForm(page, "brew");
  await field(page, "Add to preconditions").fill("cu");
  for (const name of [/^cup/, /^==/, /^clean/]) await page.getByRole("option", { name }).click();
  await expect(field(page, "Preconditions 2")).toHaveValue("cup == clean");

  await openFile(page, "world.yaml");
  await putCursorAfter(page, "postconditions");
  await page.keyboard.insertText("\n    ");
  await page.keyboard.type("cos");
  for (const name of [/^cost/, /^high/]) await page.getByRole("option", { name }).click();
  await expect(field(page, "Cost")).toHaveValue("high");
});

test("bad input stays where it was typed, with its cause", async ({ page }) => {
  await openForm(page, "brew");
  await enter(page, "Add to preconditions", "cup > clean");
  await expect(form(page).getByRole("alert")).toContainText("compares numbers");
  await expect(field(page, "Add to preconditions")).toHaveValue("cup > clean");
  await page.keyboard.press("Escape");
  await field(page, "Duration").fill("soon");
  await field(page, "Duration").blur();
  await expect(form(page).getByRole("alert")).toContainText("not a duration");
  expect(await storedText(page, "world.yaml")).toBe(WORLD);

  await openFile(page, "boil/SKILL.md");
  await putCursorAfter(page, "postconditions");
  await page.keyboard.insertText("\nname: again");
  await expect(skillNode(page, "boil")).toHaveCount(0);
  await editor(page).locator(".cm-lintRange-error").hover();
  await expect(page.locator(".cm-diagnostic-error")).toContainText("name");
  await page.keyboard.press("Control+Shift+k");
  await expect(skillNode(page, "boil")).toBeAttached();
});

test("a problem in the text is repaired from where it is shown", async ({ page }) => {
  await openFile(page, "world.yaml");
  await putCursorAfter(page, "preconditions");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("t");
  await expect(factNode(page, "water.hott")).toBeAttached();
  await page.keyboard.press("Control+Shift+M");
  await page.getByRole("listbox", { name: "Diagnostics" }).getByText("Start with water.hott true").click();
  await expect(editor(page)).toContainText(/initial:\W*water.hott/);
  await expect(editor(page).locator(".cm-lintRange")).toHaveCount(0);
});

test("a change on the disk arrives under a half-composed character, and Mod+s saves both", async ({ page }, info) => {
  const path = info.outputPath("world.yaml");
  writeFileSync(path, `${WORLD}# note\n`);
  const { url, stop } = await serve(path);
  try {
    await page.clock.install();
    await page.goto(url);
    await expect(skillNode(page, "brew")).toBeVisible();
    await workspace(page, "Simulate");
    await command(page, "world.yaml");
    await putCursorAfter(page, "# note");
    // Stored typing would make the change a conflict. So time stops, while one look at the disk is held back.
    await page.clock.pauseAt(Date.now() + 600_000);
    const looks: Route[] = [];
    await page.route("**/folder", (route) => void looks.push(route), { times: 1 });
    while (looks.length === 0) await page.clock.runFor(100);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Input.imeSetComposition", { text: "ちゃ", selectionStart: 2, selectionEnd: 2 });
    const changed = WORLD.replace("[water.hot]", "[water.hot, leaves]");
    writeFileSync(path, `${changed}# note\n`);
    await looks[0].continue();
    await expect(page.locator('[data-fact-row="leaves"]')).toBeAttached();
    await page.clock.resume();
    await expect(factNode(page, "leaves")).toBeAttached();
    await devtools.send("Input.insertText", { text: "茶" });
    await page.keyboard.type("!");
    await page.keyboard.press("Control+s");
    await expect.poll(() => readFileSync(path, "utf8")).toBe(`${changed}# note茶!\n`);
    await expect(editor(page)).toContainText("leaves");
  } finally {
    stop();
  }
});

test("the session follows an edit and a rename, and can be reopened as it was recorded", async ({ page }) => {
  await expect(skillNode(page, "boil")).toHaveAttribute("data-status", "next");
  await workspace(page, "Simulate");
  await button(page, "Step").click();
  await expect(skillNode(page, "brew")).toHaveAttribute("data-status", "next");
  await showEvents(page);
  await expect(eventRows(page).last()).toContainText("boil succeeded");
  const events = await eventRows(page).count();

  await openForm(page, "brew");
  await enter(page, "Add to preconditions", "steam");
  await expect(skillNode(page, "brew")).toHaveAttribute("data-status", "blocked");
  await openForm(page, "boil");
  await enter(page, "Add to postconditions", "steam");
  await expect(skillNode(page, "brew")).toHaveAttribute("data-status", "next");

  await form(page).getByRole("button", { name: "Rename" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("heat");
  await page.keyboard.press("Enter");
  await expect(form(page).getByRole("heading", { name: "heat" })).toBeVisible();
  for (const [keys, name] of [
    ["ControlOrMeta+z", "boil"],
    ["ControlOrMeta+Shift+z", "heat"],
  ]) {
    await page.keyboard.press(keys);
    await expect(form(page).getByRole("heading", { name })).toBeVisible();
  }
  await expect(skillNode(page, "heat")).toHaveAttribute("data-status", "done");
  await showEvents(page);
  await expect(eventRows(page)).toHaveCount(events);

  await page.reload();
  await expect(page.getByRole("radio", { name: "With the current project" })).toBeChecked();
  await expect(skillNode(page, "heat")).toHaveAttribute("data-status", "done");
  await page.getByRole("radio", { name: "As recorded" }).click();
  await expect(skillNode(page, "boil")).toHaveAttribute("data-status", "done");
  await openFile(page, "world.yaml");
  await expect(editor(page)).toHaveAttribute("aria-readonly", "true");
  await expect(editor(page)).not.toContainText("steam");
});

test("a flag, a fact, a trigger, a view and the goal each have a form", async ({ page }) => {
  await enter(page, "Add to goal", "cup == clean");
  await expect(field(page, "Goal 2")).toHaveValue("cup == clean");
  await factNode(page, "water.hot").click();
  await field(page, "True at the start").click();
  await expect(skillNode(page, "brew")).toHaveAttribute("data-status", "next");
  await button(page, "Declare it").click();
  await field(page, "Layer").selectOption("physical");
  await enter(page, "Valid for", "5m");

  for (const [kind, label, text] of [
    ["trigger", "Add to when", "STALE water.hot"],
    ["view", "Budget", "200"],
  ] as const) {
    await button(page, "Add to the project").click();
    await page.getByRole("menuitem", { name: `A ${kind}` }).click();
    await expect(page.getByRole("dialog").getByRole("textbox")).toBeFocused();
    await page.keyboard.type("cooled");
    await page.keyboard.press("Enter");
    await enter(page, label, text);
  }
  await openFile(page, "world.yaml");
  for (const text of ["layer: physical", "valid_for: 5m", "STALE water.hot", "budget: 200"]) {
    await expect(editor(page)).toContainText(text);
  }
  await expect(page.getByRole("region", { name: "Navigator" })).toContainText("Next: brew");
});

test("files are created, deleted and converted, each as one step", async ({ page }) => {
  await showList(page, "Files");
  await button(page, "New file").click();
  await page.getByLabel("Path").fill("../pour/SKILL.md");
  await expect(page.getByRole("alert")).toContainText("inside the project");
  await page.getByLabel("Path").fill("pour/SKILL.md");
  await page.keyboard.press("Enter");
  await expect(editor(page)).toContainText("name: pour");
  await button(page, "Delete pour/SKILL.md").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(sidebar(page).getByTitle("pour/SKILL.md")).toHaveCount(0);

  await openFile(page, "boil/SKILL.md");
  await runCommand(page, "Convert skills to the portable");
  await expect(editor(page)).toContainText("ctxfst-postconditions");
  await editor(page).press("Control+z");
  await editor(page).press("Control+z");
  await expect(sidebar(page).getByTitle("pour/SKILL.md")).toBeVisible();
  expect(await storedText(page, "boil/SKILL.md")).toBe(BOIL);
});
