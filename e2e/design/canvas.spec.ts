import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { writeLargeProject } from "../large-project";
import { button, command, drop, expect, factNode, openExample, skillNode, test, workspace } from "../workbench";

const LAYOUT = ".worldbench/layout.json";
const canvas = (page) => page.getByRole("application", { name: "Canvas" });
const edges = (page) => page.locator("[data-edge]");
const newNodeForm = (page) => page.getByRole("dialog", { name: "Add a node" });
const linkEditor = (page) => page.getByRole("dialog", { name: "Change the link" });
const navigator = (page) => page.getByRole("region", { name: "Navigator" });

let scratch: string;
test.beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), "worldbench-"));
});
test.afterEach(() => rmSync(scratch, { recursive: true }));

async function startEmpty(page) {
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("menuitem", { name: "New empty project" }).click();
  await expect(button(page, "Add the first skill")).toBeVisible();
}

async function openHomeRobot(page) {
  await openExample(page, "Home robot");
  await expect(skillNode(page, "find-user")).toHaveAttribute("data-status", "next");
}

async function projectFiles(page): Promise<Record<string, string>> {
  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "The project as a zip" }).click(),
  ]);
  const files = Object.entries(unzipSync(readFileSync(await download.path())));
  return Object.fromEntries(files.map(([path, bytes]) => [path, strFromU8(bytes)]));
}

/** Where each node is on the board. */
const places = (page) =>
  page
    .locator(".react-flow__node")
    .evaluateAll((nodes) => Object.fromEntries(nodes.map((node) => [node.dataset.id, node.style.transform])));
const view = (page) => page.locator(".react-flow__viewport").evaluate((element) => element.style.transform);

async function pointIn(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width * across, y: y + height * down };
}

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 8 });
  await page.mouse.up();
}

const dragLink = async (page, node, to) => drag(page, await pointIn(node.locator("..").locator(".port.source")), to);

async function clickEdge(page, text) {
  const { x, y } = await page.locator(`[data-edge*="${text}"] .link-line`).evaluate((path) => {
    const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
    return { x, y };
  });
  await page.mouse.click(x, y);
}

async function name(page, text) {
  await expect(newNodeForm(page).getByRole("textbox")).toBeFocused();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await expect(newNodeForm(page)).toBeHidden();
}

async function choose(page, key, words) {
  await page.keyboard.press(key);
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await page.keyboard.type(words);
  await page.keyboard.press("Enter");
  await expect(page.locator("[cmdk-root]")).toBeHidden();
}

