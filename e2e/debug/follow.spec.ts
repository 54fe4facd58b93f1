import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, type Page } from "@playwright/test";
import { bundled, button, exported, factNode, showPanel, commandTest as test } from "../workbench";

const TRANSCRIPT = readFileSync(bundled("examples/coding-agent/a-late-edit.jsonl"), "utf8");
const LINES = TRANSCRIPT.split(/(?<=\n)/);
const SUB_AGENT = `${JSON.stringify({
  type: "user",
  sessionId: "a-late-edit",
  uuid: "s1",
  parentUuid: null,
  isSidechain: true,
  agentId: "a1",
  timestamp: "2026-08-03T14:03:00Z",
  message: { role: "user", content: "Review the change." },
})}\n`;

const banner = (page: Page) => page.getByRole("region", { name: "Following" });
const sessionIn = (page: Page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("session");

function write(path: string, text: string): string {
  const location = test.info().outputPath(path);
  mkdirSync(dirname(location), { recursive: true });
  writeFileSync(location, text);
  return location;
}

test("a file opens from the command, and opens the same session until it changes", async ({ page, worldbench }) => {
  const file = write("run.jsonl", LINES.slice(0, 18).join(""));
  const { url } = await worldbench(file);
  const open = async (rows: number) => {
    await page.goto("about:blank");
    await page.goto(url);
    await expect(page.locator(".finding")).toHaveCount(rows);
    expect(page.url()).not.toContain("recording=");
    return sessionIn(page);
  };
  const first = await open(1);
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("menuitem", { name: "Resume workflow" }).first().click();
  await expect(button(page, "Project: Resume workflow")).toBeVisible();
  expect(await open(1)).toBe(first);
  appendFileSync(file, LINES.slice(18).join(""));
  expect(await open(2)).not.toBe(first);
});

test("a followed file grows in the page, through a reload, until it is replaced or the command stops", async ({
  page,
  worldbench,
}) => {
  const file = write("run.jsonl", "");
  const { url, stop } = await worldbench(file, "--follow");
  await page.goto(url);
  await expect(banner(page)).toContainText("Waiting for its first record");

  const cut = LINES.slice(0, 11).join("").length + 40;
  appendFileSync(file, TRANSCRIPT.slice(0, cut));
  await expect(page.getByRole("button", { name: /^Session: run/ })).toBeVisible();
  await showPanel(page, "Graph");
  await expect(factNode(page, "code.untested")).toContainText("false");
  const later = LINES.slice(0, 18).join("").length + 40;
  appendFileSync(file, TRANSCRIPT.slice(cut, later));
  await expect(page.getByRole("tab", { name: "Findings 1" })).toBeVisible();
  await expect(factNode(page, "code.untested")).toContainText("true");

  await page.reload();
  await expect(banner(page)).toContainText("Following run.jsonl");
  write("run/subagents/agent-a1.jsonl", SUB_AGENT);
  appendFileSync(file, TRANSCRIPT.slice(later));
  await page.getByRole("tab", { name: "Findings 1" }).click();
  await expect(page.locator(".finding.occurrence")).toContainText("push at");
  const events = (await exported(page, "events.jsonl"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const calls = events.filter(({ type }) => type === "tool_call").map(({ raw }) => raw.line);
  expect(calls).toEqual([2, 4, 6, 8, 10, 12, 15, 17, 19]);
  expect(events.filter(({ agent }) => agent === "a1")).toMatchObject([{ text: "Review the change." }]);

  const first = sessionIn(page);
  writeFileSync(file, TRANSCRIPT.replace("git push", "git status --short"));
  await expect(banner(page)).toContainText(/run\.jsonl was (replaced|truncated)/);
  await button(page, "Follow it as a new session").click();
  await expect(page.getByRole("tab", { name: "Findings 1" })).toBeVisible();
  await expect.poll(() => sessionIn(page)).not.toBe(first);

  stop();
  await expect(banner(page)).toContainText("The worldbench command has stopped");
});
