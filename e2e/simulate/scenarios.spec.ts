import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { COMMAND } from "../browser";
import { editor, putCursorAfter, showList, sidebar } from "../editing";
import { bundled, button, expect, exported, openExample, skillNode, test } from "../workbench";

const UNTIL_DONE = { timeout: 60_000 };
const sheet = (page: Page) => page.getByRole("region", { name: "Scenario", exact: true });
const rate = (page: Page) => page.getByRole("region", { name: "Success rate" });
const failedRuns = (page: Page) => page.getByRole("list", { name: "Failures" }).getByRole("button", { name: /^Seed/ });
const row = (page: Page, name: string) =>
  page.getByRole("row").filter({ has: page.getByRole("button", { name, exact: true }) });

async function openScenario(page: Page, name: string) {
  await showList(page, "Scenarios");
  await sidebar(page).getByRole("button", { name }).click();
}

/** What `worldbench test` finds for one scenario of an example. */
function byCommand(example: string, scenario: string, ...flags: string[]) {
  const project = bundled("examples", example);
  const args = [COMMAND, "test", project, "--only", scenario, "--json", ...flags];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })).scenarios[0];
}

test("goes from a thousand runs to one failed run on the timeline, as the command finds them", async ({
  page,
}, info) => {
  await openScenario(page, "flaky-steps");
  await button(page, "Start the runs").click();
  const { successes, failures } = byCommand("resume", "flaky-steps", "--runs", "1000", "--logs", info.outputPath());
  await expect(rate(page)).toContainText(`${successes} of 1,000 runs passed`, UNTIL_DONE);
  await expect(rate(page)).toContainText("meets 40%");
  expect(Math.abs(successes - 512)).toBeLessThan(48);
  await expect(page.getByRole("img", { name: /^Runs by cost/ })).toHaveAccessibleName(
    new RegExp(`: ${successes} passed`),
  );
  await expect(sheet(page).locator("canvas")).toHaveCount(2);
  await expect(page.getByLabel("Filter lanes")).not.toBeInViewport();
  await expect(page.locator(".failure-group > .row")).toContainText(
    failures.map(({ cause, runs }) => `${cause}${runs} runs`),
  );

  const { seed, seq } = failures[0];
  await failedRuns(page).first().click();
  await expect(page.getByRole("heading", { name: `Event ${seq}`, exact: true })).toBeVisible();
  await expect(page.getByText(new RegExp(`^Event ${seq} of`))).toBeVisible();
  await expect(page.getByRole("tab", { name: "Timeline" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByText("What went wrong")).toBeInViewport();
  await expect(skillNode(page, "read-resume")).toBeInViewport();
  const log = readFileSync(info.outputPath(`flaky-steps.seed-${seed}.events.jsonl`), "utf8");
  expect(await exported(page, "events.jsonl")).toBe(log);

  // The same run, watched from its start, is the same session.
  await openScenario(page, "flaky-steps");
  await page.getByLabel("First seed").fill(String(seed));
  await button(page, "Watch a run").click();
  await expect(sheet(page)).toBeHidden();
  const firstHeard = log.split("\n").findIndex((line) => !/"type":"(scenario|truth)"/.test(line));
  await expect(page.getByText(new RegExp(`^Event ${firstHeard} of`))).toBeVisible();
  await page.getByRole("button", { name: /^Session:/ }).click();
  await expect(page.getByRole("menuitem", { name: `seed ${seed}` })).toHaveCount(1);
});

test("has one first seed, for runs, sweeps and Run all, which follows the file's", async ({ page }) => {
  await openScenario(page, "flaky-steps");
  await page.getByLabel("First seed").fill("500");
  await page.getByRole("tab", { name: "Sweep" }).click();
  await expect(page.getByLabel("First seed")).toHaveValue("500");
  await page.getByLabel("Vary").selectOption("retries");
  await page.getByLabel("Values").fill("0, 1");
  await page.getByLabel("Runs of each").fill("30");
  await button(page, "Sweep").click();
  const { successes } = byCommand("resume", "flaky-steps", "--runs", "30", "--seed", "500");
  await expect(sheet(page).getByRole("row").nth(1)).toContainText(`${successes} of 30 from seed 500`, UNTIL_DONE);

  await page.getByRole("tab", { name: "Set up" }).click();
  await sheet(page).getByLabel("Seed", { exact: true }).fill("9");
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "Runs" }).click();
  await expect(page.getByLabel("First seed")).toHaveValue("9");
  await page.getByLabel("First seed").fill("77");
  await button(page, "Compare all scenarios").click();
  await page.getByLabel("Runs of each").fill("5");
  await button(page, "Run all").click();
  await expect(row(page, "flaky-steps")).toContainText("of 5 from seed 77", UNTIL_DONE);
});

test("keeps cancelled runs, and says when an edit has outdated them or broken the file", async ({ page }) => {
  await openScenario(page, "flaky-steps");
  await page.getByRole("spinbutton", { name: "Runs" }).fill("1000000");
  await button(page, "Start the runs").click();
  await expect(rate(page)).toBeVisible();
  await expect(sheet(page).getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(button(page, "Start the runs")).toBeVisible();
  await expect(rate(page)).toContainText("unfinished");
  await expect(sheet(page)).not.toContainText("has changed");

  await button(page, "Edit as text").click();
  await putCursorAfter(page, "runs: 200");
  await page.keyboard.type("0");
  await expect(sheet(page)).toContainText("The project has changed since these runs");
  await editor(page).press("x");
  await expect(sheet(page)).toContainText("scenarios/flaky-steps.scenario.yaml:3");
  await expect(sidebar(page).getByRole("button", { name: "has errors flaky-steps" })).toBeVisible();
});

test("sweeps a lifetime, and compares facts that expire with facts that never do", async ({ page }) => {
  await openExample(page, "Home robot");
  await openScenario(page, "facts-expire");
  await page.getByRole("tab", { name: "Sweep" }).click();
  await page.getByLabel("Vary").selectOption("lifetime of door");
  await page.getByLabel("Values").fill("30s, soon");
  await expect(sheet(page).getByRole("alert")).toContainText('"soon" does not fit');
  await page.getByLabel("Values").fill("never, 30s");
  await page.getByLabel("Runs of each").fill("40");
  await button(page, "Sweep").click();
  const [expiring, lasting] = ["facts-expire", "facts-never-expire"].map(
    (name) => byCommand("home-robot", name, "--runs", "40").successes,
  );
  expect(expiring).toBeGreaterThan(2 * lasting);
  await expect(row(page, "30s")).toContainText(`${expiring} of 40`, UNTIL_DONE);
  await expect(row(page, "never")).toContainText(`${lasting} of 40`);
  await page.locator(".u-over").click({ position: { x: 100, y: 50 } });
  await expect(page.getByRole("heading", { name: "Failures at 30s" })).toBeInViewport();
  await button(page, "never").click();
  await failedRuns(page).first().click();
  await expect(
    page.getByRole("button", { name: /^Session: facts-expire, lifetime of door never, seed/ }),
  ).toBeVisible();

  // The open session's own lifetimes must not reach other runs.
  await showList(page, "Scenarios");
  await button(page, "Compare all scenarios").click();
  await page.getByLabel("Runs of each").fill("40");
  await button(page, "Run all").click();
  await expect(row(page, "facts-expire")).toContainText(`${expiring} of 40`, UNTIL_DONE);
  await expect(row(page, "facts-never-expire")).toContainText(`${lasting} of 40`);
  await button(page, "Back to the graph").click();
  await expect(skillNode(page, "deliver")).toBeVisible();
});
