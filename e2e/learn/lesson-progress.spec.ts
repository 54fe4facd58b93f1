import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page, TestInfo } from "@playwright/test";
import { showList } from "../editing";
import { bundled, button, command, drop, expect, test } from "../workbench";
import {
  action,
  card,
  expectDone,
  expectFinished,
  expectNotDone,
  expectStep,
  goOn,
  openLesson,
  startOver,
  tryAgain,
} from "./lesson-driver";
import { WALKS } from "./second-half";

const LESSON = `title: Door
session: day.jsonl
position: 1
steps:
  - say: Read this.
  - { say: Go on by one event., until: { position: 2 } }
  - { say: Go to the end., until: { position: 4 } }
`;

function folderWith(info: TestInfo, lesson: string) {
  const folder = info.outputPath("door");
  const log = [0, 1, 2, 3].map((at) => JSON.stringify({ at: 1e12 + at * 1000, type: "observe", key: "door" }));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "world.yaml"), "facts:\n  door: { type: boolean }\n");
  writeFileSync(join(folder, "day.jsonl"), `${log.join("\n")}\n`);
  writeFileSync(join(folder, "lesson.yaml"), lesson);
  return folder;
}

async function begin(page: Page, info: TestInfo) {
  await drop(page, folderWith(info, LESSON));
  await button(page, "Start the lesson").click();
  await expectStep(page, 1);
  await goOn(page);
  await expectStep(page, 2);
}

async function reachLastStep(page: Page) {
  await button(page, "Next event").click();
  await expectDone(page);
  await goOn(page);
  await expectStep(page, 3);
}

const position = (page: Page) => page.getByRole("slider", { name: "Position" });

async function newVisit(page: Page, address: string) {
  const next = await page.context().newPage();
  await next.goto(address);
  return next;
}

test("a recording that is opened after the last lesson outlives it", async ({ page }) => {
  await openLesson(page, "find-the-bug");
  await WALKS["find-the-bug"]?.(page);
  await expectFinished(page);
  await drop(page, bundled("examples/coding-agent/a-late-edit.jsonl"));
  await expect(button(page, "Project: a-late-edit")).toBeVisible();
  await openLesson(page, "find-the-bug");
  await expectStep(page, 1);
  await action(page, "leave").click();
  await expect(button(page, "Session: a-late-edit.jsonl")).toBeVisible();
});

test("Start over asks first", async ({ page }) => {
  await openLesson(page, "facts-expire");
  const begun = page.url();
  await action(page, "restart").click();
  await expect(page.getByRole("dialog")).toContainText("will be gone");
  await button(page, "Cancel").click();
  await page.reload();
  await expectStep(page, 1);
  expect(page.url()).toBe(begun);
  await startOver(page);
  await expect(page).not.toHaveURL(begun);
});

test("a lesson resumes with the playhead where it was", async ({ page, server }, info) => {
  await begin(page, info);
  await reachLastStep(page);
  await button(page, "Next event").click();
  await expect(position(page)).toHaveValue("3");
  await page.goto("about:blank");
  const again = await newVisit(page, server);
  await expectStep(again, 3);
  await expect(position(again)).toHaveValue("3");
  await expectNotDone(again);
});

test("of two tabs, the one behind follows, and going back on purpose stands", async ({ page, server }, info) => {
  await begin(page, info);
  const other = await newVisit(page, server);
  await expectStep(other, 2);
  await reachLastStep(page);
  await expectStep(other, 3);
  await expect(position(other)).toHaveValue("2");
  await action(other, "back").click();
  await expectStep(other, 2);
  await expectStep(page, 2);
  await expect(position(page)).toHaveValue("1");
  await expectNotDone(page);
});

test("a step can be tried again after its session was deleted", async ({ page }, info) => {
  await begin(page, info);
  await reachLastStep(page);
  await showList(page, "Sessions");
  await button(page, "Delete day.jsonl").click();
  await button(page, "Delete").click();
  await expect(page.getByRole("button", { name: /^Session: Session/ })).toBeVisible();
  await tryAgain(page);
  await expect(button(page, "Session: day.jsonl")).toBeVisible();
  await expectStep(page, 3);
  await expect(position(page)).toHaveValue("2");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a class link resumes its one copy, which is ticked once finished", async ({ page, server }, info) => {
  await drop(page, folderWith(info, LESSON));
  await expect(button(page, "Start the lesson")).toBeVisible();
  await command(page, "Share as a link");
  const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
  await page.keyboard.press("Escape");
  await page.goto(link);
  await expectStep(page, 1);
  await goOn(page);
  await action(page, "leave").click();
  await command(page, "Open the example: Home robot");
  await expect(button(page, "Project: Home robot")).toBeVisible();
  await page.goto(link);
  await expectStep(page, 2);
  await reachLastStep(page);
  await button(page, "Go to the end").click();
  await goOn(page);
  await expectFinished(page);

  const again = await newVisit(page, link.replace(/^[^#]*/, server));
  await expectFinished(again);
  await card(again).getByRole("button", { name: "Lessons" }).click();
  await expect(again.getByRole("list", { name: "Lessons" }).getByRole("button", { name: /door/ })).toHaveAccessibleName(
    /finished/,
  );
});

test("Share says when the lesson has a mistake", async ({ page }, info) => {
  await drop(page, folderWith(info, LESSON.replace("{ position: 2 }", "{ happened: { result: succes } }")));
  await expect(page.getByText("The lesson has a mistake.")).toBeVisible();
  await command(page, "Share as a link");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/lesson.yaml:6.*succes/);
  await expect(page.getByRole("dialog")).toContainText("will not start");
});
