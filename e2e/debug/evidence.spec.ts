import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { serve } from "../browser";
import {
  bundled,
  button,
  command,
  drop,
  eventRows,
  expect,
  exported,
  inspector,
  openExample,
  showEvents,
  showPanel,
  test,
  workspace,
} from "../workbench";

const TRANSCRIPT = bundled("examples/coding-agent/a-late-edit.jsonl");
const DAY = 86_400_000;
const navigator = (page: Page) => page.getByRole("region", { name: "Navigator" });
const factRow = (page: Page, key: string) => page.locator(`[data-fact-row="${key}"]`);
const reading = (at: number, value: number) => `${JSON.stringify({ at, type: "observe", key: "meter", value })}\n`;

function write(path: string, text: string): string {
  const location = test.info().outputPath(path);
  mkdirSync(dirname(location), { recursive: true });
  writeFileSync(location, text);
  return location;
}

async function openRules(page: Page, text: string) {
  await drop(page, dirname(write("rules/world.yaml", text)));
  await expect(button(page, "Project: rules")).toBeVisible();
}

test("acting on a transcript makes a fork, and leaves the transcript and its findings alone", async ({ page }) => {
  await openExample(page, "Coding agent");
  await drop(page, TRANSCRIPT);
  await expect(page.getByRole("tab", { name: "Findings 1" })).toBeVisible();
  await expect(button(page, "Step")).toHaveCount(0);
  await workspace(page, "Simulate");
  await expect(navigator(page)).toContainText("1 finding");
  await expect(navigator(page)).not.toContainText("Goal reached");
  const before = await exported(page, "events.jsonl");
  const actions = [button(page, "+1m"), page.getByRole("switch", { name: "tests.failing" })];
  for (const [index, control] of actions.entries()) {
    await control.click();
    await expect(button(page, `Session: a-late-edit.jsonl · fork ${index + 1}`)).toBeVisible();
    await button(page, "Back to the recording").last().click();
    await expect(button(page, "Session: a-late-edit.jsonl")).toBeVisible();
  }
  expect(await exported(page, "events.jsonl")).toBe(before);
});

test("unrelated rules check nothing, and the built-in ones are a click away", async ({ page }) => {
  await openRules(page, "goal: [NOT paid]\nskills: [{ name: pay, match: { tool: pay }, preconditions: [approved] }]");
  await drop(page, TRANSCRIPT);
  await expect(page.getByRole("tabpanel", { name: "Findings" })).toContainText("Nothing was checked");
  await workspace(page, "Simulate");
  await expect(navigator(page)).toContainText("Not checked");
  await showPanel(page, "Findings");
  await button(page, "Use the built-in rules").click();
  await expect(button(page, "Project: rules")).toBeVisible();
  await expect(page.getByRole("tab", { name: "Findings 1" })).toBeVisible();
  await workspace(page, "Debug");
  await page.getByRole("radio", { name: "Own rules" }).click();
  await expect(page.getByRole("tab", { name: "Findings 1" })).toBeHidden();
  await expect(button(page, "Session: a-late-edit.jsonl")).toBeVisible();
});

test("a search shows its hit inside a long output, and an episode without times shows none", async ({ page }) => {
  const output = Array.from({ length: 400 }, (_, line) => (line === 200 ? "a Needle here" : `line ${line}`)).join("\n");
  const messages = [
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "Bash", input: { command: "pytest" } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: output }] },
  ];
  await drop(page, write("chat.json", JSON.stringify({ messages })));
  await expect(button(page, "Session: chat.json")).toBeVisible();
  await command(page, "Search the events");
  await page.getByLabel("Search events").fill("needle");
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-panel=inspector] mark")).toHaveText("Needle");
  await expect(page.locator("[data-panel=inspector] mark")).toBeInViewport();
  await expect(page.locator("body")).not.toContainText(/\d\d:\d\d:\d\d/);
  await showPanel(page, "World");
  await factRow(page, "tests.failing").getByRole("button", { name: "tests.failing" }).click();
  await expect(page.locator(".fact-inspector")).toContainText(/Last heardstep \d/);
  await expect(page.locator(".fact-inspector")).not.toContainText(/\d\d:\d\d|ago|just now/);
});

