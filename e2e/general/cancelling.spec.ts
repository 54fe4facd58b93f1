import { writeFileSync } from "node:fs";
import { cancelAtOnce, cancelMidway } from "../cancel";
import { button, drop, expect, test } from "../workbench";

test("packing and reading a shared file can be cancelled", async ({ page }, info) => {
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  async function save() {
    await button(page, "Export").click();
    await page.getByRole("menuitem", { name: "Share as a link" }).click();
    await button(page, "Save as a file").click();
  }
  await page.evaluate(cancelAtOnce, "Packing the file");
  await save();
  await expect(page.getByText("Packing the file was cancelled.")).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), save()]);
  await download.saveAs(info.outputPath("shared.zip"));
  expect(downloads).toHaveLength(1);

  await page.evaluate(cancelAtOnce, "Checking the shared project");
  await drop(page, info.outputPath("shared.zip"));
  await expect(page.getByText("Checking the shared project was cancelled.")).toBeVisible();
  await drop(page, info.outputPath("shared.zip"));
  await expect(page.getByRole("button", { name: /^Project: Resume workflow.*2/ })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a cancelled export, fork or first opening leaves nothing, and is no failure", async ({ page }, info) => {
  const lines = Array.from({ length: 300_000 }, (_, at) => `{"at":${at},"type":"observe","key":"k${at % 9}"}\n`);
  writeFileSync(info.outputPath("long.jsonl"), lines.join(""));
  await drop(page, info.outputPath("long.jsonl"));
  await expect(page.getByText("Event 300,000 of 300,000")).toBeVisible();
  await expect(page.getByText("You can look around")).toHaveCount(0);
  const downloads = [];
  page.on("download", (download) => downloads.push(download));

  async function cancel(label: string, start: () => Promise<unknown>) {
    await page.evaluate(cancelMidway, label);
    await start();
    await expect(page.getByRole("status").filter({ hasText: `${label} was cancelled.` })).toBeVisible();
  }
  await button(page, "Export").click();
  await cancel("Writing the event log", () => page.getByRole("menuitem", { name: "events.jsonl" }).first().click());
  await cancel("Making the fork", () => button(page, "Fork").click());
  await expect(button(page, "Saved")).toBeVisible();
  await button(page, "Session: long.jsonl").click();
  await expect(page.getByRole("menu")).toContainText("long.jsonl");
  await expect(page.getByRole("menu")).not.toContainText("· fork");

  // Without its cache, the session has to be replayed.
  await page.addInitScript(() => void indexedDB.deleteDatabase("worldbench-cache"));
  await page.addInitScript(cancelMidway, "Opening the session");
  await page.reload();
  await expect(button(page, "Session: Session 3")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(downloads).toEqual([]);
});
