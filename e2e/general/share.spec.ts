import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { readLink } from "../../src/formats";
import { claude, jsonLines } from "../../src/formats/recordings/recordings.testkit";
import { button, drop, expect, exported, openExample, test } from "../workbench";

/** Made by the first version. Never make it again: links that people have sent must go on opening. */
const FROZEN =
  "1.428.eNqNUbFOwzAQbSl0qJhQ2RiMJ4TSkkQCQSRGWMKQgQmERJocJG1qR7YJiqLM7HwFP4EEEn_QmX_hnAqVRC3qxU-589nPz36e29nst6q43z_47l5Zl5hq7CKeuUjCEbAgGsjIFzAcS84KmoGQMWfUsQzK_ClQh3pcBBE1qAQ5bxW_nYsMWMwesZdyGauqaZdl_eDsfLZ3iKnGDiIVfAyBOqoEDHN_mjz4gZJOj5CQc-GQgmR-8gTSIbc8BWaQIOESwjtS9urML68fb1-YamwjAOUoWV0kKaivUKFt2icD08JxbZ06ponjBuWqPNX6VRxMaNlbufb4z1o-kiAywIkJ5FhrrVhUUnUblf5HdbY-1fy6SOa57Y1-a7WF9VhqaJOiacYi8qXWNPc3n3wRs4YBnrvV1fMd_N7x_9nW1Q_3laB2";

const dialog = (page: Page) => page.getByRole("dialog", { name: "Share" });
const linkIn = (page: Page) => dialog(page).getByRole("textbox").inputValue();

async function openDialog(page: Page) {
  await button(page, "Export").click();
  await page.getByRole("menuitem", { name: "Share as a link" }).click();
}

function textOf(link: string) {
  const entries = readLink(link.split("#share=")[1]);
  return entries.ok ? entries.value.map(({ bytes }) => Buffer.from(bytes).toString()).join("\n") : entries.problem;
}

test("a link opens the session at its playhead in another browser, once", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Step").click();
  await expect(page.getByText(/^Event [3-9] of/)).toBeVisible();
  await button(page, "Previous event").click();
  await expect(page.getByText("In the past")).toBeVisible();
  const place = await page.locator(".scrubber-place").innerText();
  const log = await exported(page, "events.jsonl");
  await openDialog(page);
  await expect(dialog(page)).toContainText("only for people who run Worldbench themselves");
  await button(page, "Copy the link").click();
  await expect(button(page, "Copied")).toBeVisible();

  const other = await browser.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(other.getByText("as your own copy")).toBeVisible();
  await expect(other.locator(".scrubber-place")).toHaveText(place);
  expect(await exported(other, "events.jsonl")).toBe(log);
  await other.reload();
  await expect(button(other, "Project: Resume workflow")).toBeVisible();
  await expect(other.locator(".scrubber-place")).toHaveText(place);
  await other.close();
});

test("an old link opens as a new copy each time, and a bad one says why not", async ({ page, server }) => {
  await page.goto(`${server}#share=${FROZEN}`);
  await expect(button(page, "Project: Porch")).toBeVisible();
  await expect(page.getByText("Event 2 of 3")).toBeVisible();
  await expect(page.locator('[data-fact-row="door"]')).toContainText("open");
  await page.goto(`${server}#share=${FROZEN}`);
  const second = page.getByRole("button", { name: /^Project: Porch.*2/ });
  await expect(second).toBeVisible();

  await page.goto(`${server}#share=${FROZEN.slice(0, 100)}`);
  await expect(page.getByText("The link was not opened: it was cut short")).toBeVisible();
  await page.goto(`${server}#share=2.abc`);
  await expect(page.getByText("a newer version of Worldbench")).toBeVisible();
  await expect(second).toBeVisible();
});

test("a lesson travels with its recording, and starts for whoever opens it", async ({ page, server }) => {
  await page.goto(`${server}#lesson=find-the-bug`);
  await expect(button(page, "Project: Find the bug")).toBeVisible();
  await openDialog(page);
  await expect(dialog(page).getByRole("radio", { name: "The lesson" })).toBeChecked();
  await expect(dialog(page)).toContainText("included with all its text");
  const link = await linkIn(page);
  await page.keyboard.press("Escape");
  await page.goto(link);
  await expect(page.getByRole("button", { name: /^Project: Find the bug.*2/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /^Session: party/ })).toBeVisible();
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("Step 1 of");
});

