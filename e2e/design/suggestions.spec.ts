import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { button, drop, expect, factNode, fixture, skillNode, test } from "../workbench";

const FILE = "file:notes/tastes.md";

function transcript(): string {
  const path = join(mkdtempSync(join(tmpdir(), "worldbench-")), "dinner.json");
  const load = (id: string) => [
    {
      role: "assistant",
      tool_calls: [{ id, type: "function", function: { name: "Skill", arguments: '{"skill":"plan-meals"}' } }],
    },
    { role: "tool", tool_call_id: id, content: "Loaded." },
  ];
  writeFileSync(path, JSON.stringify([{ role: "user", content: "Plan the week." }, ...load("a"), ...load("b")]));
  return path;
}

test("plain skills open as a graph, are linked on the canvas, and show how often they were loaded", async ({
  page,
}) => {
  await drop(page, fixture("household"));
  const suggested = page.locator("[data-suggested]");
  const popover = page.getByRole("dialog", { name: "Suggested link" });
  const places = () =>
    page.locator(".react-flow__node").evaluateAll((nodes) => nodes.map((node) => node.style.transform).sort());
  await expect(factNode(page, FILE)).toContainText("1 reader");
  await expect(suggested).toHaveCount(4);
  const before = await places();

  // By pointer: the file, which its reader can do without.
  await factNode(page, FILE).click();
  await expect(popover).toContainText("Save the answers to notes/tastes.md.");
  await expect(popover).toContainText("plan-meals still runs without it");
  await popover.getByRole("button", { name: "Accept", exact: true }).click();
  await expect(skillNode(page, "plan-meals")).toContainText("tastes.md, if any");
  await expect(skillNode(page, "plan-meals")).not.toHaveAttribute("data-status", "blocked");
  await expect(suggested).toHaveCount(2);

  // By keyboard: accept the order, and dismiss the cross-reference.
  await skillNode(page, "write-list").click();
  await page.keyboard.press("Shift+R");
  await expect(popover).toContainText("Then run write-list.");
  await page.keyboard.press("Enter");
  await expect(popover).toContainText("For drinks, see pick-wine.");
  await page.keyboard.press("Delete");
  await expect(popover).toBeHidden();
  await expect(skillNode(page, "write-list")).toContainText("after plan-meals");
  await expect(suggested).toHaveCount(0);
  expect(await places()).toEqual(before);

  // Mending the wrong path makes a new suggestion of it.
  await page.getByRole("tab", { name: /^Problems/ }).click();
  await button(page, "Read notes/tastes.md").click();
  await expect(suggested).toHaveCount(1);
  expect(await places()).toEqual(before);

  await drop(page, transcript());
  await expect(page.getByText("Plan the week.").first()).toBeVisible();
  await button(page, "Design").click();
  await expect(skillNode(page, "plan-meals")).toContainText("2×");
  await expect(page.getByRole("list", { name: "Skills" }).getByRole("button", { name: /pick-wine/ })).toContainText(
    "never",
  );
  await skillNode(page, "plan-meals").click();
  await expect(page.getByRole("region", { name: "Form" })).toContainText("Loaded 2 times, in 1 of 1 recorded session");
});
