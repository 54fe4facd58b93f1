import type { Page } from "@playwright/test";
import {
  button,
  drop,
  eventRows,
  expect,
  expectWorkspace,
  fixture,
  openExample,
  showEvents,
  skillNode,
  test,
  workspace,
} from "../workbench";

const line = (page: Page) => page.getByRole("combobox", { name: "Inject an event" });
const preview = (page: Page) => page.getByRole("list", { name: "Preview" });
const factRow = (page: Page, key: string) => page.locator(`[data-fact-row="${key}"]`);
const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

async function send(page: Page, ...texts: string[]) {
  for (const text of texts) {
    await line(page).fill(text);
    await line(page).press("Enter");
    await expect(line(page)).toHaveValue("");
  }
}

async function inspect(page: Page, key: string) {
  await page.getByRole("searchbox", { name: "Search facts" }).fill(key);
  await factRow(page, key).getByRole("button", { name: key }).click();
  return page.locator("[data-panel=inspector]");
}

// A new session starts with one tick, which counts as an event.
test.beforeEach(({ page }) => openExample(page, "Home robot"));

test("a line is completed, previewed and then sent", async ({ page }) => {
  await line(page).pressSequentially("do");
  await line(page).press("Enter");
  await expect(preview(page)).toContainText("Nothing in the project mentions do.");
  await line(page).press("Tab");
  await page.getByRole("option", { name: "open" }).click();
  await line(page).pressSequentially("0.9 from camera_2");
  await expect(line(page)).toHaveValue("door = open 0.9 from camera_2");
  // One doubtful report does not overturn the certain one that the door starts with.
  await expect(preview(page)).toContainText("conflict");

  await line(page).fill("door = open from camera_2");
  await expect(preview(page)).toContainText("Becomes blocked: open-door");
  await expect(factRow(page, "door")).toContainText("closed");
  await line(page).press("Enter");
  await expect(factRow(page, "door")).toContainText("open");
  await expect(skillNode(page, "open-door")).toHaveAttribute("data-status", "blocked");
  await showEvents(page);
  await expect(eventRows(page)).toHaveCount(2);
});

test("a belief fades, turns uncertain and goes stale, and the plot leads back", async ({ page }) => {
  const row = factRow(page, "user.location");
  await expect(row).toHaveAttribute("data-look", "unknown");
  await send(page, "user.location = study 0.9 from wifi");
  await expect(row).toHaveText(/study90%4m left/);
  await button(page, "+1m").click();
  await expect(row).toHaveText(/study73%3m left/);
  await button(page, "+1m").click();
  await expect(row).toHaveAttribute("data-look", "uncertain");
  await button(page, "Next expiry").click();
  await expect(row).toHaveAttribute("data-look", "stale");

  const inspector = await inspect(page, "user.location");
  await inspector.getByRole("slider").click({ position: { x: 10, y: 20 } });
  await expect(row).toHaveAttribute("data-look", "value");
});

test("a running clock turns a skill from ready to blocked, and logs one tick", async ({ page }) => {
  await expect(skillNode(page, "open-door")).toHaveAttribute("data-status", /ready|next/);
  await page.getByRole("combobox", { name: "Clock speed" }).selectOption("20");
  await button(page, "Start the clock").click();
  await expect(factRow(page, "door")).toHaveAttribute("data-look", "stale");
  await expect(skillNode(page, "open-door")).toHaveAttribute("data-status", "blocked");
  await button(page, "Stop the clock").click();
  await showEvents(page);
  await expect(eventRows(page)).toHaveCount(2);
});

test("sources that disagree are shown with their shares", async ({ page }) => {
  await send(page, "user.location = kitchen 0.7 from camera_1", "user.location = study 0.6 from wifi");
  await expect(factRow(page, "user.location")).toHaveAttribute("data-look", "conflict");
  const inspector = await inspect(page, "user.location");
  const items = (name: string) => inspector.getByRole("list", { name }).getByRole("listitem");
  await expect(items("Distribution")).toHaveText(["kitchen54%", "study35%", "garden12%"]);
  await expect(items("Sources")).toHaveText([/^wifistudy60%.*35%$/, /^camera_1kitchen70%.*65%$/]);

  await button(page, "Make this the goal").click();
  await page.getByRole("menuitem", { name: "user.location == garden" }).click();
  await expect(inspector).toContainText("needs user.location == garden");
});

