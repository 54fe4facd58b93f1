import { writeFileSync } from "node:fs";
import { editor, enter, field, form, openFile } from "../editing";
import { button, command, drop, expect, factNode, skillNode, test, workspace } from "../workbench";

const canvas = (page) => page.getByRole("application", { name: "Canvas" });
const dialog = (page) => page.getByRole("dialog");
const cell = (page, key) => page.locator(`[data-fact-cell="${key}"]`);
const actions = (page, skill) => page.getByRole("list", { name: `Actions of ${skill}` }).getByRole("listitem");

async function pointIn(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width * across, y + height * down] as const;
}

async function dragLink(page, node, to) {
  await page.mouse.move(...(await pointIn(node.locator("..").locator(".port.source"))));
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 8 });
  await page.mouse.up();
}

async function name(page, text) {
  await dialog(page).getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
  await expect(dialog(page)).toBeHidden();
}

async function choose(page, node, item) {
  await node.click({ button: "right" });
  await page.getByRole("menuitem", { name: item }).click();
}

test("a skill is given a parameter by mouse, and plans for every object", async ({ page }) => {
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("menuitem", { name: "New empty project" }).click();
  await expect(button(page, "Add the first skill")).toBeVisible();
  const [light, sweep] = [skillNode(page, "light"), skillNode(page, "sweep")];

  await test.step("generalise a skill about one room", async () => {
    await page.mouse.dblclick(...(await pointIn(canvas(page), 0.15, 0.2)));
    await name(page, "light");
    await dragLink(page, light, await pointIn(canvas(page), 0.42, 0.2));
    await name(page, "lit:study");
    await choose(page, light, "Make study a parameter");
    await dialog(page).getByLabel("Name of the kind").fill("room");
    await dialog(page).getByLabel("Its objects").fill("study, hall");
    await button(page, "Add the parameter").click();
    await expect(light).toContainText("lit:{room}");
    await expect(light).toContainText("2 of 2 ready");
    await expect(page.locator("[data-fact-node]")).toHaveCount(1);
  });

  await test.step("links to a family bring the parameter along", async () => {
    await dragLink(page, factNode(page, "lit:*"), await pointIn(canvas(page), 0.66, 0.2));
    await name(page, "sweep");
    await expect(sweep).toContainText("0 of 2 ready");
    await dragLink(page, sweep, await pointIn(canvas(page), 0.66, 0.75));
    await expect(dialog(page).getByLabel("What it is about")).toHaveValue("room");
    await name(page, "clean");
    await expect(sweep).toContainText("clean:{room}");
  });

  await test.step("plan for the whole family, and for an object that is added later", async () => {
    await choose(page, factNode(page, "clean:*"), "Plan to here");
    const plan = page.getByRole("region", { name: "Navigator" });
    await expect(plan).toContainText("4 steps");
    await expect(plan).toContainText("sweep(hall)");
    await command(page, "Show the table of objects");
    await page.getByLabel("Add to room").fill("attic, shed");
    await page.keyboard.press("Enter");
    await expect(plan).toContainText("8 steps");
    await button(page, "Rename shed").click();
    await name(page, "garage");
    await expect(plan).toContainText("sweep(garage)");
    await button(page, "Back to the graph").click();
    await expect(sweep.locator(".route-stop")).toHaveText(/^\d, \d \+2$/);
  });

  await test.step("run one action by hand", async () => {
    await workspace(page, "Simulate");
    await light.click();
    await page.getByRole("group", { name: "Arguments" }).getByLabel("room").selectOption("attic");
    await button(page, "Run this action").click();
    await expect(factNode(page, "lit:*")).toContainText("1 of 4 true");
    await sweep.click();
    await expect(actions(page, "sweep").first()).toContainText("sweep(attic)ready");
    await expect(actions(page, "sweep").filter({ hasText: "sweep(hall)" })).toContainText("needs lit:hall");
    await button(page, "Show the table of objects").click();
    await expect(cell(page, "lit:attic")).toHaveText("true");
    await button(page, "Delete garage").click();
    await expect(cell(page, "lit:garage")).toBeHidden();
    await button(page, "Back to the graph").click();
  });

  await test.step("the form renames the parameter, and takes a shift and a computed cost", async () => {
    await workspace(page, "Design");
    await enter(page, "Name of the parameter room", "place");
    await expect(sweep).toContainText("clean:{place}");
    await field(page, "Add to postconditions").fill("dust -");
    await page.getByRole("option", { name: "-=" }).click();
    await page.keyboard.type("2");
    await page.keyboard.press("Enter");
    await expect(sweep).toContainText("dust -= 2");
    await form(page).getByRole("button", { name: "Compute it" }).click();
    await dialog(page).getByRole("textbox", { name: "Cost" }).fill("size(args.place)");
    await button(page, "Set the cost").click();
    await expect(sweep).toContainText("cost size(args.place)");
    await workspace(page, "Simulate");
    await expect(actions(page, "sweep").first()).toContainText("ready, costs 5");
    await openFile(page, "world.yaml");
    await expect(editor(page)).toContainText("clean:{room}");
  });
});

test("a skill that the plan needs again is shown as blocked, not as done", async ({ page }, info) => {
  writeFileSync(
    info.outputPath("world.yaml"),
    `objects: { cup: [red, blue] }
initial: [hand.free]
goal: ["clean:{cup}"]
skills:
  - { name: take, for: { c: cup }, preconditions: [hand.free], postconditions: [NOT hand.free, "held:{c}"] }
  - { name: wash, for: { c: cup }, preconditions: ["held:{c}"], postconditions: [hand.free, "clean:{c}"] }`,
  );
  await drop(page, info.outputPath("world.yaml"));
  await expect(skillNode(page, "take")).toBeVisible();
  await workspace(page, "Simulate");
  await button(page, "Step").click();
  const waiting = page.getByRole("region", { name: "Why the others wait" });
  await expect(waiting).toContainText("needs hand.free");
  await expect(waiting.getByRole("img")).toHaveAccessibleName("blocked");
});
