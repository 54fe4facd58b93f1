import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { field, form, openForm, sidebar } from "../editing";
import {
  button,
  command,
  drop,
  eventRows,
  expect,
  inspector,
  openExample,
  showEvents,
  test,
  workspace,
} from "../workbench";

const dialog = (page: Page) => page.getByRole("dialog");
const count = (page: Page) => dialog(page).getByRole("status");
const expression = (page: Page, name = "Expression") => dialog(page).getByRole("textbox", { name, exact: true });
const choose = (page: Page, name: string, label: string) =>
  dialog(page).getByRole("combobox", { name }).selectOption({ label });

/** A look-up of a parcel, and a delivery to each of the places. Without `home`, nothing is looked up. */
function deliveries(parcel_id: string, home: string | undefined, ...places: string[]): string {
  const calls = [
    ...(home ? [["get_parcel", { id: parcel_id, address: home, kilos: 2 }]] : []),
    ...places.map((place) => ["deliver", { left_at: place }]),
  ];
  const events = calls.flatMap(([tool, output], index) => {
    const stamp = { at: `2026-03-02T09:0${index}:00Z`, call: `c${index}` };
    return [
      { ...stamp, type: "tool_call", tool, args: { parcel_id } },
      { ...stamp, type: "tool_result", outcome: "succeeded", output: JSON.stringify(output) },
    ];
  });
  return events.map((event) => `${JSON.stringify(event)}\n`).join("");
}

async function inspect(page: Page, seq: number) {
  await showEvents(page);
  await eventRows(page)
    .nth(seq - 1)
    .getByRole("button")
    .last()
    .click();
  await expect(inspector(page).getByRole("heading", { name: `Event ${seq}` })).toBeVisible();
}

test("a rule is built by pointing at a recorded output, and leads to the calls that break it", async ({
  page,
}, info) => {
  const folder = info.outputPath("couriers");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "world.yaml"), "goal: [delivered]\n");
  await drop(page, folder);
  await expect(button(page, "Project: couriers")).toBeVisible();
  const days = {
    tuesday: deliveries("P2", "Mill Lane", "Mill Lane", "the depot"),
    wednesday: deliveries("P3", undefined, "Quay Road"),
    monday: deliveries("P1", "Elm Row", "Elm Row"),
  };
  for (const [day, log] of Object.entries(days)) {
    writeFileSync(info.outputPath(`${day}.jsonl`), log);
    await drop(page, info.outputPath(`${day}.jsonl`));
    await expect(page.getByRole("button", { name: new RegExp(`^Session: ${day}`) })).toBeVisible();
  }

  await inspect(page, 1);
  await button(page, "Use the whole output").click();
  await page.getByRole("menuitem", { name: "Remember this" }).click();
  await expect(dialog(page).getByLabel("Fact")).toHaveValue("parcel:{parcel_id}");
  await button(page, "Add the effect").click();
  await expect(inspector(page)).toContainText("This call counts as get-parcel.");

  await inspect(page, 3);
  await button(page, "Use output.left_at").click();
  await page.getByRole("menuitem", { name: "Require that…" }).click();
  await expect(expression(page)).toHaveText('output.left_at == "Elm Row"');
  await expect(count(page)).toHaveText(
    "Of 4 successful calls in 3 sessions, it passes 1, breaks 3 and cannot judge 0.",
  );
  await choose(page, "Compared with", "parcel:{parcel_id}.address");
  await expect(expression(page)).toHaveText('output.left_at == fact("parcel:*", args.parcel_id).address');
  await expect(count(page)).toContainText("passes 2, breaks 1 and cannot judge 1");
  await dialog(page).getByLabel("Name").fill("right-door");
  await dialog(page).getByLabel("Say when it is broken").fill("Leave a parcel at its address.");

  await button(page, "cannot judge 1").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText([/wednesday.*parcel:P3/]);
  await button(page, "breaks 1").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText([/tuesday.*output.left_at = "the depot".*"Mill Lane"/]);
  await dialog(page).getByRole("list", { name: "Calls that it breaks" }).getByRole("button").click();
  await expect(page.getByRole("button", { name: /^Session: tuesday/ })).toBeVisible();
  await expect(inspector(page).getByRole("heading", { name: "Event 5" })).toBeVisible();
  await expect(inspector(page).getByRole("list", { name: "Output" })).toContainText("the depot");

  await button(page, "Back to the rule").click();
  await button(page, "Add the rule").click();
  await page.getByRole("tab", { name: /^Findings/ }).click();
  const finding = page.getByRole("list", { name: "Findings" }).getByText("Leave a parcel at its address");
  await expect(finding).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(finding).toBeHidden();
  await expect(inspector(page)).toContainText("No skill stands for this call.");
});

