import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "@playwright/test";
import {
  button,
  drop,
  eventRows,
  expect,
  fixture,
  showEvents,
  showPanel,
  skillNode,
  test,
  workspace,
} from "../workbench";

const navigator = (page: Page) => page.getByRole("region", { name: "Navigator" });
const part = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const outcome = (page: Page, result: string) => page.getByRole("combobox", { name: "Outcome" }).selectOption(result);
const expectNext = (page: Page, skill: string) =>
  expect(navigator(page).getByRole("heading", { name: `Next: ${skill}` })).toBeVisible();

async function open(page: Page, folder: string) {
  await drop(page, folder);
  await expect(page.getByRole("button", { name: `Project: ${basename(folder)}` })).toBeVisible();
  await workspace(page, "Simulate");
}

async function disclose(page: Page, title: string) {
  await part(page, title).getByRole("button", { expanded: false }).first().click();
  return part(page, title);
}

async function inspect(page: Page, skill: string) {
  await skillNode(page, skill).click();
  return part(page, "Skill actions");
}

function writeProject(folder: string, world: object) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "world.yaml"), JSON.stringify({ version: 1, ...world }));
  return folder;
}

/** Fifteen sliding tiles, which take far too long to solve optimally. A swap of two makes it unsolvable. */
function writePuzzle(folder: string, tiles: number[]) {
  const areNeighbours = (a: number, b: number) => Math.abs((a % 4) - (b % 4)) + Math.abs((a >> 2) - (b >> 2)) === 1;
  const cells = [...tiles.keys()];
  const moves = cells.flatMap((from) => cells.filter((to) => areNeighbours(from, to)).map((to) => [from, to]));
  const skills = cells.slice(1).flatMap((tile) =>
    moves.map(([from, to]) => ({
      name: `slide-${tile}-${from}-${to}`,
      preconditions: [`t${tile}.at${from}`, `t0.at${to}`],
      postconditions: [`t${tile}.at${to}`, `t0.at${from}`, `NOT t${tile}.at${from}`, `NOT t0.at${to}`],
      idempotent: true,
    })),
  );
  const initial = tiles.map((tile, cell) => `t${tile}.at${cell}`);
  return writeProject(folder, { initial, goal: cells.map((tile) => `t${tile}.at${tile}`), skills });
}

test.describe("on a commute", () => {
  test.beforeEach(async ({ page }) => {
    await open(page, fixture("commute"));
    await expectNext(page, "walk-to-stop");
  });

  test("steps reach the goal, the Map's answer stays, and the past has its own advice", async ({ page }) => {
    await expect(page.getByText("ride-bus needs at.stop, which is false")).toBeInViewport();
    await button(page, "Step").click();
    await expectNext(page, "ride-bus");
    await expect(part(page, "Map and Live")).toContainText(/Map sayswalk-to-stop.*Live saysride-bus/);
    await button(page, "Step").click();
    await expect(navigator(page)).toContainText("Goal reached");
    await showEvents(page);
    await expect(eventRows(page)).toHaveCount(6);

    await button(page, "Go to the start").click();
    await expectNext(page, "walk-to-stop");
    await button(page, "Run").click();
    await expect(page.getByText(/^Forked after event 0/)).toBeVisible();
    await expect(navigator(page)).toContainText("Goal reached");
  });

  test("a blocked skill is refused, and nothing is appended", async ({ page }) => {
    const actions = await inspect(page, "ride-bus");
    await button(page, "Run this skill").click();
    await expect(actions.getByRole("alert")).toHaveText("Refused: ride-bus needs at.stop, which is false.");
    await showEvents(page);
    await expect(eventRows(page)).toHaveText([/The session began/]);
  });

  test("a failure is planned round, and a partial result asks for its effects", async ({ page }) => {
    await outcome(page, "failed");
    await button(page, "Step").click();
    await expectNext(page, "take-taxi");
    await expect(part(page, "Replan")).toContainText("walk-to-stop failed");
    await expect(part(page, "Replan").getByRole("deletion")).toHaveText(["walk-to-stop", "ride-bus"]);

    await outcome(page, "partial");
    await button(page, "Step").click();
    await page.getByRole("checkbox", { name: "receipt" }).check();
    await button(page, "Finish").click();
    await expect(part(page, "Unreachable goal")).toContainText("unblock walk-to-stop");
    await button(page, "Apply repair").click();
    await expectNext(page, "walk-to-stop");
  });

  test("a step goes phase by phase, and a run pauses at a breakpoint", async ({ page }) => {
    for (const phase of ["Gate", "Execute", "Write back"]) {
      await page.keyboard.press("p");
      await expect(navigator(page).locator("[aria-current=step]")).toHaveText(phase);
    }
    await expect(navigator(page)).toContainText("Running: walk-to-stop");

    await disclose(page, "Breakpoints and limits");
    await page.getByLabel("Skill or fact to pause at").fill("ride-bs");
    await button(page, "Add breakpoint").click();
    await expect(navigator(page).getByRole("alert")).toContainText("Did you mean ride-bus?");
    await page.getByLabel("Skill or fact to pause at").fill("ride-bus");
    await button(page, "Add breakpoint").click();
    await button(page, "Run").click();
    await expect(navigator(page)).toContainText("Paused at a breakpoint: ride-bus is about to run.");
    await button(page, "Run").click();
    await expect(navigator(page)).toContainText("Goal reached");
  });

  test("critique changes the plan, and every skill says why it is not in it", async ({ page }) => {
    await expect(await inspect(page, "take-taxi")).toContainText("4 dearer");
    await expect(await inspect(page, "water-plants")).toContainText("supplies nothing");
    await button(page, "Force next").click();
    await page.getByRole("tab", { name: "Navigator" }).click();
    await expectNext(page, "water-plants");
    await button(page, "Reset").click();
    await expectNext(page, "walk-to-stop");

    const plan = await disclose(page, "Plan");
    await expect(plan).toContainText("2 steps, cost 3, proved cheapest");
    await expect(plan).toContainText("needs at.stop from 1. walk-to-stop");
    await button(page, "Accept").click();
    await expect(plan).toContainText("accepted");
    await plan.getByRole("button", { name: "Skip ride-bus" }).click();
    await expectNext(page, "take-taxi");
    await page.reload();
    await page.getByRole("tab", { name: "Navigator" }).click();
    await expect(navigator(page)).toContainText("Skipped: ride-bus");
  });

  test("the strategies are compared, and an alternative can be taken", async ({ page }) => {
    const strategy = await disclose(page, "Strategy");
    await expect(strategy).toContainText("Shortest: 1 step, cost 7 (differs from step 1)");
    for (const [name, skill] of [
      ["Shortest", "take-taxi"],
      ["Greedy", "water-plants"],
      ["Cheapest", "walk-to-stop"],
    ]) {
      await strategy.getByRole("radio", { name }).click();
      await expectNext(page, skill);
    }
    await expect(await disclose(page, "Alternatives")).toContainText("1 step, cost 7");
    await expect(strategy).toContainText("Cheapest: 2 steps, cost 3 (followed)");
    await button(page, "Use this plan").click();
    await expectNext(page, "take-taxi");
    await expect(strategy).toContainText("Current plan: 1 step, cost 7 (followed)");
    await expect(strategy).toContainText("Cheapest: 2 steps, cost 3 (differs from step 1)");
  });

  test("the search is stepped, and a node is previewed on the graph", async ({ page }) => {
    await showPanel(page, "Plan search");
    const tree = page.getByRole("list", { name: "Search tree" });
    await button(page, "Expand").click();
    await expect(tree.getByRole("button", { name: "take-taxi" })).toHaveText(/g 7h 0frontier/);
    await tree.getByRole("button", { name: "walk-to-stop" }).click();
    await expect(skillNode(page, "walk-to-stop")).toHaveAttribute("data-status", "done");
    await button(page, "To the end").click();
    await expect(tree.getByRole("button", { name: "ride-bus" })).toHaveText(/g 3h 0goal/);
    await button(page, "Restart the search").click();
    await expect(tree.getByRole("listitem")).toHaveCount(1);
    await expect(skillNode(page, "walk-to-stop")).toHaveAttribute("data-status", "next");
  });
});

