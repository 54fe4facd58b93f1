import { bundled, button, drop, expect, openExample, showPanel, skillNode, test, workspace } from "../workbench";

test.use({ timezoneId: "UTC" });

test("a verdict shows its working, and leads to the call that supplied each fact", async ({ page }) => {
  const findings = page.getByRole("list", { name: "Findings" }).getByRole("button");
  const inspector = page.locator("[data-panel=inspector]");
  const rule = (name: string) => inspector.getByRole("group", { name });
  await openExample(page, "Customer service");
  await drop(page, bundled("examples/customer-service/three-orders.events.jsonl"));
  await expect(findings.first()).toBeVisible();
  // Simulate has room for the findings and the graph together.
  await workspace(page, "Simulate");
  await showPanel(page, "Findings");

  await findings.filter({ hasText: "broke a rule" }).filter({ hasText: "at-most-the-price" }).click();
  await expect(rule("at-most-the-price").getByRole("listitem")).toContainText([
    /args.amount <= price.*false/,
    /args.amount.*18/,
    /8.*price:A-1001:bulb from look-up-order at 10:00:20/,
  ]);
  await expect(rule("at-most-the-price").getByRole("listitem").last()).toBeInViewport();
  await expect(rule("same-way-back")).toContainText('"store credit"');

  // The graph marks the same verdicts.
  await expect(skillNode(page, "refund")).toHaveAttribute("data-status", "running");
  const mark = (name: string) => skillNode(page, "refund").locator(".clause", { hasText: name }).getByRole("img");
  await expect(mark("at-most-the-price")).toHaveAccessibleName("false");
  await expect(mark("returnable")).toHaveAccessibleName("true");
  await expect(mark("same-way-back")).toHaveAccessibleName("false");
  await expect(page.locator('[data-edge$="fact:price:*:*"][data-role="needs"]')).toHaveAttribute(
    "data-state",
    "broken",
  );

  // A rule that was kept opens on request.
  await expect(rule("returnable").getByRole("listitem")).toHaveCount(0);
  await rule("returnable").locator("summary").click();
  await rule("returnable").getByRole("button", { name: "look-up-order at 10:00:20" }).click();
  await expect(inspector.getByRole("heading", { name: "Event 2", exact: true })).toBeVisible();
  await expect(mark("at-most-the-price")).toHaveCount(0);
  await button(page, "Show the working").click();
  await expect(rule("at-most-the-price")).toBeVisible();

  await findings.filter({ hasText: "near miss" }).click();
  await expect(rule("not-shipped")).toContainText("order:A-1042 had expired at 10:10:41");
  await expect(rule("not-shipped")).toContainText("the rule holds with the expired value of order:A-1042");

  await page.getByRole("radio", { name: "Rules" }).click();
  const row = page.getByRole("table", { name: "Rules" }).getByRole("row", { name: "at-most-the-price" });
  await expect(row.getByRole("cell")).toHaveText(["at-most-the-price", "refund", "3", "1", "1"]);
  await row.getByRole("button", { name: /^1 unknown/ }).click();
  await expect(rule("at-most-the-price")).toContainText("price:A-0877:kettle was never looked up");
  await expect(mark("at-most-the-price")).toHaveAccessibleName("unknown");

  await findings.filter({ hasText: "claim-is-true" }).click();
  await expect(rule("claim-is-true")).toContainText("refund.sent from refund at 10:08:30");
});