test("a skill's form edits its rules and names, with completion and errors in place", async ({ page }) => {
  await openExample(page, "Customer service");
  await drop(page, join(import.meta.dirname, "../../public/examples/customer-service/three-orders.events.jsonl"));
  await expect(page.getByRole("button", { name: /^Session: three-orders/ })).toBeVisible();
  await openForm(page, "give-voucher");
  await expect(button(page, "Change one-voucher")).toContainText("vouchers.given < 1");
  // Only the example of a matching call is shown as JSON.
  await expect(form(page).getByText('{"')).toHaveText(['give_voucher {"customer":"C-204","amount":5}']);

  await button(page, "Name an expression").click();
  await dialog(page).getByLabel("Name").fill("most");
  await expression(page).fill("4");
  await button(page, "Add the expression").click();

  await button(page, "Rule for preconditions").click();
  await expect(expression(page)).toBeFocused();
  await page.keyboard.type("args.am");
  await expect(page.getByRole("option", { name: /^amount/ })).toHaveText("amount5");
  await page.keyboard.press("Enter");
  await expression(page).pressSequentially(" <= mos");
  await expect(page.getByRole("option", { name: /^most/ })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(dialog(page)).toContainText("Column 16: nothing is named mos. Did you mean most?");
  await expect(dialog(page).locator(".cm-lintRange-error")).toHaveText("mos");
  await expect(count(page)).toHaveText("Calls are counted once the rule is complete.");
  await expect(button(page, "Add the rule")).toBeDisabled();
  await page.keyboard.type("t");
  await expect(count(page)).toContainText("passes 0, breaks");
  await dialog(page).getByLabel("Name").fill("small");
  await button(page, "Add the rule").click();

  await button(page, "Remove most").click();
  await expect(form(page).getByRole("alert")).toContainText("nothing in give-voucher is named most");
  await button(page, "Change small").click();
  await choose(page, "Kind of rule", "Any of these");
  await button(page, "Add a part").click();
  await expression(page, "Expression 2").fill("args.amount == 5");
  await expect(count(page)).toContainText("breaks 0");
  await choose(page, "Level", "Warning: only reported");
  await button(page, "Change the rule").click();
  await expect(button(page, "Change small")).toHaveText("smallwarningany ofargs.amount <= mostargs.amount == 5");
  await button(page, "Remove small").click();
  await expect(button(page, "Change small")).toBeHidden();

  await openForm(page, "claim-refund");
  await expect(field(page, "Message")).toHaveValue("assistant");
  await expect(field(page, "Text")).toHaveValue("(?i)I have refunded");

  await sidebar(page).getByRole("button", { name: "cancel" }).click();
  await workspace(page, "Simulate");
  await expect(inspector(page)).toContainText("Stands for calls of cancel_order.");
  await expect(inspector(page)).toContainText("reads order:*");
  await expect(inspector(page)).not.toContainText('{"');
  await button(page, "Change confirmed").click();
  await dialog(page).getByLabel("Say when it is broken").fill("Ask first.");
  await button(page, "Change it in 2 skills").click();
  await expect(button(page, "Change confirmed")).toContainText("Ask first.");
  await command(page, "refund");
  await expect(button(page, "Change same-way-back")).toContainText("output.paid_to == order.paid_with");
  await expect(button(page, "Change price")).toContainText('fact("price:*:*"');
  await expect(button(page, "Change confirmed")).toContainText("Ask first.");
});
