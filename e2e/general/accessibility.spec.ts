import { writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import axe from "axe-core";
import { claude, jsonLines } from "../../src/formats/recordings/recordings.testkit";
import { openFile, showList, sidebar } from "../editing";
import { answer, expectWrongAnswer, openLesson } from "../learn/lesson-driver";
import {
  bundled,
  button,
  command,
  drop,
  expect,
  exported,
  factNode,
  fixture,
  openExample,
  showPanel,
  test,
  workspace,
} from "../workbench";

const SIDE = "main nav";
const SHEET = ".middle > [data-closable]";
const ADVICE = "#navigator, #form, #inspector";
const DIALOG = "[role=dialog]";

test.slow();
test.beforeEach(({ page }) => page.evaluate(axe.source));

/** Scans one part, once it shows `text`: by every rule in the light theme, and by those of colour in the dark. */
async function scan(page: Page, selector: string, text: string | RegExp) {
  const part = page.locator(selector).last();
  await expect(part).toContainText(text);
  const faults = () =>
    part.evaluate(async (element) => {
      const found = [];
      for (const theme of ["dark", "light"]) {
        document.documentElement.dataset.theme = theme;
        const rules = theme === "dark" && { runOnly: ["color-contrast", "link-in-text-block"] };
        const { violations } = await window.axe.run(element, { resultTypes: ["violations"], preload: false, ...rules });
        for (const { id, nodes } of violations.filter(({ impact }) => impact === "serious" || impact === "critical")) {
          found.push(...nodes.map(({ html, failureSummary }) => `${theme} ${id}: ${html} ${failureSummary}`));
        }
      }
      return found;
    });
  // Advice is dimmed for as long as it is being worked out, so only a fault that lasts counts.
  await expect.configure({ soft: true }).poll(faults, `${selector} showing ${text}`).toEqual([]);
}

async function scanAndClose(page: Page, text: string | RegExp, selector = DIALOG) {
  await scan(page, selector, text);
  await page.keyboard.press("Escape");
  await expect(page.locator(selector)).toHaveCount(0);
}

async function scanTab(page: Page, name: string, text: string | RegExp) {
  await showPanel(page, name);
  await scan(page, `[data-panel=${name.toLowerCase()}]`, text);
}

async function scanAfter(page: Page, title: string, selector: string, text: string | RegExp) {
  await command(page, title);
  await (selector === DIALOG ? scanAndClose(page, text) : scan(page, selector, text));
}

test("the first screen and its menus and dialogs have no serious fault in either theme", async ({ page }) => {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
  }
  await expect(button(page, "Step")).toHaveCSS("transition-duration", "0s");
  await button(page, "Step").click();
  await scan(page, "html", "done");
  await page.keyboard.press("ControlOrMeta+k");
  await scanAndClose(page, "Undo");
  await scanAfter(page, "Keyboard shortcuts", DIALOG, "Redo");
  await scanAfter(page, "Take the lessons", "main", "Facts expire");
  await workspace(page, "Simulate");
  await scanAfter(page, "Open a recording", DIALOG, "Claude Code");
  await scanAfter(page, "Share", DIALOG, "link");
  await scanAfter(page, "New file", DIALOG, "Cancel");
  await page.getByRole("button", { name: /^Project:/ }).click();
  await scanAndClose(page, "Home robot", "[role=menu]");
  await page.getByRole("button", { name: /^Goal:/ }).click();
  await scanAndClose(page, "letter.drafted");
  await page.getByRole("radio", { name: "Live" }).hover();
  await scanAndClose(page, "Take the lesson", ".term-card");
  await page.getByRole("combobox", { name: "Outcome" }).selectOption("partial");
  await button(page, "Step").click();
  await scan(page, DIALOG, "get done?");
});

