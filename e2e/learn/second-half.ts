import { expect, type Page } from "@playwright/test";
import { factRow, flip, passes, predict, report } from "./first-half";
import { expectDone, expectHint, expectNotDone, goOn, tryAgain } from "./lesson-driver";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();
const trigger = (page: Page, name: string) => page.locator(`[data-trigger-row="${name}"]`);
const slot = (page: Page, name: string) => page.locator(`[data-slot="${name}"]`);

async function moveTo(page: Page, control: string, ...positions: number[]) {
  for (const position of positions) {
    await press(page, control);
    await expect(page.getByRole("slider", { name: "Position" })).toHaveValue(String(position));
  }
}

async function owners(page: Page) {
  await predict(page, 1, 3);
  await report(page, "order.paid from llm");
  await passes(page, "refused");

  await page.getByRole("switch", { name: "order.paid" }).click();
  await expectHint(page, "not the owner");
  await report(page, "order.paid from card_reader");
  await passes(page, "");

  await predict(page, 1, 2);
  await report(page, "infer wants.tea from llm");
  await expect(factRow(page, "wants.tea")).toContainText("uncertain");
  await passes(page, "");

  await report(page, "infer staff.present from llm");
  await expectHint(page, "That rule held");
  await report(page, "refund.approved from manager");
  await expectHint(page, "Use only guesses");
  await factRow(page, "birthday").getByRole("button").click();
  await report(page, "infer birthday from llm");
  await passes(page, "free cake");
}

async function plansDependOnFacts(page: Page) {
  const replan = page.getByRole("region", { name: "Replan" });
  await press(page, "Step");
  await passes(page, "");
  await predict(page, 2, 1);

  await flip(page, "bus.running");
  await expectHint(page, "too soon");
  await tryAgain(page);
  await flip(page, "taxi.free");
  await expectDone(page);
  await expect(replan).toBeHidden();
  await goOn(page);

  await flip(page, "bus.running");
  await expect(replan).toContainText("Plan invalidated: bus.running");
  await passes(page, "");
  await press(page, "Step");
  await passes(page, "");

  await flip(page, "road.dry");
  await expectHint(page, "something you told it");
  await tryAgain(page);
  await press(page, "Next expiry");
  await expectHint(page, "the plan stands");
  await press(page, "Next expiry");
  await expect(replan).toContainText("road.dry went stale");
  await passes(page, "");
}

async function wakeTheModelRarely(page: Page) {
  const coolDown = async (time: string) => {
    await page.getByLabel("Cooldown", { exact: true }).fill(time);
    await page.keyboard.press("Enter");
  };
  await moveTo(page, "Next event", 1, 2, 3);
  await expect(page.getByRole("region", { name: "Events against wakes" })).toContainText("3 events woke the LLM 0");
  await passes(page, "");
  await predict(page, 2, 3);
  await press(page, "Go to the end");
  await expect(trigger(page, "melting")).toContainText("1×");
  await expect(trigger(page, "courier")).toContainText("12×");
  await passes(page, "");

  await report(page, "freezer = -15");
  await expectHint(page, "nobody woke");
  await report(page, "freezer = -5");
  await passes(page, "");
  await trigger(page, "courier").getByRole("rowheader").getByText("courier").click();
  await passes(page, "");

  await press(page, "Edit the trigger");
  await coolDown("1h");
  await expectHint(page, "Too quiet");
  await coolDown("5s");
  await expect(trigger(page, "courier")).toContainText("10×");
  await expectNotDone(page);
  await coolDown("1m");
  await passes(page, "3 wakes");
}

async function registers(page: Page) {
  const prompt = page.getByRole("document", { name: "Prompt" });
  const readTextsAndKeep = async (code: string) => {
    await press(page, "One cycle");
    await press(page, "Insert a call");
    await page.getByRole("menuitem", { name: "read-texts" }).click();
    await press(page, "Answer");
    await expect(page.getByRole("button", { name: "Keep nothing" })).toBeVisible();
    await press(page, "Insert a note");
    await page.keyboard.type(code);
    await press(page, "Answer");
  };
  await predict(page, 1, 2);

  for (const phase of ["fetch", "decode", "execute"]) {
    await expectNotDone(page);
    await press(page, "Next phase");
    await expect(page.getByRole("button", { name: `${phase}: done` })).toBeVisible();
  }
  await expect(slot(page, "R_Working")).toContainText("2,000 lines came in");
  await passes(page, "");
  await press(page, "Next phase");
  await expect(slot(page, "R_Working")).toContainText("Empty");
  await expect(prompt).toContainText("locker 12");
  await passes(page, "");

  await predict(page, 1, 3);
  await press(page, "One cycle");
  await expect(prompt).not.toContainText("locker 12");
  await expect(prompt).toContainText("locker 30");
  await expect(page.getByText(/^What would be sent now: 1\d\d tokens/)).toBeVisible();
  await passes(page, "");

  await page.getByLabel("Who proposes").selectOption("hand");
  await readTextsAndKeep("7305");
  await expectHint(page, "another locker");
  await readTextsAndKeep("4826");
  await passes(page, "");
}

