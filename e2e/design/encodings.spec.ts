import * as fs from "node:fs";
import { dirname } from "node:path";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { expectAccessible } from "../accessible";
import { serve } from "../browser";
import { editor, openFile, putCursorAfter } from "../editing";
import { button, drop, expect, skillNode, test } from "../workbench";

const big5 = (text: string) => Buffer.from(createMultibyteEncoder("big5")(text));
const skill = (description: string) => `---\nname: door\ndescription: ${description}\n---\n`;

function written(path: string, bytes: Uint8Array) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, bytes);
  return path;
}

test("a Big5 skill is read once its encoding is chosen, and stays Big5 until it is converted", async ({
  page,
}, info) => {
  const path = written(info.outputPath("agent/door/SKILL.md"), big5(skill("偵測門")));
  const server = await serve(info.outputPath("agent"));
  try {
    await page.goto(server.url);
    await button(page, "Choose the encoding…").click();
    const dialog = page.getByRole("dialog", { name: "Choose the encoding of door/SKILL.md" });
    await expect(dialog).toContainText("not UTF-8, at line 3");
    await dialog.getByRole("radio", { name: /Big5/ }).check();
    await expect(dialog.getByLabel("Preview")).toHaveText("description: 偵測門");
    await expectAccessible(page, ".dialog");
    await page.keyboard.press("Enter");
    await expect(skillNode(page, "door")).toBeVisible();

    await openFile(page, "door/SKILL.md");
    await putCursorAfter(page, "description: 偵測門");
    await page.keyboard.insertText("功");
    await page.keyboard.press("ControlOrMeta+s");
    await expect.poll(() => fs.readFileSync(path)).toEqual(big5(skill("偵測門功")));
    await page.reload();
    await openFile(page, "door/SKILL.md");

    await putCursorAfter(page, "description: 偵測門功");
    await page.keyboard.insertText("门");
    const refusal = page.getByText('saved as Big5, which cannot hold "门"');
    await expect(refusal).toBeVisible();
    await expect(page.locator(".save-mark")).toHaveText("Not saved");
    await page.getByRole("region", { name: "File" }).getByRole("button", { name: "Convert to UTF-8" }).click();
    await expect(refusal).toBeHidden();
    await expect(editor(page)).toContainText("偵測門功门");
    await page.getByRole("button", { name: /unsaved change/ }).click();
    const changed = page.getByRole("list", { name: "Changes to door/SKILL.md" }).locator("[data-tone] code");
    await expect(changed).toHaveText(["description: 偵測門功", "description: 偵測門功门"]);
    await page.keyboard.press("Escape");
    await page.keyboard.press("ControlOrMeta+s");
    await expect.poll(() => fs.readFileSync(path, "utf8")).toBe(skill("偵測門功门"));
  } finally {
    server.stop();
  }
});

test("a Big5 table and event log ask for their encoding, and Enter imports the table", async ({ page }, info) => {
  await drop(
    page,
    written(info.outputPath("room.csv"), big5("time,溫度\n2026-01-13T10:00Z,20\n2026-01-13T11:00Z,21\n")),
  );
  await page.getByRole("radio", { name: /Big5/ }).check();
  await button(page, "Use this encoding").click();
  await page.getByLabel("Fact for 溫度").press("Enter");
  await expect(page.locator('[data-fact-row="溫度"]')).toContainText("21");

  await drop(page, written(info.outputPath("a.jsonl"), big5('{"at":0,"type":"observe","key":"門","value":true}\n')));
  await expect(page.getByRole("radio", { name: /Big5/ })).toBeChecked();
  await button(page, "Use this encoding").click();
  await expect(page.locator('[data-fact-row="門"]')).toContainText("true");
});

test("a recording that the command opens with --encoding asks nothing", async ({ page }, info) => {
  const path = written(info.outputPath("a.jsonl"), big5('{"at":0,"type":"observe","key":"門","value":true}\n'));
  const server = await serve(path, "--encoding", "big5");
  try {
    await page.goto(server.url);
    await expect(page.locator('[data-fact-row="門"]')).toContainText("true");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  } finally {
    server.stop();
  }
});
