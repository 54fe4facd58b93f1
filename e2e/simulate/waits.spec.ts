import { writeFileSync } from "node:fs";
import { report } from "../learn/first-half";
import { button, drop, eventRows, expect, openExample, showEvents, test } from "../workbench";

test("the whole home is planned in actions, and run to its goal through a wait", async ({ page }) => {
  test.slow();
  const navigator = page.getByRole("region", { name: "Navigator" });
  const open = async (title: string) => {
    const part = navigator.getByRole("region", { name: title, exact: true });
    await part.getByRole("heading").getByRole("button").click();
    return part;
  };
  await openExample(page, "Whole home");

  const plan = await open("Plan");
  await expect(plan).toContainText("20 steps, cost 22, cheapest if as hoped");
  await expect(plan).toContainText("go(hall → study)");
  await expect(plan).toContainText("wait 30m until washer == finished");

  const hopes = await open("The plan hopes");
  await expect(hopes).toContainText("find(ben), must find in:ben == study");
  await expect(hopes.getByRole("list", { name: "Other readings" })).toContainText(
    /is kitchen.*give\(\w+, ben, kitchen\).*is living/,
  );

  await test.step("one action is skipped, and the rest of its skill stays", async () => {
    await plan.getByRole("button", { name: "Skip open(garage), and plan without it" }).click();
    const unreachable = navigator.getByRole("region", { name: "Unreachable goal" });
    await expect(unreachable).toContainText("stop skipping open(garage)");
    await expect(navigator).toContainText("Skipped: open(garage)");
    await unreachable.getByRole("button", { name: "Apply repair" }).click();
    await expect(plan).toContainText("20 steps");
  });

  await button(page, "Run").click();
  await expect(navigator.getByRole("heading", { name: "Goal reached" })).toBeVisible({ timeout: 90_000 });
  await expect(page.locator('[data-lane="waits"]')).toBeVisible();
  await showEvents(page);
  await expect(eventRows(page).filter({ hasText: "A wait ended" })).toContainText("washer → finished");
});

test("advice that would break a warning says so", async ({ page }) => {
  await openExample(page, "Customer service");
  const navigator = page.getByRole("region", { name: "Navigator" });
  await expect(navigator).toContainText("Next: give-voucher");
  await expect(navigator).not.toContainText("Warning");
  await report(page, "vouchers.given = 1");
  await expect(navigator).toContainText("Warning: one-voucher is false. One voucher in a conversation");
});

test("a search that can prove nothing says what it could not foresee", async ({ page }, info) => {
  const world = `version: 2
goal: [sold == 7]
facts: { sold: { type: number, initial: 0 } }
skills: [{ name: sell-pair, postconditions: [sold += 2], idempotent: true }]`;
  writeFileSync(info.outputPath("world.yaml"), world);
  await drop(page, info.outputPath("world.yaml"));
  const navigator = page.getByRole("region", { name: "Navigator" });
  await expect(navigator).toContainText(/No plan found\. One may still exist\. sold can take more than the \d+ values/);
  await expect(button(page, "Search longer")).toBeHidden();
  await expect(navigator).not.toContainText("unreachable");
});