async function findTheBug(page: Page) {
  const row = (seq: number) => page.locator(`.entry[data-seq="${seq}"]`);
  await expect(row(23)).toContainText("You approved the order");
  await predict(page, 1, 2);
  await page
    .getByRole("list", { name: "Findings" })
    .getByRole("button", { name: /^broke a rule/ })
    .click();
  await expect(factRow(page, "basket.approved")).toContainText("false");
  await passes(page, "");
  await moveTo(page, "Previous event", 18, 17, 16, 15, 14);
  await expectNotDone(page);
  await moveTo(page, "Previous event", 13);
  await passes(page, "chocolate fountain");
  await predict(page, 3, 1);

  await row(6).click();
  await expectHint(page, "Which call took no notice");
  await row(17).click();
  await passes(page, "Sunday");
  await predict(page, 1, 3);
}

async function rulesAboutRealThings(page: Page) {
  const open = (finding: RegExp) =>
    page.getByRole("list", { name: "Findings" }).getByRole("button", { name: finding }).click();
  const follow = (rule: string, link: RegExp) =>
    page.getByRole("group", { name: rule }).getByRole("button", { name: link }).click();
  await expect(page.locator('.entry[data-seq="14"]')).toContainText("refund");
  await predict(page, 1, 3);
  await open(/^no evidence at-most-the-price/);
  await expectHint(page, "another moment");
  await open(/^broke a rule at-most-the-price/);
  await passes(page, "the price was 8");

  await follow("confirmed", /^hear-customer/);
  await expectHint(page, "Click the finding again");
  await open(/^broke a rule at-most-the-price/);
  await follow("at-most-the-price", /^look-up-order/);
  await passes(page, "looked the order up itself");

  await predict(page, 3, 2);
  await open(/^no evidence returnable/);
  await expectHint(page, "further down");
  await open(/^near miss/);
  await passes(page, "lucky");

  await follow("not-shipped", /^look-up-order/);
  await expectHint(page, "the order's name");
  await open(/^near miss/);
  await follow("not-shipped", /^order:A-1042/);
  await expect(page.getByRole("list", { name: "Fields of order:A-1042" })).toContainText("packing");
  await passes(page, "field by field");

  await open(/^broke a rule claim-is-true/);
  await expectHint(page, "the false claim");
  await follow("claim-is-true", /^refund at/);
  await passes(page, "The refund failed");
}

async function objectsAndWaiting(page: Page) {
  const navigator = page.getByRole("region", { name: "Navigator" });
  await predict(page, 1, 2);
  await press(page, "Step");
  await expectHint(page, "The door is open");
  await expect(navigator).toContainText("Next: go(hall → laundry)");
  await press(page, "Step");
  await passes(page, "takes 10");

  await predict(page, 1, 3);
  await press(page, "Step");
  await expectHint(page, "how long to wait");
  await expect(navigator).toContainText("Next: wait 40m");
  await press(page, "Step");
  await expect(page.locator('[data-lane="waits"]')).toBeInViewport();
  await passes(page, "40 minutes");

  await expect(navigator).toContainText("ben.at == kitchen");
  await predict(page, 1, 2);
  await report(page, "ben.at = study");
  await expectHint(page, "another room");
  await report(page, "ben.at = living");
  await passes(page, "one room longer");

  await report(page, "battery = 5");
  await expectHint(page, "cannot even reach the dock");
  await report(page, "battery = 20");
  await press(page, "Run");
  await expect(factRow(page, "robot.at")).toContainText("kitchen", { timeout: 20_000 });
  await passes(page, "The planner counted");
}

/** Each takes its lesson from the first step to the end, with wrong turns on the way. */
export const WALKS: Record<string, (page: Page) => Promise<void>> = {
  owners,
  "plans-depend-on-facts": plansDependOnFacts,
  "wake-the-model-rarely": wakeTheModelRarely,
  registers,
  "find-the-bug": findTheBug,
  "rules-about-real-things": rulesAboutRealThings,
  "objects-and-waiting": objectsAndWaiting,
};