test("the inspectors and the log have no serious fault in either theme", async ({ page }) => {
  await openExample(page, "Home robot");
  await scanAfter(page, "Inject an event", DIALOG, "Source");
  await page.getByRole("switch", { name: "parcel.loaded" }).click();
  await button(page, "+1m").click();
  await page.locator(".disclosure [aria-expanded=false]").evaluateAll((all) => {
    for (const closed of all) closed.click();
  });
  await scan(page, "main", "Cheapest");
  await scanTab(page, "Events", "parcel.loaded");
  await scanTab(page, "Triggers", "battery");
  await scanTab(page, "Machines", "idle");
  await showPanel(page, "Plan search");
  await button(page, "Expand").click();
  await scan(page, "#session", "frontier");
  await scanAfter(page, "battery", ADVICE, "Lifetime");
  await scanAfter(page, "Edit the selection", ADVICE, "Valid for");
  await scanAfter(page, "charge", ADVICE, "Preconditions");
  await workspace(page, "Simulate");
  await scan(page, ADVICE, "Needs");
  await scanAfter(page, "Find uses", DIALOG, "charge");
  await scanAfter(page, "Add a fact", DIALOG, "");
  await command(page, "Change or delete a link");
  await scan(page, DIALOG, "battery");
  await page.keyboard.press("Enter");
  await scanAndClose(page, "Delete");
  for (const [list, text] of [
    ["Triggers", "attery"],
    ["Views", /\w/],
  ]) {
    await showList(page, list);
    await sidebar(page).getByRole("listitem").getByRole("button").first().click();
    await scan(page, SIDE, text);
    await scan(page, ADVICE, /\w/);
  }
  await page.getByRole("radio", { name: "Map", exact: true }).click();
  await openFile(page, "world.yaml");
  await scan(page, "main", "facts:");
});

test("the table of objects, a skill's actions and its parameters have no serious fault in either theme", async ({
  page,
}) => {
  await openExample(page, "Whole home");
  await showList(page, "Objects");
  await scan(page, SIDE, "parcel");
  await scanAfter(page, "Show the table of objects", SHEET, "delivered");
  await button(page, "Back to the graph").click();
  await workspace(page, "Simulate");
  await scanAfter(page, "pick-up", ADVICE, "pick-up(book)");
  await scanAfter(page, "Add a parameter", DIALOG, "In place of");
  await scanAfter(page, "Edit the selection", ADVICE, "Add a parameter");
  await page.getByRole("button", { name: "Compute it" }).click();
  await scanAndClose(page, "Set the cost");
});

test("the sheets have no serious fault in either theme", async ({ page }) => {
  await showList(page, "Scenarios");
  await sidebar(page).getByRole("button", { name: "flaky-steps" }).click();
  await page.getByLabel("Runs", { exact: true }).and(page.locator("input")).fill("20");
  await button(page, "Start the runs").click();
  await scan(page, "#stage", "of 20 runs passed");
  await page.getByRole("button", { name: /^Seed/ }).first().click();
  await scan(page, "main", /Event \d+ of/);
  await showList(page, "Scenarios");
  await sidebar(page).getByRole("button", { name: "flaky-steps" }).click();
  await page.getByRole("tab", { name: "Set up" }).click();
  await scan(page, SHEET, "Settings");
  await page.getByRole("tab", { name: "Sweep" }).click();
  await page.getByLabel("Runs of each").fill("10");
  await button(page, "Sweep").click();
  await scan(page, SHEET, "of 10");
  await scanAfter(page, "Compare all scenarios", SHEET, "Runs of each");

  await openExample(page, "Bug fixing");
  await showPanel(page, "Context");
  await scan(page, ADVICE, "A model would read");
  await scanAfter(page, "Step the model one cycle", SHEET, "scratch.finding");
  await scanAfter(page, "Choose who proposes", DIALOG, "endpoint");
  await scanAfter(page, "Compare the gate on and off", DIALOG, "Calls refused");
  await page.getByLabel("Who proposes").selectOption("hand");
  await button(page, "One cycle").click();
  await scan(page, SHEET, "Insert a call");
  await scanAfter(page, "Show the views side by side", SHEET, "tokens");
  await scanAfter(page, "Chart the tokens", SHEET, /\d/);
});

test("recordings, problems and lessons have no serious fault in either theme", async ({ page }) => {
  await drop(page, bundled("examples/coding-agent/a-late-edit.jsonl"));
  await scan(page, "main", "How it came about");
  await page.getByRole("region", { name: "How it came about" }).getByRole("listitem").first().click();
  await scan(page, ADVICE, "pytest");
  await button(page, "Make a skill from this call").click();
  await scanAndClose(page, "Matches 2 of 4");
  await button(page, "Drop it").click();
  await scan(page, DIALOG, "does not re-run");
  await button(page, "Fork and compare").click();
  await scanAndClose(page, "First divergence");
  await showList(page, "Sessions");
  await scan(page, SIDE, "a-late-edit");

  await openExample(page, "Customer service");
  await drop(page, bundled("examples/customer-service/three-orders.events.jsonl"));
  await page.getByRole("button", { name: /^near miss not-shipped/ }).click();
  await page.getByRole("radio", { name: "Rules", exact: true }).click();
  await scan(page, ADVICE, "had expired");
  await scan(page, "main", "Checked");
  await button(page, "Next event").click();
  await showPanel(page, "World");
  await page.locator('[data-fact-row="order:A-1042"]').getByRole("button").click();
  await scan(page, ADVICE, "1 difference");

  await drop(page, bundled("samples/greenhouse.csv"));
  await scanAndClose(page, "Soil moisture");
  await drop(page, fixture("bakery"));
  await button(page, "Review the links").click();
  await scan(page, "main", "feed-starter before mix-dough");
  await drop(page, fixture("faulty-kitchen"));
  await expect(button(page, "Project: faulty-kitchen")).toBeVisible();
  await scanTab(page, "Problems", "world.yaml");

  await openLesson(page, "history-is-not-state");
  await answer(page, 1);
  await expectWrongAnswer(page);
  await scan(page, "html", "Step 1");
});

