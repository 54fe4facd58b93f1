import { fetchBrowsers } from "./browsers.mjs";
import { run } from "./run.mjs";

const browsersReady = fetchBrowsers();
run("node .scripts/ready.mjs");
run("npm run check");
run("npx vitest run");
await browsersReady();
run("npx playwright test --config e2e/playwright.config.ts");
