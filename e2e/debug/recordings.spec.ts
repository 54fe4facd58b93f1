import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { claude, jsonLines } from "../../src/formats/recordings/recordings.testkit";
import { cancelAtOnce } from "../cancel";
import { button, drop, eventRows, expect, exported, inspector, test } from "../workbench";

const START = Date.UTC(2025, 0, 1) / 1000;
const OUTPUT = `first line\n${"a line of the report\n".repeat(200)}1 failed, 3 passed in 0.1s`;
const section = (page: Page, name: string) =>
  inspector(page).locator("section", { has: page.getByRole("heading", { name }) });

function saved(name: string, text: string | Uint8Array) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

const storedCounts = (page: Page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("worldbench"));
    const tables = ["sessions", "chunks", "recordings", "pieces"];
    const counts = await Promise.all(tables.map((name) => done(database.transaction(name).objectStore(name).count())));
    database.close();
    return counts;
  });

test("a folder with a gzipped transcript and its sub-agent opens as one session, whose texts stay whole in a fork and an export", async ({
  page,
}) => {
  const main = jsonLines(
    claude.says(START, "Fix the café's total"),
    claude.calls(START + 1, "t1", "pytest -q | tail"),
    claude.answers(START + 2, "t1", OUTPUT),
  );
  const child = { isSidechain: true, agentId: "a1" };
  const folder = dirname(saved("shop/s1.jsonl.gz", gzipSync(`${main}{"type":"assis`)));
  saved("shop/s1/subagents/agent-a1.jsonl", jsonLines(claude.calls(START + 3, "t2", "ls docs", child)));
  saved("shop/memory/MEMORY.md", "# Notes\n");
  await drop(page, saved("cut.jsonl.gz", gzipSync(jsonLines(claude.says(START, "Hello"))).subarray(0, 40)));
  await expect(page.getByText("cut.jsonl.gz was not opened: the gzipped file is damaged or cut short.")).toBeVisible();
  await drop(page, folder);
  await expect(button(page, "Project: shop")).toBeVisible();
  await expect(page.getByText(/s1\.jsonl was opened with 1 problem.*cut short/)).toBeVisible();

  await page.reload();
  await expect(page.getByRole("tab", { name: /^Findings/ })).toHaveAttribute("aria-selected", "true");
  await page.getByRole("tab", { name: /^Problems/ }).click();
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("cut short");
  await page.getByRole("tab", { name: "Events" }).click();
  const inspect = (text: string) =>
    eventRows(page)
      .filter({ hasText: text })
      .getByRole("button", { name: /^Inspect/ })
      .click();
  await inspect("a1 · Bash: ls docs");
  await expect(section(page, "Raw record")).toContainText("shop/s1/subagents/agent-a1.jsonl, line 1");
  await inspect("Bash succeeded");
  await expect(section(page, "Raw record")).toContainText(/shop\/s1\.jsonl, line 3\{"parentUuid"/);
  await expect(page.getByRole("row", { name: /^tests\.failing/ })).toContainText(/(false|unknown)true/);
  await expect(section(page, "Output")).not.toContainText("first line");
  await section(page, "Output")
    .getByRole("button", { name: /^Show all/ })
    .click();
  await expect(section(page, "Output")).toContainText(OUTPUT);

  await page.keyboard.press("Control+k");
  await page.keyboard.type("Fork the session here");
  await page.keyboard.press("Enter");
  await expect(button(page, "Session: s1.jsonl · fork 1")).toBeVisible();
  const log = await exported(page, "events.jsonl");
  expect(log).toContain(JSON.stringify(OUTPUT));
  expect(log).not.toContain("digest");
  const bare = await exported(page, "events-without-text.jsonl");
  expect(bare).toContain('"skill":"run-tests"');
  expect(bare).not.toMatch(/café|report|pytest/);
});

test("a file that is dropped on something just as it is redrawn still opens", async ({ page }) => {
  await page.evaluate(() => {
    const passing = document.body.appendChild(document.createElement("div"));
    Object.assign(passing.style, { position: "fixed", inset: "100px", zIndex: "9999" });
    for (const type of ["dragenter", "dragover"]) passing.addEventListener(type, () => passing.remove());
  });
  await drop(page, saved("hello.jsonl", jsonLines(claude.says(START, "Hello"))));
  await expect(page.getByRole("list", { name: "Conversation" })).toContainText("Hello");
  await expect(page.getByText("Drop to open")).toHaveCount(0);
});

test("each episode of a chosen file is a session, and the list says which have findings", async ({ page }) => {
  const episode = (commands: string[]) => ({
    messages: commands.flatMap((command, index) => [
      { role: "assistant", content: [{ type: "tool_use", id: `c${index}`, name: "Bash", input: { command } }] },
      {
        role: "user",
        content: [{ type: "tool_result", tool_use_id: `c${index}`, content: "", is_error: command === "pytest" }],
      },
    ]),
  });
  const episodes = Array.from({ length: 200 }, (_, index) => episode(index === 1 ? ["pytest", "git push"] : ["ls"]));
  await button(page, "Open a recording").click();
  await expect(page.getByRole("dialog")).toContainText("~/.claude/projects/");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose files…").click()]);
  await chooser.setFiles(saved("runs.jsonl", jsonLines(...episodes)));
  await expect(page.getByText("Imported 200 sessions")).toBeVisible();
  const worstFirst = page.getByRole("list", { name: "Audited sessions" }).getByRole("button");
  await worstFirst.first().click();
  await expect(page.getByRole("list", { name: "Sessions" }).getByRole("button", { name: /1 finding/ })).toHaveCount(1);
  await expect(page.getByRole("button", { name: /^Session: 2\. / })).toBeVisible();
  await expect(page.getByRole("list", { name: "Findings" })).toContainText(/push/i);
});

test("a wrong file, a cancel and a full quota each leave nothing behind", async ({ context, server }) => {
  const page = await context.newPage();
  // Chromium remembers the free space from a page's first write, so the quota is set before the visit.
  const devtools = await context.newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(server).origin, quotaSize: 500_000 });
  await page.goto(server);
  await expect(page.getByRole("button", { name: /^Session:/ })).toBeVisible();
  const before = await storedCounts(page);
  await drop(page, saved("notes.json", '{"shopping": ["eggs"]}'));
  await expect(page.getByRole("alert")).toContainText("notes.json was not opened: the file is not an event log");

  const lines = Array.from({ length: 100_000 }, (_, at) => `{"at":${at},"type":"observe","key":"k${at % 9}"}\n`);
  const long = saved("long.jsonl", lines.join(""));
  await page.evaluate(cancelAtOnce, "Importing long.jsonl");
  await drop(page, long);
  await expect(page.getByText("Importing long.jsonl was cancelled.")).toBeVisible();
  expect(await storedCounts(page)).toEqual(before);

  await drop(page, long);
  await expect(page.getByText("The browser's storage is full")).toBeVisible();
  expect(await storedCounts(page)).toEqual(before);
});
