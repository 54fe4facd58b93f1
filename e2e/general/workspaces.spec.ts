import { mkdirSync, writeFileSync } from "node:fs";
import { form } from "../editing";
import { action, expectDone, expectStep, goOn, openLesson } from "../learn/lesson-driver";
import {
  button,
  command,
  drop,
  expect,
  expectWorkspace,
  exported,
  fixture,
  skillNode,
  test,
  workspace,
} from "../workbench";

test("what is opened chooses the workspace, which offers only its own panels and is kept in the address", async ({
  page,
}) => {
  await expectWorkspace(page, "Simulate");
  await expect(page.getByRole("tab")).toHaveText(["Timeline", "Events", "Navigator"]);
  await command(page, "Show the panel: Machines");
  await expect(page.getByRole("tab", { name: "Machines" })).toHaveAttribute("aria-selected", "true");

  await button(page, "Or a sample transcript").click();
  await expectWorkspace(page, "Debug");
  await expect(page.getByRole("tab", { name: "Findings 1" })).toBeVisible();
  await expect(button(page, "Step")).toHaveCount(0);
  await expect(page.getByText("Goal reached")).toHaveCount(0);
  // The graph has not been on screen for this project.
  expect(await exported(page, "graph.svg")).toContain("run-tests");

  await page.keyboard.press("1");
  await expect(page).toHaveURL(/workspace=design/);
  await page.reload();
  await expectWorkspace(page, "Design");
  const withoutWorkspace = page.url().replace("&workspace=design", "");
  await page.goto("about:blank");
  await page.goto(withoutWorkspace);
  await expectWorkspace(page, "Debug");

  await drop(page, fixture("bakery"));
  await expectWorkspace(page, "Design");
  await expect(page.getByRole("list", { name: "Suggestions" })).toHaveCount(0);
  await skillNode(page, "mix-dough").click();
  await expect(form(page).getByRole("heading", { name: "mix-dough" })).toBeVisible();
  await page.getByRole("tab", { name: /^Suggestions/ }).click();
  await expect(page.getByRole("list", { name: "Suggestions" })).toBeVisible();
  await button(page, "Close the drawer").click();
  await expect(page.getByRole("list", { name: "Suggestions" })).toHaveCount(0);

  await workspace(page, "Learn");
  await command(page, "Show the panel: Timeline");
  await expectWorkspace(page, "Simulate");
});

test("a lesson's step runs in the workspace that it needs", async ({ page }, info) => {
  const folder = info.outputPath("tour");
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/world.yaml`, "goal: hot\nskills: [{ name: boil, postconditions: [hot] }]\n");
  writeFileSync(
    `${folder}/lesson.yaml`,
    `title: Tour
steps:
  - { say: The files., point: project }
  - { say: Press Step., point: step, until: { holds: [hot] } }
  - { say: Find the problems., show: [events, problems], until: { showing: problems } }
`,
  );
  await drop(page, folder);
  await button(page, "Start the lesson").click();
  await expectStep(page, 1);
  await expectWorkspace(page, "Design");
  await goOn(page);
  await expect(button(page, "Step")).toHaveCSS("outline-width", "3px");
  await button(page, "Step").click();
  await expectDone(page);
  await goOn(page);
  await page.getByRole("tab", { name: "Problems" }).click();
  await expectDone(page);

  await openLesson(page, "map-and-state");
  await workspace(page, "Learn");
  await page
    .getByRole("button", { name: /A graph is a map/ })
    .first()
    .click();
  await expectWorkspace(page, "Simulate");
  await expect(action(page, "leave")).toBeVisible();
});