test("a search that is begun while the conversation loads has the focus once it is there", async ({ page }) => {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/Conversation-*.js", (route) => released.then(() => route.continue()));
  await drop(page, write("chat.json", JSON.stringify({ messages: [{ role: "user", content: "Hello" }] })));
  await expect(button(page, "Session: chat.json")).toBeVisible();
  await expect(page.getByLabel("Filter lanes")).toBeVisible();
  await command(page, "Search the events");
  await expect(page.locator(".conversation")).toHaveCount(0);
  release();
  await expect(page.locator(".conversation").getByLabel("Search events")).toBeFocused();
});

test("a long sensor log shows dates, and its stale stretches can be stepped through", async ({ page }) => {
  const start = Date.UTC(2023, 0, 10, 12);
  const isSilent = (day: number) => (day > 100 && day < 111) || (day > 500 && day < 503);
  const days = Array.from({ length: 640 * 4 }, (_, quarter) => quarter / 4).filter((day) => !isSilent(day));
  const log = days.map((day) => reading(start + day * DAY, 8913 + day / 250)).join("");
  await openRules(page, "facts: { meter: { type: number, valid_for: 2d } }");
  await drop(page, write("meter.jsonl", log));
  await expect(button(page, "Session: meter.jsonl")).toBeVisible();
  await factRow(page, "meter").getByRole("button", { name: "meter" }).click();
  await expect(inspector(page).locator(".plot-axis")).toContainText(/^1[01] Jan 2023/);
  await expect(page.locator(".fact-inspector")).toContainText("8915.558 → 8915.559");
  await expect(inspector(page).locator(".plot-stale")).toHaveCount(3);
  const stretches = page.getByRole("list", { name: "Stale stretches" }).getByRole("button");
  await expect(stretches).toHaveText([/Apr 2023.*9d$/, /May 2024.*1d$/]);

  await showEvents(page);
  await expect(eventRows(page).last()).toContainText("meter = 8915.559");

  await button(page, "Go to the start").click();
  await button(page, "Next expiry").click();
  await expect(stretches.first()).toHaveAttribute("aria-current", "true");
  await expect(factRow(page, "meter")).toContainText("stale");
  await expect(page.locator(".fact-inspector")).toContainText("The last report said 8913.4");
  await button(page, "Next stale stretch").click();
  await expect(stretches.last()).toHaveAttribute("aria-current", "true");
  await expect(page.locator(".clock-face")).toContainText("May 2024");
  await button(page, "Next expiry").click();
  await expect(page.getByText("No fact goes stale from here to the end.")).toBeVisible();
  await expect(button(page, "Session: meter.jsonl")).toBeVisible();
});

test("a followed feed that falls silent goes stale by the wall clock, and gains no event", async ({ page }) => {
  const heard = (lifetime: string) =>
    `${JSON.stringify({ at: Date.now(), type: "observe", key: "meter", value: 1, valid_for: lifetime })}\n`;
  const file = write("feed.jsonl", heard("1h"));
  const { url, stop } = await serve(file, "--follow");
  try {
    await page.goto(url);
    await expect(factRow(page, "meter")).toContainText("59m");
    appendFileSync(file, heard("2s"));
    await expect(factRow(page, "meter")).toContainText("stale");
    appendFileSync(file, heard("1h"));
    await expect(factRow(page, "meter")).toContainText("59m");
    await expect(button(page, "Session: feed.jsonl")).toBeVisible();
    const lines = (text: string) => text.trim().split("\n").length;
    expect(lines(await exported(page, "events.jsonl"))).toBe(lines(readFileSync(file, "utf8")));
  } finally {
    stop();
  }
});
