import type { Page } from "@playwright/test";
import { button, eventRows, expect, skillNode } from "../workbench";
import { answer, expectDone, expectHint, expectNotDone, expectWrongAnswer, goOn, tryAgain } from "./lesson-driver";

export const factRow = (page: Page, key: string) => page.locator(`[data-fact-row="${key}"]`);
const chooseMode = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).click();
const goToEvent = (page: Page, seq: number) =>
  eventRows(page)
    .filter({ has: button(page, `Inspect event ${seq}`) })
    .getByRole("button")
    .first()
    .click();

export async function flip(page: Page, ...keys: string[]) {
  for (const name of keys) {
    const toggle = page.getByRole("switch", { name });
    const checked = !(await toggle.isChecked());
    await toggle.click();
    await expect(toggle).toBeChecked({ checked });
  }
}

export async function report(page: Page, text: string) {
  const line = page.getByRole("combobox", { name: "Inject an event" });
  await line.fill(text);
  await line.press("Enter");
  await expect(line).toHaveValue("");
}

async function runSkill(page: Page, name: string) {
  await skillNode(page, name).click();
  await button(page, "Run this skill").click();
}

export async function passes(page: Page, why: string) {
  await expectDone(page, why);
  await goOn(page);
}

export async function predict(page: Page, wrong: number, right: number) {
  await answer(page, wrong);
  await expectWrongAnswer(page);
  await answer(page, right);
  await passes(page, "");
}

async function historyIsNotState(page: Page) {
  await predict(page, 1, 2);
  await goToEvent(page, 8);
  await expectHint(page, "another moment");
  await goToEvent(page, 6);
  await passes(page, "after six events");
  await button(page, "Next event").click();
  await expectHint(page, "still in the past");
  await button(page, "Go to the end").click();
  await expect(factRow(page, "stove.on")).toContainText("true");
  await passes(page, "The stove is on");
  await flip(page, "window.open");
  await expectHint(page, "something else");
  await flip(page, "stove.on");
  await passes(page, "one value was replaced");
  await predict(page, 2, 3);

  // The right state alone is not enough, and neither is the right history alone.
  await flip(page, "window.open");
  await expectNotDone(page);
  await flip(page, "door.locked", "cat.inside", "door.locked");
  await expectNotDone(page);
  await flip(page, "cat.inside");
  await passes(page, "the same state");
}

async function mapAndState(page: Page) {
  const expectRoute = async (...steps: string[]) => {
    await expect(page.locator(".route-stop")).toHaveCount(steps.length);
    for (const [index, name] of steps.entries()) {
      await expect(skillNode(page, name).locator(".route-stop")).toContainText(String(index + 1));
    }
  };
  await skillNode(page, "brew-tea").click();
  await expectHint(page, "That is a skill");
  await chooseMode(page, "Map");
  await passes(page, "four steps");
  await predict(page, 2, 1);
  await flip(page, "cup.clean", "water.hot");
  await expectHint(page, "Only the water");
  await flip(page, "cup.clean");
  await expectRoute("fill-kettle", "wash-cup", "boil-water", "brew-tea");
  const [graph, world] = await Promise.all(
    ["Graph", "World"].map((name) => page.getByRole("region", { name, exact: true }).boundingBox()),
  );
  expect(world.y, "World stands below this wide graph").toBeGreaterThanOrEqual(graph.y + graph.height);
  await passes(page, "still shows four steps");
  await chooseMode(page, "Live");
  await expectRoute("wash-cup", "brew-tea");
  await passes(page, "only two steps");
  await predict(page, 1, 2);

  await flip(page, "water.hot", "kettle.full");
  await expectNotDone(page);
  await flip(page, "cup.clean");
  await expectRoute("boil-water", "brew-tea");
  await passes(page, "without touching the map");
}

