import type { Page } from "@playwright/test";
import { expect } from "./workbench";

export const form = (page: Page) => page.getByRole("region", { name: "Form" });
export const field = (page: Page, label: string) => form(page).getByLabel(label, { exact: true });
export const editor = (page: Page) =>
  page.getByRole("region", { name: "File" }).getByRole("textbox", { name: /^Text of/ });
export const sidebar = (page: Page) => page.getByRole("navigation", { name: "Project" });

export async function showList(page: Page, name: string) {
  const heading = sidebar(page).getByRole("button", { name: new RegExp(`^${name} \\d`) });
  if ((await heading.getAttribute("aria-expanded")) === "false") await heading.click();
}

export async function openFile(page: Page, path: string) {
  await showList(page, "Files");
  await sidebar(page).getByTitle(path, { exact: true }).click();
  await expect(editor(page)).toHaveAccessibleName(`Text of ${path}`);
}

export async function openForm(page: Page, skill: string) {
  await showList(page, "Skills");
  await sidebar(page).getByRole("button", { name: skill }).click();
  await page.getByRole("switch", { name: "Edit" }).setChecked(true);
  await expect(form(page).getByRole("heading", { name: skill })).toBeVisible();
}

export async function enter(page: Page, label: string, text: string) {
  await field(page, label).fill(text);
  await field(page, label).press("Enter");
}

export async function putCursorAfter(page: Page, line: string) {
  await editor(page).locator(".cm-line", { hasText: line }).click();
  await page.keyboard.press("End");
}
