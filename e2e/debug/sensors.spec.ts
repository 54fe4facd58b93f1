import { writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { enter } from "../editing";
import { bundled, button, drop, expect, inspector, openExample, showPanel, test, workspace } from "../workbench";

const SAMPLE = bundled("samples/greenhouse.csv");
const factRow = (page: Page, key: string) => page.locator(`[data-fact-row="${key}"]`);

test("an ambiguous log is asked about, imported, and replayed under a lifetime and a trigger", async ({ page }) => {
  await drop(page, SAMPLE);
  const dialog = page.getByRole("dialog", { name: "Import greenhouse.csv" });
  const firstRow = dialog.getByRole("row").nth(1);
  await expect(dialog.getByRole("radiogroup", { name: "Which date" })).toContainText("03/04/2025 08:00 on line 3");
  await expect(button(page, "Import")).toBeDisabled();
  await dialog.getByRole("radio", { name: "4 March 2025" }).check();
  await expect(firstRow).toContainText("4 Mar 2025");
  await expect(dialog.getByRole("listitem").filter({ hasText: "Soil moisture" })).toContainText("17, every 15m");
  await dialog.getByRole("button", { name: "Lifetime" }).hover();
  await expect(page.getByRole("tooltip")).toContainText("Freshness");

  await dialog.getByRole("checkbox", { name: "Humidity" }).uncheck();
  await dialog.getByLabel("Fact for Soil moisture").fill("Vent");
  await expect(dialog.getByRole("alert")).toHaveText('Two series have the key "Vent".');
  await expect(button(page, "Import")).toBeDisabled();
  await dialog.getByLabel("Fact for Soil moisture").fill("soil");
  await expect(firstRow).toContainText("Temperature_°C = 17 soil = 0.41 Vent = false");
  await button(page, "Import").click();

  await expect(button(page, "Project: greenhouse")).toBeVisible();
  await expect(factRow(page, "soil")).toContainText("0.31");
  await expect(factRow(page, "soil")).not.toContainText("stale");
  await expect(page.locator("[data-fact-row]")).toHaveCount(3);
  await expect(page.getByRole("region", { name: "Readings" }).locator(".plot")).toHaveCount(3);

  // The probe falls silent two hours before the log ends.
  await factRow(page, "soil").getByRole("button", { name: "soil" }).click();
  await button(page, "Edit").click();
  await enter(page, "Valid for", "30m");
  await workspace(page, "Debug");
  await expect(factRow(page, "soil")).toContainText("stale");

  await showPanel(page, "Triggers");
  await page.getByRole("tabpanel", { name: "Triggers" }).getByRole("button", { name: "Add a trigger" }).click();
  await page.keyboard.type("silent");
  await page.keyboard.press("Enter");
  await enter(page, "Add to when", "STALE soil");
  await expect(page.getByLabel("On signal")).toHaveValue("");
  await showPanel(page, "Triggers");
  await expect(page.locator('[data-trigger-row="silent"]')).toContainText("1×");
});

test("a log joins the open project, whose own declarations stand", async ({ page }) => {
  const path = test.info().outputPath("history.csv");
  writeFileSync(
    path,
    "entity_id,state,last_changed\nsensor.parcel,1,2025-03-04T08:00:00Z\nsensor.hall,on,2025-03-04T08:10:00Z\nsensor.hall,off,noon\n",
  );
  await openExample(page, "Home robot");
  await drop(page, path);
  const dialog = page.getByRole("dialog", { name: "Import history.csv" });
  await expect(dialog).toContainText("line 4: noon");
  await dialog.getByRole("radio", { name: "In this project" }).click();
  await dialog.getByLabel("Fact for sensor.parcel").fill("battery");
  await expect(dialog.getByRole("alert")).toContainText('Only power_service, charge may write "battery"');
  await dialog.getByLabel("Fact for sensor.parcel").fill("parcel.loaded");
  await expect(dialog.getByLabel("Type of sensor.parcel")).toBeDisabled();
  await dialog.getByLabel("Lifetime of sensor.hall").fill("2h");
  await button(page, "Import").click();

  await expect(page.getByRole("button", { name: /^Session: history\.csv/ })).toBeVisible();
  await expect(button(page, "Project: Home robot")).toBeVisible();
  await page.getByRole("searchbox", { name: "Search facts" }).fill("parcel.loaded");
  await expect(factRow(page, "parcel.loaded")).toContainText("true");
  await page.getByRole("searchbox", { name: "Search facts" }).fill("sensor.hall");
  await factRow(page, "sensor.hall").getByRole("button", { name: "sensor.hall" }).click();
  await expect(inspector(page)).toContainText("2h");
});