test("bad input is named and not sent; a refused event is logged with its reason", async ({ page }) => {
  for (const [text, cause] of [
    ["door = open 7", "confidence 7 is not between 0 and 1"],
    ["door = open for ever", '"ever" is not a duration'],
  ] as const) {
    await line(page).fill(text);
    await line(page).press("Enter");
    await expect(preview(page)).toContainText(cause);
    await expect(line(page)).toHaveValue(text);
  }
  for (const [text, cause] of [
    ["door = opne", "Did you mean open?"],
    ["battery = full from power_service", "battery takes a number"],
    ["dor = open", "Did you mean door?"],
    ["battery = 5", "it belongs to power_service or charge"],
  ] as const) {
    await line(page).fill(`${text} `);
    await expect(preview(page)).toContainText(cause);
  }
  await line(page).press("Enter");
  await expect(page.getByText("Event 2 was refused: user may not write battery")).toBeVisible();
  await showEvents(page);
  await expect(eventRows(page)).toHaveCount(2);
  await expect(factRow(page, "battery")).toContainText("34");
});

test("the form starts from the selected fact, and a guess stays uncertain", async ({ page }) => {
  await inspect(page, "user.busy");
  await button(page, "Inject…").click();
  const form = page.getByRole("dialog", { name: "Inject an event" });
  await expect(form.getByLabel("Fact", { exact: true })).toHaveValue("user.busy");
  await form.getByRole("radio", { name: "Inference" }).click();
  await form.getByLabel("Source").fill("llm");
  await form.getByLabel("Delay").fill("soon");
  await expect(preview(page)).toContainText('"soon" is not a duration');
  await expect(button(page, "Send")).toBeDisabled();
  await form.getByLabel("Delay").fill("");
  await button(page, "Send").click();
  await expect(factRow(page, "user.busy")).toHaveText(/uncertaintrue\?90%/);

  await page.getByRole("switch", { name: "user.busy" }).click();
  await expect(page.getByRole("switch", { name: "user.busy" })).toBeChecked();
});

test("a trigger fires once, and the meter counts events against wakes", async ({ page }) => {
  await openTab(page, "Triggers");
  const trigger = page.locator('[data-trigger-row="low-battery"]');
  await expect(trigger).toContainText("not yet");
  await line(page).fill("battery = 12 from power_service");
  await expect(preview(page)).toContainText("low-battery fires and wakes charging-policy");
  await send(page, "battery = 12 from power_service", "battery = 11 from power_service");
  await button(page, "Send bell").click();
  await button(page, "Send bell").click();
  await expect(page.getByRole("region", { name: "Events against wakes" })).toContainText(
    "5 events woke the LLM 1 time",
  );
  await expect(trigger).toContainText("1×");
  await expect(trigger).toContainText("now pursuing battery >= 80");
});

test("a machine lights its active state, and follows signals, delays and facts", async ({ page }) => {
  await openTab(page, "Machines");
  const active = page.locator('[data-state-path][data-active="true"]');
  await expect(active).toHaveText(["idle"]);
  await button(page, "Send bell").click();
  await expect(active).toHaveText(["greeting"]);
  await button(page, "+10s").click();
  await expect(active).toHaveText(["idle"]);
  await send(page, "parcel.loaded", "battery = 9 from power_service");
  await expect(active).toHaveText(["working", "charging"]);
});

test("machines that feed each other are cut and named", async ({ page }) => {
  await drop(page, fixture("feuding-machines"));
  await expectWorkspace(page, "Design");
  await workspace(page, "Simulate");
  await page.getByRole("switch", { name: "power" }).click();
  await openTab(page, "Machines");
  await expect(page.getByRole("alert").filter({ hasText: "lamp and sensor" })).toContainText("the cycle was cut");
});

test("the recorded morning lists the plans that rested on the battery", async ({ page }) => {
  await button(page, "a-morning.events.jsonl").first().click();
  await expectWorkspace(page, "Debug");
  await workspace(page, "Simulate");
  await expect(skillNode(page, "deliver")).toHaveAttribute("data-status", "done");
  const plans = (await inspect(page, "battery")).getByRole("list", { name: "Earlier plans" });
  await expect(plans).toContainText("dropped because low-battery set a new goal");
  await expect(plans).toContainText("Step 4, deliver, needed battery >= 20");
});
