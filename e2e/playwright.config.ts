import { defineConfig } from "@playwright/test";
import { findHeadlessShell } from "../.scripts/browsers.mjs";
import { launchOptions } from "./browser";
import { patience, slowMo } from "./pace";

export default defineConfig({
  testMatch: "*.spec.ts",
  outputDir: process.env.WORLDBENCH_TEST_OUTPUT ?? "../test-results",
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  timeout: 90_000 * patience,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 720 },
    timezoneId: "UTC",
    locale: "en-GB",
    reducedMotion: "reduce",
    launchOptions: { ...launchOptions, slowMo, executablePath: findHeadlessShell() ?? launchOptions.executablePath },
  },
});