test("a repair, a reading, a surprise and an expiry each lead to a new plan", async ({ page }) => {
  await open(page, fixture("cellar"));
  await expect(part(page, "Unreachable goal")).toContainText("Missing: torch.held");
  await expect(part(page, "Map and Live")).toContainText("takes torch.held as given");
  await button(page, "Apply repair").click();
  await expect(navigator(page)).toContainText("assumes hatch == open");

  await button(page, "Step").click();
  const reading = page.getByRole("dialog").getByRole("combobox", { name: "hatch" });
  await expect(reading).toHaveValue("open");
  await reading.selectOption("shut");
  await button(page, "Finish").click();
  await expect(part(page, "Replan")).toContainText("hatch turned out to be shut");
  await expect(part(page, "Replan").getByRole("insertion")).toHaveText("+ lift-hatch");

  await button(page, "Step").click();
  await expectNext(page, "fetch-wine");
  await button(page, "+1m").click();
  await expect(part(page, "Replan")).toContainText(/hatch went stale at \d\d:\d\d:\d\d/);
  await button(page, "Run").click();
  await expect(navigator(page)).toContainText("Goal reached");
});

test("scrubbing stops a run", async ({ page }, testInfo) => {
  const skills = Array.from({ length: 150 }, (_, at) => ({
    name: `climb-${at}`,
    preconditions: [`on${at}`],
    postconditions: [`on${at + 1}`],
  }));
  await open(page, writeProject(testInfo.outputPath("stairs"), { initial: ["on0"], goal: ["on150"], skills }));
  await button(page, "Run").click();
  await expect(button(page, "Pause")).toBeVisible();
  await button(page, "Go to the start").click();
  await expect(button(page, "Run")).toBeVisible();
  await expectNext(page, "climb-0");
});

test("a hard search shows its first plan, and can be stopped", async ({ page }, testInfo) => {
  await disclose(page, "Breakpoints and limits");
  await page.getByLabel("Search for at most").selectOption("2m");
  await open(page, writePuzzle(testInfo.outputPath("tiles"), [5, 4, 7, 6, 1, 0, 3, 2, 13, 12, 15, 14, 9, 8, 11, 10]));
  await expect(navigator(page)).toContainText("Found a plan");
  await button(page, "Stop searching").click();
  await expect(page.getByRole("progressbar", { name: "Search budget used" })).toBeHidden();
  await expect(part(page, "Plan")).toContainText("not proved cheapest");
});

test("out of budget is not called unreachable", async ({ page }, testInfo) => {
  await disclose(page, "Breakpoints and limits");
  await page.getByLabel("Search for at most").selectOption("200ms");
  await open(page, writePuzzle(testInfo.outputPath("tiles"), [0, 2, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]));
  await expect(navigator(page)).toContainText("Out of budget");
  await expect(part(page, "Unreachable goal")).toBeHidden();
});

test("a goal that a broken file puts out of reach says so", async ({ page }, testInfo) => {
  const skills = [{ name: "bake", postconditions: ["bread >= 2"] }];
  await open(page, writeProject(testInfo.outputPath("bakery"), { goal: ["bread"], skills }));
  await expect(navigator(page)).toContainText("The project has 1 error");
  await expect(navigator(page).getByRole("button", { name: "world.yaml:1" })).toBeVisible();
});
