// How long the overview of 1,000 episodes takes to follow a rule's edit, against the command's audit of the same files.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { COMMAND, launchOptions, serve } from "../browser";
import { RULES, recordingOf } from "./audit-load";

const MOST_TIME_AGAINST_COMMAND = 2;
const EPISODES = 1000;
const ROUNDS = 5;
const PATIENCE_MS = 300_000;

const episodes: object[] = JSON.parse(new TextDecoder().decode(recordingOf(EPISODES)));
const LAYOUTS = {
  "one file": { "all.json": episodes },
  "a file each": Object.fromEntries(episodes.map((episode, index) => [`${index + 1}.json`, [episode]])),
};

/** Every refund is of 15 out of 80, so the rule `paid` is broken by all of them in one round and by none in the next. */
const rulesOf = (round: number) =>
  RULES.replace("args.amount <= rental.paid,", `args.amount + ${(round % 2 ? 100 : 0) + round} <= rental.paid,`);

/** Notes when the page last received a changed file. */
const NOTE_READS = `{
  const real = fetch;
  globalThis.fetch = async (url, options) => {
    const response = await real(url, options);
    if (options?.method === "POST") globalThis.readAt = performance.now();
    return response;
  };
}`;

/** Settles at the frame that shows this many broken calls of the rule `paid`. */
const untilShown = (broken: string) => `new Promise((resolve) => {
  const look = () => {
    const row = [...document.querySelectorAll('[aria-busy="false"] tbody tr')].find(({ cells }) => cells[0].textContent === "paid");
    if (row?.cells[3].textContent === "${broken}") resolve(performance.now() - globalThis.readAt);
    else requestAnimationFrame(look);
  };
  look();
})`;

function audit(folder: string) {
  const start = performance.now();
  const args = [COMMAND, "audit", join(folder, "runs"), "--project", join(folder, "world.yaml"), "--json"];
  const { stdout } = spawnSync(process.execPath, args, { maxBuffer: 1 << 28 });
  const ms = performance.now() - start;
  return { ms, broken: JSON.parse(String(stdout)).rules.find(({ rule }) => rule === "paid").broken };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function measure(browser: Browser, files: Record<string, object>) {
  const folder = mkdtempSync(join(tmpdir(), "worldbench-"));
  mkdirSync(join(folder, "runs"));
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(folder, "runs", name), JSON.stringify(content));
  writeFileSync(join(folder, "world.yaml"), RULES);
  const [server, page] = [await serve(folder), await browser.newPage()];
  try {
    await page.addInitScript(NOTE_READS);
    const start = performance.now();
    await page.goto(server.url);
    await page
      .locator('[aria-busy="false"]')
      .getByText("1,000 sessions", { exact: true })
      .waitFor({ timeout: PATIENCE_MS });
    const openingMs = performance.now() - start;
    const rounds = [];
    for (let round = 1; round <= ROUNDS; round++) {
      const broken = round % 2 ? EPISODES : 0;
      const shown = page.evaluate<number>(untilShown(broken.toLocaleString("en")));
      writeFileSync(join(folder, "world.yaml"), rulesOf(round));
      const pageMs = await shown;
      const command = audit(folder);
      if (command.broken !== broken) throw new Error(`The command found ${command.broken} broken, the page ${broken}.`);
      rounds.push({ pageMs, commandMs: command.ms });
    }
    return {
      "first opening ms": Math.round(openingMs),
      "edit ms": Math.round(median(rounds.map(({ pageMs }) => pageMs))),
      "command ms": Math.round(median(rounds.map(({ commandMs }) => commandMs))),
      "edit against command": Number(median(rounds.map(({ pageMs, commandMs }) => pageMs / commandMs)).toFixed(2)),
    };
  } finally {
    server.stop();
    await page.close();
    rmSync(folder, { recursive: true });
  }
}

const browser = await chromium.launch(launchOptions);
const rows = [];
try {
  for (const [layout, files] of Object.entries(LAYOUTS)) rows.push({ layout, ...(await measure(browser, files)) });
} finally {
  await browser.close();
}
console.log(`Overview of ${EPISODES} episodes under ten rules: wall time, median of ${ROUNDS}`);
console.table(rows);
if (rows.some((row) => row["edit against command"] > MOST_TIME_AGAINST_COMMAND)) {
  console.error(`Wanted: an edit within ${MOST_TIME_AGAINST_COMMAND} times the command's time.`);
  process.exitCode = 1;
}
