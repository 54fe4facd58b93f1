import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Runs axe on a part of the page. A part is dimmed while it is being worked out, so only a fault that lasts counts. */
export const expectAccessible = (page: Page, selector: string) =>
  expect.poll(async () => (await new AxeBuilder({ page }).include(selector).analyze()).violations).toEqual([]);
