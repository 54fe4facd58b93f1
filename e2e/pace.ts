// Slows one side of a browser test, to show whether it passes only by luck of timing.
import type { BrowserContext } from "@playwright/test";

const PACES = ["slow-user", "slow-page"];
const pace = process.env.WORLDBENCH_TEST_PACE;
if (pace && !PACES.includes(pace)) throw new Error(`WORLDBENCH_TEST_PACE is ${PACES.join(" or ")}, not ${pace}.`);

const DELAY_MS = 300;

/** How many times as long as usual a test may take. */
export const patience = pace ? 4 : 1;

/** The pause after each of the user's actions. It shows a check that holds only until the page has settled. */
export const slowMo = pace === "slow-user" ? DELAY_MS : 0;

/** Each worker's messages keep their order. */
const LATE_WORKERS = `{
  const post = Worker.prototype.postMessage;
  const queues = new WeakMap();
  Worker.prototype.postMessage = function (...args) {
    const [message, transfer] = args;
    const copy = transfer?.length ? args : [structuredClone(message)];
    const due = new Promise((resolve) => realTimeout(resolve, Math.random() ** 2 * ${DELAY_MS}));
    queues.set(this, Promise.all([queues.get(this), due]).then(() => post.apply(this, copy)));
  };
  const realTimeout = setTimeout.bind(globalThis);
}`;

/** Makes workers and scripts late. It shows a step that does not wait for the one before it. */
export async function slowPages(context: BrowserContext) {
  if (pace !== "slow-page") return;
  await context.addInitScript(LATE_WORKERS);
  await context.route("**/assets/*.js", async (route) => {
    // The background fetches come one after another, so their delays would add up.
    const isAwaited = route.request().resourceType() === "script";
    if (isAwaited) await new Promise((resolve) => setTimeout(resolve, Math.random() * DELAY_MS));
    await route.fallback();
  });
}