test("a graph is built from nothing with the mouse, until it plans", async ({ page }) => {
  await startEmpty(page);
  const spot = await pointIn(canvas(page), 0.15, 0.2);
  await page.mouse.dblclick(spot.x, spot.y);
  await name(page, "boil");
  expect(Math.abs((await pointIn(skillNode(page, "boil"))).x - spot.x)).toBeLessThan(3);

  await dragLink(page, skillNode(page, "boil"), await pointIn(canvas(page), 0.45, 0.2));
  await name(page, "water.hot");
  await dragLink(page, factNode(page, "water.hot"), await pointIn(canvas(page), 0.75, 0.2));
  await name(page, "brew");
  const below = await pointIn(canvas(page), 0.3, 0.7);
  await page.mouse.click(below.x, below.y, { button: "right" });
  await page.getByRole("menuitem", { name: "Add a skill" }).click();
  await name(page, "find-cup");

  const [placed, viewed] = [await places(page), await view(page)];
  await dragLink(page, skillNode(page, "find-cup"), await pointIn(skillNode(page, "brew")));
  await expect(skillNode(page, "brew")).toContainText("after find-cup");
  await expect(edges(page)).toHaveCount(3);
  expect([await places(page), await view(page)]).toEqual([placed, viewed]);

  await skillNode(page, "brew").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Plan to here" }).click();
  await expect(navigator(page)).toContainText("3 steps");
  await expect(skillNode(page, "brew").getByTitle("Step 3 of the plan")).toBeVisible();

  await clickEdge(page, "needs water.hot");
  await linkEditor(page).getByRole("radio", { name: "Must be false" }).click();
  await expect(skillNode(page, "brew")).toContainText("NOT water.hot");
  await expect(navigator(page)).toContainText("2 steps");
  await button(page, "Delete link").click();
  await expect(edges(page)).toHaveCount(2);
  expect((await projectFiles(page))["world.yaml"]).toMatch(/water\.hot:[\s{]*type: boolean[\s,]*initial: false/);
});

test("skills added one after another from the toolbar all stay in view", async ({ page }) => {
  await startEmpty(page);
  const names = ["fill", "boil", "warm-pot", "brew", "pour", "serve"];
  for (const text of names) {
    await page.getByRole("button", { name: /^(Add a skill|Skill)$/ }).click();
    await name(page, text);
  }
  for (const text of names) await expect(skillNode(page, text)).toBeInViewport({ ratio: 0.99 });
});

test("a graph is built from nothing by keyboard, until it plans", async ({ page }) => {
  await startEmpty(page);
  for (const [key, text] of [
    ["n", "boil"],
    ["f", "water.hot"],
    ["n", "brew"],
  ]) {
    await page.keyboard.press(key);
    await name(page, text);
  }
  await choose(page, "c", "needs water");
  await expect(edges(page)).toHaveCount(1);
  await page.keyboard.press("v");
  await page.keyboard.press("ArrowLeft");
  await expect(factNode(page, "water.hot")).toHaveAttribute("aria-pressed", "true");
  await choose(page, "c", "made by boil");
  await expect(edges(page)).toHaveCount(2);
  await choose(page, "/", "brew");
  await page.keyboard.press("g");
  await expect(navigator(page)).toContainText("Next: boil");

  const before = await places(page);
  await page.keyboard.press("Shift+ArrowDown");
  await expect.poll(() => places(page)).not.toEqual(before);
  const nudged = await places(page);
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("steep");
  await page.keyboard.press("Enter");
  await expect(skillNode(page, "steep")).toHaveAttribute("aria-pressed", "true");
  expect((await places(page))["skill:steep"]).toBe(nudged["skill:brew"]);

  await choose(page, "e", "water");
  await expect(linkEditor(page).getByRole("radio", { name: "Must be true" })).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(edges(page)).toHaveCount(1);
  await page.keyboard.press("Delete");
  await expect(skillNode(page, "steep")).toBeHidden();
});

test("a new scenario takes the session's goal, and one with no goal says so", async ({ page }) => {
  const sheet = page.getByRole("region", { name: "Scenario", exact: true });
  async function createScenario() {
    await command(page, "New scenario");
    await button(page, "Create").click();
    await expect(page.getByRole("region", { name: "Scenario form" })).toBeVisible();
    await page.getByRole("tab", { name: "Runs" }).click();
    await expect(button(page, "Start the runs")).toBeVisible();
  }
  await startEmpty(page);
  await page.keyboard.press("n");
  await name(page, "heat");
  await skillNode(page, "heat").click();
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("boil");
  await page.keyboard.press("Enter");
  await expect(skillNode(page, "boil")).toBeVisible();
  await expect(page.getByRole("application", { name: "Canvas" })).toBeFocused();
  await createScenario();
  await expect(sheet).toContainText("a pass proves nothing");

  await sheet.getByRole("button", { name: /graph/i }).click();
  await skillNode(page, "boil").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Plan to here" }).click();
  await expect(button(page, "Goal: done:boil")).toBeVisible();
  await createScenario();
  await expect(sheet).not.toContainText("a pass proves nothing");
});

test("opening writes nothing, a link changes one line, and undo restores every byte", async ({ page }) => {
  await openHomeRobot(page);
  const [original, placed] = [await projectFiles(page), await places(page)];
  expect(original[LAYOUT]).toBeUndefined();
  await dragLink(page, factNode(page, "battery"), await pointIn(skillNode(page, "open-door")));
  await linkEditor(page).getByLabel("Value").fill("15");
  await page.keyboard.press("Enter");
  await expect(skillNode(page, "open-door")).toContainText("battery >= 15");
  await page.keyboard.press("Escape");
  expect(await places(page)).toEqual(placed);
  const yaml = original["world.yaml"].replace("[door == closed]", "[door == closed, battery >= 15]");
  expect(await projectFiles(page)).toEqual({ ...original, "world.yaml": yaml });

  await skillNode(page, "charge").click();
  await skillNode(page, "deliver").click({ modifiers: ["Shift"] });
  await page.keyboard.press("d");
  await expect(skillNode(page, "deliver-copy")).toBeVisible();
  await page.keyboard.press("Delete");
  await expect(skillNode(page, "charge-copy")).toBeHidden();
  for (let step = 0; step < 4; step++) await button(page, "Undo").click();
  await expect(button(page, "Undo")).toBeDisabled();
  expect(await projectFiles(page)).toEqual(original);
  expect(await places(page)).toEqual(placed);
});

test("a boxed selection is dragged together, survives a reload, and tidying can be undone", async ({ page }) => {
  await openHomeRobot(page);
  const laidOut = await places(page);
  await page.keyboard.down("Shift");
  await drag(page, await pointIn(skillNode(page, "charge"), -0.1, 0.9), await pointIn(skillNode(page, "find-user")));
  await page.keyboard.up("Shift");
  await expect(canvas(page)).toContainText("2 nodes selected");
  const grip = await pointIn(skillNode(page, "charge"));
  await drag(page, grip, { x: grip.x + 420, y: grip.y - 200 });
  await expect(button(page, "Undo")).toBeEnabled();
  const moved = await places(page);
  expect(
    Object.keys(moved)
      .filter((id) => moved[id] !== laidOut[id])
      .sort(),
  ).toEqual(["skill:charge", "skill:find-user"]);

  await page.reload();
  await expect.poll(() => places(page)).toEqual(moved);
  await button(page, "Tidy up").click();
  await expect.poll(() => places(page)).toEqual(laidOut);
  await button(page, "Undo").click();
  await expect.poll(() => places(page)).toEqual(moved);
});

test("the skills-only view links skills, and uses lead to their nodes", async ({ page }) => {
  await openHomeRobot(page);
  await factNode(page, "battery").click();
  await page.keyboard.press("u");
  await expect(page.getByRole("list", { name: "Uses" })).toContainText("The trigger low-battery");
  await page.getByRole("list", { name: "Uses" }).getByRole("button", { name: "deliver", exact: true }).click();
  await expect(skillNode(page, "deliver")).toHaveAttribute("aria-pressed", "true");

  await page.getByRole("radio", { name: "Skills only" }).click();
  await expect(factNode(page, "battery")).toBeHidden();
  await dragLink(page, skillNode(page, "find-user"), await pointIn(skillNode(page, "deliver")));
  await clickEdge(page, "find-user LEADS_TO");
  await expect(linkEditor(page)).toContainText("deliver needs done:find-user");
});

test("a broken layout file is reported, and left alone until it is replaced", async ({ page }) => {
  const broken = '{\n  "version": 1,\n<<<<<<< HEAD\n}';
  mkdirSync(join(scratch, ".worldbench"));
  writeFileSync(join(scratch, LAYOUT), broken);
  writeFileSync(join(scratch, "world.yaml"), "skills:\n  - { name: boil, postconditions: [hot] }\n");
  await drop(page, scratch);
  await expect(page.getByText(`${LAYOUT}:3: this is not valid JSON`)).toBeVisible();
  await skillNode(page, "boil").click();
  await page.keyboard.press("Shift+ArrowDown");
  expect((await projectFiles(page))[LAYOUT]).toBe(broken);
  await button(page, "Replace it").click();
  await expect(button(page, "Replace it")).toBeHidden();
  expect((await projectFiles(page))[LAYOUT]).toContain('"skill:boil": [');
});

test("a large graph is painted from afar, culled up close, and can be narrowed", async ({ page }) => {
  await drop(page, writeLargeProject(scratch, 200));
  const overview = page.getByRole("img", { name: "Overview of 400 nodes" });
  await expect(overview).toBeVisible();
  await expect(page.locator("[data-skill-node]")).toHaveCount(0);
  const picture = () => overview.evaluate((element: HTMLCanvasElement) => element.toDataURL());
  await workspace(page, "Simulate");
  await expect(navigator(page)).toContainText("Next: step-");
  const before = await picture();
  await button(page, "Step").click();
  await expect.poll(picture).not.toBe(before);

  await choose(page, "/", "step-110");
  await expect(skillNode(page, "step-110")).toBeInViewport();
  expect(await page.locator("[data-skill-node]").count()).toBeLessThan(50);
  await expect(page.getByRole("img", { name: "Minimap" })).toBeVisible();
  await page.keyboard.press("Escape");
  for (let step = 0; step < 4; step++) await button(page, "Zoom out").click();
  await expect(overview).toBeVisible();
  await canvas(page).click();
  await expect(canvas(page)).toContainText("Selected the skill step-110");

  await page.keyboard.press("Shift+G");
  await expect(page.getByText(/What the goal needs: \d+ nodes/)).toBeVisible();
  await expect(skillNode(page, "step-75")).toBeAttached();
  await expect(skillNode(page, "step-110")).toHaveCount(0);
  await button(page, "Show the whole graph").click();
  await expect(overview).toBeVisible();
});
