import "./ready.mjs";
import { ensureChromium } from "./chromium.mjs";
import { ensureFirefox } from "./firefox.mjs";
import { run } from "./run.mjs";

run("npm run check");
run("npx vitest run");
ensureChromium();
ensureFirefox();
run("npx playwright test --config e2e/playwright.config.ts");
