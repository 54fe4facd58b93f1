import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { HOSTILE_FILES, HOSTILE_LOG, HOSTILE_TEXTS } from "../../src/formats/hostile.testkit";
import { form, openFile, showList, sidebar } from "../editing";
import { answer, card } from "../learn/lesson-driver";
import { button, drop, eventRows, expect, expectWorkspace, showPanel, skillNode, test, workspace } from "../workbench";

const MARKUP = "<script>alert(2)</script>";
const ALL = HOSTILE_TEXTS.slice(0, -1).join(" ");
const LESSON = {
  title: ALL,
  summary: ALL,
  steps: [
    {
      say: ALL,
      choices: [
        { text: ALL, why: `Wrong: ${ALL}` },
        { text: "Right", right: true },
      ],
    },
  ],
};

async function expectText(page: Page, place: ReturnType<Page["locator"]>, text = MARKUP) {
  await expect(place.first()).toContainText(text);
  await expect(page.locator('[onerror], body script:not([src]), [src*="outside"], [href*="alert"]')).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  const unmended = await page.evaluate(() => {
    const texts = [...document.querySelectorAll("[title]")].map((each) => each.getAttribute("title"));
    // A field keeps what the file says, and an override cannot reach out of it.
    const body = document.body.cloneNode(true) as HTMLElement;
    for (const field of body.querySelectorAll("textarea")) field.remove();
    return [document.title, body.textContent, ...texts].join("\n").match(/.{0,40}\u202E/gu);
  });
  expect(unmended, "an override would reverse the rest of its sentence").toBeNull();
}

async function openTab(page: Page, name: string) {
  await showPanel(page, name);
  return page.locator(`[data-panel=${name.toLowerCase()}]`);
}

test("hostile text stays text in every panel, and no request leaves the page's origin", async ({
  page,
  context,
}, info) => {
  const { origin } = new URL(page.url());
  const escapes: string[] = [];
  await context.route(
    (url) => url.origin !== origin,
    (route) => {
      escapes.push(route.request().url());
      return route.abort();
    },
  );
  page.on("dialog", (dialog) => {
    escapes.push(dialog.message());
    return dialog.dismiss();
  });
  const folder = info.outputPath("<b>a\u202Eexe");
  mkdirSync(folder, { recursive: true });
  for (const [path, text] of Object.entries({ ...HOSTILE_FILES, "lesson.yaml": JSON.stringify(LESSON) }))
    writeFileSync(join(folder, path), text);
  writeFileSync(info.outputPath("log.jsonl"), HOSTILE_LOG);

  await drop(page, folder);
  await expect(skillNode(page, "__proto__")).toBeAttached();
  await expectText(page, page.locator(".react-flow"));
  await workspace(page, "Simulate");
  await expectText(page, await openTab(page, "Navigator"));

  await drop(page, info.outputPath("log.jsonl"));
  await expectWorkspace(page, "Debug");
  await expectText(page, await openTab(page, "Findings"), "allowed");
  await showPanel(page, "World");
  await expectText(page, page.getByRole("region", { name: "World" }), "__proto__");
  await expectText(page, await openTab(page, "Triggers"));
  await openTab(page, "Timeline");
  await openTab(page, "Events");
  await eventRows(page)
    .filter({ hasText: "longlong" })
    .last()
    .getByRole("button", { name: /^Inspect/ })
    .click();
  await expectText(page, await openTab(page, "Inspector"), "longlong");
  await showList(page, "Skills");
  await sidebar(page).getByRole("button", { name: MARKUP }).click();
  await workspace(page, "Simulate");
  await expectText(page, await openTab(page, "Inspector"));
  await workspace(page, "Design");
  await expectText(page, form(page));
  await sidebar(page).getByRole("button", { name: "\uFFFDexe.txt" }).click();
  await expect(form(page).getByLabel("Description")).toHaveValue(/\u202Eexe.txt/);
  await workspace(page, "Simulate");

  await openTab(page, "Context");
  await button(page, "Open the registers").click();
  await expectText(page, page.getByRole("document", { name: "Prompt" }), "outside.invalid");
  await showList(page, "Scenarios");
  await sidebar(page).getByRole("button", { name: "trial" }).first().click();
  await button(page, "Start the runs").click();
  await expectText(page, page.getByRole("list", { name: "Failures" }));
  await page.getByRole("region", { name: "Scenario", exact: true }).getByRole("button", { name: /graph/i }).click();
  await openFile(page, "trial.scenario.yaml");
  await expectText(page, page.getByRole("region", { name: "File" }));

  await button(page, "Export").click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "The project as a zip" }).click();
  expect((await downloading).suggestedFilename()).toMatch(/^[\w -]+\.zip$/);

  await button(page, "Start the lesson").click();
  await answer(page, 1);
  await expectText(page, card(page), `Wrong: ${HOSTILE_TEXTS[0]} ${HOSTILE_TEXTS[1]}`);
  expect(escapes).toEqual([]);
});
