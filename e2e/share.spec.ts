import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { readLink } from "../src/formats";
import { button, drop, expect, exported, openExample, test } from "./workbench";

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