async function theLoop(page: Page) {
  await skillNode(page, "wash").click();
  await expectHint(page, "something else");
  await runSkill(page, "dry");
  await expect(page.getByRole("alert").filter({ hasText: "Refused" })).toContainText("clothes.clean");
  await passes(page, "the gate refuses");
  await flip(page, "machine.full");
  await expectHint(page, "your own report");
  await tryAgain(page);
  for (const story of ["Chose load", "load passed the gate", "load has started"]) {
    await button(page, "Phase").click();
    await expect(page.getByText(story)).toBeVisible();
  }
  await expect(factRow(page, "machine.full")).toContainText("false");
  await expectNotDone(page);
  await button(page, "Phase").click();
  await passes(page, "the gate opens");
  await predict(page, 1, 3);
  await predict(page, 2, 1);
  await button(page, "Step").click();
  await expectHint(page, "came out clean");
  await tryAgain(page);
  await page.getByRole("combobox", { name: "Outcome" }).selectOption("failed");
  await button(page, "Step").click();
  await passes(page, "Trying is not doing");

  await flip(page, "clothes.clean", "clothes.dry");
  await expectHint(page, "washes nothing");
  await tryAgain(page);
  await skillNode(page, "wash").click();
  await button(page, "Unblock").click();
  await button(page, "Run this skill").click();
  await expect(factRow(page, "clothes.clean")).toContainText("true");
  await runSkill(page, "dry");
  await passes(page, "You were the loop");
}

async function factsExpire(page: Page) {
  const look = async (found: string) => {
    await runSkill(page, "look");
    await page.getByRole("dialog").getByRole("combobox").selectOption(found);
    await button(page, "Finish").click();
  };
  await predict(page, 1, 3);
  await button(page, "+10s").click();
  await expectHint(page, "Still fresh");
  await button(page, "+10s").click();
  await expect(factRow(page, "road.clear")).toContainText("10s left");
  await button(page, "+10s").click();
  await passes(page, "too old to trust");
  await predict(page, 3, 2);
  await page.getByRole("switch", { name: "road.clear" }).click();
  await expectHint(page, "Wishing");
  await look("false");
  await expectHint(page, "It saw a car");
  await look("true");
  await passes(page, "full again");
  await predict(page, 2, 1);

  await runSkill(page, "unlock-bike");
  await expectHint(page, "How old is your last look?");
  await runSkill(page, "ride");
  await expect(page.getByRole("alert").filter({ hasText: "Refused" })).toContainText("stale");
  await look("true");
  await expect(factRow(page, "road.clear")).toHaveAttribute("data-look", "true");
  await runSkill(page, "ride");
  await passes(page, "the look must come last");
}

async function sensorsDisagree(page: Page) {
  const dog = factRow(page, "dog");
  await skillNode(page, "lock-up").click();
  await expectHint(page, "That is a skill");
  await dog.getByRole("button", { name: "dog" }).click();
  await expect(dog).toContainText("house80%");
  await passes(page, "80%");
  await predict(page, 1, 2);
  await report(page, "dog = garden from collar");
  await expectHint(page, "a different report");
  await tryAgain(page);
  await report(page, "dog = garden 0.9 from collar");
  await expect(dog).toContainText("garden?69%");
  await passes(page, "69%");
  await predict(page, 1, 3);
  await report(page, "dog = garden 0.9 from collar");
  await expectHint(page, "counted already");
  await expect(dog).toContainText("69%");
  await report(page, "dog = garden 0.7 from ben");
  await expect(dog).toContainText("garden84%");
  await passes(page, "84%");

  await report(page, "dog = house 0.99 from mum");
  await expectHint(page, "more than 70% sure");
  await tryAgain(page);
  await report(page, "retract dog ");
  await report(page, "dog = house 0.7 from mum");
  await expect(dog).toContainText("house70%");
  await expectHint(page, "erased the evidence");
  await tryAgain(page);
  await report(page, "dog = house 0.7 from ben");
  await expect(dog).toContainText("house?");
  await expectNotDone(page);
  await report(page, "dog = house 0.7 from mum");
  await passes(page, "No report was certain");
}

export const WALKS: Record<string, (page: Page) => Promise<void>> = {
  "history-is-not-state": historyIsNotState,
  "map-and-state": mapAndState,
  "the-loop": theLoop,
  "facts-expire": factsExpire,
  "sensors-disagree": sensorsDisagree,
};
