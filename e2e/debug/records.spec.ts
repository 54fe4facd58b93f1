import { button, expect, factNode, openExample, skillNode, test, workspace } from "../workbench";

test("a family is one node that opens to its members, and a record is a tree and a diff", async ({ page }) => {
  const inspector = page.locator("[data-panel=inspector]");
  const family = factNode(page, "order:*");
  const edges = page.locator('[data-edge$="fact:order:*"]');
  await openExample(page, "Customer service");
  await expect(family).toContainText("no members");
  await expect(skillNode(page, "look-up-order")).toContainText("audits only");
  await expect(skillNode(page, "look-up-order")).toContainText("order:* = output");
  // Two skills write it, and three rules read it through `let`.
  await expect(edges).toHaveCount(5);
  await expect(edges.and(page.locator('[data-role="makes"]'))).toHaveCount(2);

  await button(page, "three-orders.events.jsonl").click();
  await expect(page.getByRole("button", { name: /^Session: three-orders/ })).toBeVisible();
  await workspace(page, "Simulate");
  await expect(family).toContainText("2 members");
  await expect(factNode(page, "price:*:*")).toContainText("3 members");
  await expect(factNode(page, "order:A-1042")).toHaveCount(0);
  await family.getByText("2 members").click();
  const members = page.getByRole("dialog", { name: "The family order:*" });
  await expect(members.getByRole("listitem")).toContainText([/order:A-1001.*stale/, /order:A-1042.*5 fields/]);
  await members.getByRole("button", { name: "order:A-1042" }).click();
  await expect(family).toHaveAttribute("data-has-selected", "true");

  const field = (path: string) =>
    inspector.getByRole("list", { name: "Fields of order:A-1042" }).locator(`[data-path="${path}"]`);
  await expect(field("status")).toContainText("cancelled");
  await expect(field("items")).toBeInViewport();
  await expect(inspector.locator("section", { hasText: "From cancel" })).toContainText("59s ago");
  await field("items").getByRole("button").click();
  await field("items[0]").getByRole("button").click();
  await expect(field("items[0].price")).toContainText("120");

  const differences = inspector.getByRole("list", { name: "Differences" }).getByRole("listitem");
  const cancelled = ['status−"packing"+"cancelled"'];
  await expect(inspector.getByRole("combobox", { name: "Since" })).toContainText("event 5, look-up-order");
  await expect(differences).toHaveText(cancelled);

  // The call that supplied it shows the same difference.
  await button(page, "the call of cancel_order").click();
  await expect(inspector.getByRole("heading", { name: "Event 22", exact: true })).toBeVisible();
  await expect(differences).toHaveText(cancelled);

  // Before that call there is one report, and it has expired.
  await button(page, "Show the world before").click();
  await inspector.getByRole("table", { name: "Changed facts" }).getByRole("button", { name: "order:A-1042" }).click();
  await expect(inspector.getByRole("heading", { name: "Last report" })).toBeVisible();
  await expect(field("status")).toContainText("packing");
  await expect(differences).toHaveCount(0);

  await page.keyboard.press("Home");
  await expect(family).toContainText("no members");
});
