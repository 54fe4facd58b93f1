import { fetchBrowsers } from "./browsers.mjs";
import { run } from "./run.mjs";

const browsersReady = fetchBrowsers();
run("node .scripts/ready.mjs");
run("npm run check");
run("npx vitest run");
await browsersReady();
// With them, a run on two cores takes over ten minutes.
const thorough = process.argv.includes("--all") ? "" : " --grep-invert @thorough";
run(`npx playwright test --config e2e/playwright.config.ts${thorough}`);
