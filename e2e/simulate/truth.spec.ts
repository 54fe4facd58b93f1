import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, drop, expect, factNode, openExample, test } from "../workbench";

const at = (second: number) => new Date(Date.UTC(2026, 0, 1, 12, 0, second)).toISOString();
const cause = "deliver ran on a wrong belief: door == open";
const RUN = [
  { at: at(0), type: "scenario", name: "facts-never-expire", seed: 3, lifetimes: { "*": "never" } },
  { at: at(0), type: "truth", key: "door", value: "open" },
  { at: at(0), type: "truth", key: "battery", value: 34 },
  { at: at(0), type: "observe", key: "door", value: "open", source: "camera_2" },
  { at: at(20), type: "truth", key: "door", value: "closed" },
  { at: at(50), type: "start", skill: "deliver" },
  { at: at(55), type: "skill", skill: "deliver", result: "failed" },
  { at: at(55), type: "verdict", ending: "the agent gave up", breaches: [{ cause, detail: "shut", seq: 7, line: 2 }] },
];

test.use({ timezoneId: "UTC" });

test("a run shows the truth beside a wrong belief, plays to its end, and forks without it", async ({ page }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const log = join(info.outputDir, "run.events.jsonl");
  writeFileSync(log, RUN.map((event) => `${JSON.stringify(event)}\n`).join(""));
  await openExample(page, "Home robot");
  await drop(page, log);
  const banner = page.getByRole("region", { name: "Simulated run" });
  const position = page.getByRole("slider", { name: "Position" });
  const door = factNode(page, "door");
  await expect(banner).toContainText("Failed: facts-never-expire, seed 3");
  await expect(banner).toContainText("facts never expire");
  // Under the project's own 30 seconds it would be stale by now.
  await expect(door).toContainText(/believed open.*really closed/);
  await expect(page.locator('[data-fact-row="door"]')).toContainText("really closed");
  await page.getByRole("tab", { name: "Timeline" }).click();
  await expect(page.locator('[data-lane="truth:door"]')).toBeVisible();

  await page.keyboard.press("}");
  await expect(position).toHaveValue("5");
  await expect(page.getByText("Really closed, but the agent believes open")).toBeVisible();
  await expect(page.locator(".plot-wrong")).toHaveCount(1);
  await button(page, "Previous event").click();
  await expect(door).toHaveAttribute("data-standing", "right");
  await button(page, "Next skill").click();
  await expect(position).toHaveValue("6");
  await banner.getByRole("button", { name: "event 7" }).click();
  await expect(page.getByRole("heading", { name: "Event 7" })).toBeVisible();

  await page.getByLabel("Clock speed").selectOption("60");
  await button(page, "Play from the start").click();
  await expect(position).toHaveValue("8");
  await expect(button(page, "Start the clock")).toBeVisible();
  await expect(page.getByRole("group", { name: "Clock" }).locator("time")).toHaveText("12:00:55");
  await expect(position).toHaveAttribute("max", "8");

  await page.getByRole("switch", { name: "parcel.loaded" }).click();
  await expect(page.getByRole("region", { name: "Fork of a run" })).toBeVisible();
  await expect(page.locator(".really")).toHaveCount(0);
  await button(page, "Open the original").click();
  await banner.getByRole("button", { name: "line 2" }).click();
  await expect(page.getByText("The robot drives into a door").first()).toBeVisible();
});
