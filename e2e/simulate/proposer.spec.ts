import type { Page } from "@playwright/test";
import { chatServer, completion, failure } from "../../src/app/model/endpoint.testkit";
import { button, command, expect, exported, openExample, test } from "../workbench";

const KEY = "made-up-key-for-tests";
const bar = (page: Page) => page.getByRole("region", { name: "Proposer" });
const status = (page: Page) => bar(page).getByRole("status");
const sheet = (page: Page) => page.getByRole("region", { name: "Context", exact: true });
const log = async (page: Page) =>
  (await exported(page, "events.jsonl"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

async function step(page: Page, name: string) {
  await button(page, name).click();
  await expect(bar(page).getByRole("button", { name: "Run", exact: true })).toBeVisible();
}

/** Everything that the browser keeps for the page, as text. */
const stored = (page: Page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise<IDBDatabase>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("worldbench"));
    const tables = [...database.objectStoreNames].map((name) =>
      done(database.transaction(name).objectStore(name).getAll()),
    );
    return JSON.stringify([await Promise.all(tables), localStorage, sessionStorage, location.href]);
  });

test.beforeEach(({ page }) => openExample(page, "Bug fixing"));

test("the simulation does a whole cycle, is refused, and is compared with the gate off", async ({ page }) => {
  await command(page, "Step the model one phase");
  await expect(sheet(page)).toContainText("Current step: reproduce");
  await step(page, "Next phase");
  await step(page, "Next phase");
  await expect(sheet(page)).toContainText("9998 passed");
  await step(page, "Next phase");
  await expect(sheet(page)).toContainText('scratch.finding = "FAILED tests/test_pricing.py');
  await expect(sheet(page)).not.toContainText("9998 passed");
  await step(page, "One cycle");
  await step(page, "One cycle");
  await expect(sheet(page)).toContainText("Refused: read-code has already run");

  await button(page, "Gate on and off").click();
  const cells = (name: string) => page.getByRole("row", { name }).getByRole("cell");
  await expect(cells("Goal Reached")).toHaveText(["Reached properly", "Reached, with broken preconditions"]);
  await expect(cells("Calls refused")).toHaveText(["1", "0"]);
  await button(page, "Open as a session: gate off").click();
  await expect(page.getByRole("button", { name: /Gate off, seed 7/ })).toBeVisible();
  const ran = (await log(page)).filter(({ type }) => type === "skill").map(({ skill }) => skill);
  expect(ran).toEqual(["reproduce", "read-code", "rebuild-fixtures", "patch", "commit"]);
});

test("an answer by hand is refused, the Navigator or a scrub ends the wait, and a run from the past forks", async ({
  page,
}) => {
  await command(page, "Show the registers");
  await page.getByLabel("Who proposes").selectOption("hand");
  await button(page, "One cycle").click();
  await button(page, "Insert a call").click();
  await page.getByRole("menuitem", { name: "commit" }).click();
  await step(page, "Answer");
  await expect(sheet(page)).toContainText("Refused: commit needs code.patched");
  await button(page, "One cycle").click();
  await expect(page.getByLabel("Your answer")).toBeFocused();
  await button(page, "Phase").click();
  await expect(status(page)).toContainText("the Navigator took over");
  await button(page, "One cycle").click();
  await expect(page.getByLabel("Your answer")).toBeFocused();
  await command(page, "Previous event");
  await expect(status(page)).toContainText("the playhead");
  await expect(page.getByLabel("Your answer")).toBeHidden();
  await page.getByLabel("Who proposes").selectOption("simulation");
  await button(page, "Proposer settings").click();
  await page.getByLabel("Most cycles").fill("2");
  await button(page, "Save").click();
  await bar(page).getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByText(/^Forked after event/)).toBeVisible();
  await expect(status(page)).toContainText("Stopped at the limit of 2 cycles");
});

test("an endpoint answers, its key is kept nowhere, and a reload replays without it", async ({ page }) => {
  // While any request is routed, as at a slow pace, Playwright itself answers every CORS preflight.
  await page.context().unrouteAll();
  const server = await chatServer(
    failure(401, `Wrong key: ${KEY}`),
    failure(429, `Slow down, ${KEY}`, { "retry-after": "0" }),
    () => "never answered",
    completion(`I was sent ${KEY}. <tool_call name="reproduce"/>`),
    completion('<state_update key="scratch.seen" value="half"/>', "length"),
    completion('<state_update key="scratch.seen" value="rounding"/>'),
  );
  try {
    await command(page, "Show the registers");
    await page.getByLabel("Who proposes").selectOption("endpoint");
    await expect(page.getByLabel("Base URL")).toHaveValue("");
    await page.getByLabel("Base URL").fill(server.baseUrl);
    await page.getByRole("textbox", { name: "Model" }).fill("tiny");
    await page.getByLabel("Key, if").fill(KEY);
    await button(page, "Save").click();
    await step(page, "Next phase");
    expect(server.contacts).toBe(0);

    server.allowsOrigins = false;
    await step(page, "Next phase");
    await expect(status(page)).toContainText("(CORS)");
    server.allowsOrigins = true;
    await step(page, "Next phase");
    await expect(status(page)).toContainText("did not accept the key");
    await button(page, "Next phase").click();
    await expect(status(page)).toContainText("Attempt 2 of 3, after a wait of 0 s");
    await expect.poll(() => server.requests.length).toBe(3);
    await step(page, "Stop");
    expect((await log(page)).at(-1).type).toBe("prompt");

    await step(page, "One cycle");
    await expect(status(page)).toContainText(/ran out of tokens.*The skill ran, and its result is in the world/);
    expect((await log(page)).at(-1)).toMatchObject({ type: "skill", skill: "reproduce" });
    await step(page, "Next phase");
    await expect(sheet(page)).toContainText("scratch.seen = rounding");
    expect(server.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
    for (const text of [await stored(page), JSON.stringify(await log(page))]) {
      expect(text).toContain("I was sent [key]");
      expect(text).not.toContain(KEY);
    }

    await button(page, "Proposer settings").click();
    await expect(page.getByLabel("Key, if")).toHaveValue(KEY);
    await page.getByLabel("Base URL").fill("https://models.invalid/v1");
    await expect(page.getByLabel("Key, if")).toHaveValue("");

    const { contacts } = server;
    await page.reload();
    await expect(page.getByRole("button", { name: "Project: Bug fixing" })).toBeVisible();
    await command(page, "Show the registers");
    await expect(sheet(page)).toContainText("scratch.seen = rounding");
    expect(server.contacts).toBe(contacts);
  } finally {
    server.close();
  }
});