test("learned rules, the overview, a conversation and a suggested link have no serious fault in either theme", async ({
  page,
}) => {
  await command(page, "Learn rules from sample episodes");
  await scan(page, "main", "11 of 12 times");
  await page.getByRole("radio", { name: /^Left out/ }).click();
  await scan(page, SHEET, "follows");
  await page.getByRole("radio", { name: /^Skills/ }).click();
  await scan(page, SHEET, "Add all");
  await page.getByRole("radio", { name: /^Rules/ }).click();
  await button(page, "Accept all 6").click();
  await expect(page.locator(SHEET)).toContainText("In the project");
  await sidebar(page)
    .getByRole("button", { name: /^Overview/ })
    .click();
  await scan(page, SHEET, "1 finding");
  await page.getByRole("list", { name: "Audited sessions" }).getByRole("button").first().click();
  await scan(page, ".conversation", "broke a rule");
  await button(page, "Keep as a test").click();
  await scan(page, DIALOG, "rule:");
  await button(page, "Keep the test").click();
  await button(page, "Show the tests").click();
  await scan(page, SHEET, "as expected");

  await drop(page, fixture("household"));
  await factNode(page, "file:notes/tastes.md").click();
  await scan(page, DIALOG, "Save the answers");
  await scan(page, ".react-flow", "1 reader");
});

test("the dialogs that make rules have no serious fault in either theme", async ({ page }) => {
  await openExample(page, "Customer service");
  await drop(page, bundled("examples/customer-service/three-orders.events.jsonl"));
  await expect(page.getByRole("button", { name: /^Session: three-orders/ })).toBeVisible();
  await showList(page, "Skills");
  await sidebar(page)
    .getByRole("button", { name: /(^| )refund 3×$/ })
    .click();
  await scan(page, ADVICE, "Name an expression");
  await button(page, "Change order").click();
  await scanAndClose(page, "The same expression is in cancel");
  await button(page, "Rule for ensures").click();
  await page.getByRole("textbox", { name: "Expression" }).pressSequentially("output.");
  await scan(page, DIALOG, "paid_to");
  await page.keyboard.press("Escape");
  await scanAndClose(page, "Column 7");
  await button(page, "Change returnable").click();
  await button(page, "passes 2").click();
  await scan(page, DIALOG, "event 8");
  await page.getByRole("button", { name: /event 8/ }).click();
  await scan(page, ADVICE, "Back to the rule");
  await button(page, "Discard").click();
  for (const [item, text] of [
    ["Remember this", "Declare it as"],
    ["Require that…", "passes 1"],
  ]) {
    await button(page, "Use output.paid_to").click();
    await page.getByRole("menuitem", { name: item }).click();
    await scanAndClose(page, text);
  }
});

test("secrets, unchecked calls and encodings have no serious fault in either theme", async ({ page }, info) => {
  async function open(name: string, content: string | Buffer) {
    writeFileSync(info.outputPath(name), content);
    await drop(page, info.outputPath(name));
  }
  await open("old.csv", Buffer.from("time,température\n2026-01-13T10:00Z,20\n", "latin1"));
  await scanAndClose(page, "not UTF-8");

  const calls = [claude.calls(2, "a", "cat .env"), claude.answers(3, "a", "DB_PASSWORD=hunter2024")];
  await openExample(page, "Coding agent");
  await open("run.jsonl", jsonLines(claude.says(1, "Look"), ...calls));
  await expect(button(page, "Session: run.jsonl")).toBeVisible();
  await scanTab(page, "Findings", "Nothing was checked");
  await workspace(page, "Simulate");
  await scan(page, ADVICE, "Not checked");
  await command(page, "Share as a link");
  await page.getByRole("radio", { name: "Every event" }).check();
  await scanAndClose(page, "1 likely secret masked");
  await exported(page, "events.jsonl");
  await scan(page, ".notice-list", "1 likely secret was masked");
  await button(page, "Review").click();
  await scanAndClose(page, "Export again");
});