test("private text can stay behind, and a large session goes as a file", async ({ page }, info) => {
  const folder = info.outputPath("Notes");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "world.yaml"), "goal: tidy\n");
  const text = `my secret ${randomBytes(40_000).toString("hex")}`;
  const message = { at: "2026-01-01T00:00:00Z", type: "message", role: "user", text };
  writeFileSync(join(folder, "chat.jsonl"), `${JSON.stringify(message)}\n`);
  await drop(page, folder);
  await button(page, "chat.jsonl").click();
  await expect(page.getByRole("button", { name: /^Session: chat/ })).toBeVisible();

  await openDialog(page);
  await expect(dialog(page).getByRole("radio", { name: "without its text" })).toBeChecked();
  const shared = textOf(await linkIn(page));
  expect(shared).toContain('"type":"message"');
  expect(shared).not.toContain("my secret");

  await dialog(page).getByRole("radio", { name: "Every event" }).check();
  await expect(dialog(page)).toContainText("may hold private text");
  await expect(dialog(page)).toContainText("too large for a link");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as a file").click()]);
  const saved = info.outputPath(download.suggestedFilename());
  await download.saveAs(saved);
  await openExample(page, "Home robot");
  await drop(page, saved);
  await expect(page.getByRole("button", { name: /^Project: Notes.*2/ })).toBeVisible();
  expect(await exported(page, "events.jsonl")).toContain(text);
});

const TOKEN = `ghp_${"a1B2".repeat(9)}`;

async function dropTranscript(page: Page, path: string) {
  writeFileSync(
    path,
    jsonLines(
      claude.says(1, "Fix the Zanzibar build"),
      claude.calls(2, "a", `curl -H "Authorization: token ${TOKEN}" example.com`),
      claude.answers(3, "a", "DB_PASSWORD=hunter2024"),
      claude.calls(4, "b", "cd /home/zanzibar && go test ./... | tail"),
      claude.answers(5, "b", "--- FAIL: TestZanzibar\nFAIL"),
      claude.calls(6, "c", "git push"),
      claude.answers(7, "c", ""),
    ),
  );
  await drop(page, path);
  await expect(page.locator(".finding").first()).toBeVisible();
}

test("a transcript's default link holds none of its text, and opens with the same findings", async ({
  page,
  browser,
}, info) => {
  await dropTranscript(page, info.outputPath("zanzibar.jsonl"));
  await expect(page.locator(".finding", { hasText: "a pipe hid the exit code" })).toBeVisible();
  const findings = await page.locator(".finding").allTextContents();
  await openDialog(page);
  await expect(dialog(page)).toContainText("the calls cannot be checked");
  const link = await linkIn(page);
  expect(textOf(link)).toContain('"type":"tool_call"');
  expect(textOf(link)).not.toMatch(/zanzibar|ghp_|hunter|example\.com/i);

  const other = await browser.newPage();
  await other.goto(link);
  await expect(other.locator(".finding")).toHaveText(findings);
  await other.close();
});

test("secrets are masked in a link and an export with text, and one can be left in", async ({ page }, info) => {
  await dropTranscript(page, info.outputPath("zanzibar.jsonl"));
  await openDialog(page);
  await dialog(page).getByRole("radio", { name: "Every event" }).check();
  await expect(dialog(page)).toContainText("2 likely secrets masked");
  expect(textOf(await linkIn(page))).toContain("Zanzibar");
  expect(textOf(await linkIn(page))).not.toMatch(/ghp_|hunter/);
  await dialog(page).getByRole("checkbox", { name: "PASSWORD=hun" }).uncheck();
  await expect(dialog(page)).toContainText("1 of 2 likely secrets masked");
  expect(textOf(await linkIn(page)).match(/ghp_|hunter2024/g)).toEqual(["hunter2024"]);
  await page.keyboard.press("Escape");

  expect(await exported(page, "events.jsonl")).not.toMatch(/ghp_|hunter/);
  await expect(page.getByText("2 likely secrets were masked in events.jsonl")).toBeVisible();
  await button(page, "Review").click();
  await page.getByRole("checkbox", { name: "GitHub token" }).uncheck();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export again").click()]);
  expect(readFileSync(await download.path(), "utf8").match(/ghp_\w+|hunter/g)).toEqual([TOKEN]);
});
