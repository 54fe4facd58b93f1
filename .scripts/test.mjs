// Runs every check and test. With --quick: the checks, and the unit tests that uncommitted changes affect.
import { installBrowsers, requireChromium } from "./browsers.mjs";
import { run } from "./run.mjs";

const isQuick = process.argv.includes("--quick");
const installing = process.env.CI && !isQuick ? installBrowsers() : undefined;
run("node .scripts/ready.mjs");
run("npm run check");
if (isQuick) {
  run("npx vitest run --changed --passWithNoTests --exclude e2e/package/install.test.ts");
} else {
  await installing;
  await requireChromium();
  run("npx vitest run");
  run("npx playwright test --config e2e/playwright.config.ts");
}
