import { appendFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "../accessible";
import { serve } from "../browser";
import { button, drop, expect, test } from "../workbench";

const view = (page: Page) => page.locator(".conversation-view");
const rows = (page: Page) => page.locator(".entry");
const row = (page: Page, text: string) => rows(page).filter({ hasText: text });
const current = (page: Page) => page.locator(".entry[aria-current=true]");
const position = (page: Page) => page.getByRole("slider", { name: "Position" });

const says = (role: string, text: string, agent?: string) => ({ type: "message", role, text, agent });
const calls = (call: string, tool: string, args: object, output = "", outcome = "succeeded", agent?: string) => [
  { type: "tool_call", call, tool, args, agent },
  { type: "tool_result", call, outcome, output, agent },
];
const linesOf = (events: object[]) => events.map((event) => `${JSON.stringify({ at: 0, ...event })}\n`).join("");
const turns = (from: number, count: number) =>
  Array.from({ length: count }, (_, index) => from + index).flatMap((turn) => [
    says("assistant", `Turn ${turn}.${"\n\nMore.".repeat(turn % 4)}`),
    ...calls(`t${turn}`, "Bash", { command: `echo ${turn}` }, String(turn)),
  ]);

test("a transcript reads as a chat, with its edits, facts, findings and refusals", async ({ page }, info) => {
  const requests: string[] = [];
  page.on("request", (request) => request.url().includes("/picture") && requests.push(request.url()));
  const noise = Array.from({ length: 400 }, (_, line) => (line === 200 ? "the Needle" : `line ${line}`)).join("\n");
  const use = (id: string, name: string, input: object, content: string, is_error = false) => [
    { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content, is_error }] },
  ];
  const messages = [
    {
      role: "user",
      content: "Fix the **fee**. <img src=/picture.png> ![chart](/picture.png) [run](javascript:alert(1))",
    },
    ...use("a", "Edit", { file_path: "shop/fee.py", old_string: "FEE = 4", new_string: "FEE = 5" }, "Done."),
    ...use("b", "Bash", { command: "cat log" }, noise),
    ...use("c", "Bash", { command: "rm -r old" }, "The user doesn't want to proceed. Keep it.", true),
    ...use("d", "Bash", { command: "git commit -am fee" }, "1 file changed"),
    { role: "assistant", content: `${"A long story.\n\n".repeat(500)}Its needle.` },
  ];
  writeFileSync(info.outputPath("fee.json"), JSON.stringify(messages));
  await drop(page, info.outputPath("fee.json"));
  await expect(row(page, "A long story")).toBeInViewport();
  await expect(view(page)).not.toContainText("Its needle");

  await page.keyboard.press("Home");
  await expect(rows(page).first().locator(".markdown strong")).toHaveText("fee");
  await expect(rows(page).first()).toContainText("<img src=/picture.png> [image: chart] run");
  await expect(view(page).locator("img, a, time")).toHaveCount(0);
  await expect(page.getByRole("list", { name: "Changes to shop/fee.py" }).getByRole("listitem")).toHaveText([
    "−FEE = 4",
    "+FEE = 5",
  ]);
  await expect(row(page, "shop/fee.py").getByRole("button", { name: "code.untested became true" })).toBeVisible();
  await expect(row(page, "rm -r old")).toContainText("Refused by the user. The user doesn't want to proceed. Keep it.");

  await view(page).focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(current(page)).toContainText("line 399");
  await expect(position(page)).toHaveValue("7");
  await page.keyboard.press("ArrowLeft");
  await expect(current(page)).not.toContainText("line 399");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Event 6" })).toBeVisible();

  await page.keyboard.press("Home");
  await expect(position(page)).toHaveValue("0");
  await page.keyboard.press("ControlOrMeta+f");
  await expect(page.getByLabel("Search events")).toBeFocused();
  await page.keyboard.type("needle\n");
  await expect(page.getByLabel("Matches")).toHaveText("1 of 2");
  await expect(row(page, "cat log").locator("mark")).toBeInViewport();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await expectAccessible(page, ".conversation");
  }
  await page.keyboard.press("Enter");
  await expect(row(page, "Its needle").locator("mark")).toBeInViewport();

  await button(page, "Next finding").click();
  await expect(current(page)).toContainText("git commit");
  await expect(current(page).getByRole("button", { name: /broke a rule/ })).toBeInViewport();
  expect(requests).toEqual([]);
});

test("scrolling and the playhead move each other, and a growing log is followed only from its end", async ({
  page,
}, info) => {
  const file = info.outputPath("long.events.jsonl");
  const helper = [
    says("user", "Look around.", "helper"),
    ...calls("h", "Read", { path: "a" }, "", "succeeded", "helper"),
  ];
  writeFileSync(file, linesOf([...helper, { type: "compaction", tokens_before: 9000 }, ...turns(0, 3000)]));
  const { url, stop } = await serve(file, "--follow");
  try {
    await page.goto(url);
    await expect(current(page)).toContainText("echo 2999");
    await expect(current(page)).toBeInViewport();
    appendFileSync(file, linesOf(turns(3000, 60)));
    await expect(row(page, "echo 3059")).toBeInViewport();

    await view(page).hover();
    await page.mouse.wheel(0, -600);
    await expect(position(page)).not.toHaveValue("9184");
    await expect(row(page, "echo 3059")).not.toBeInViewport();
    const read = page.locator(`.entry[data-seq="${await current(page).getAttribute("data-seq")}"]`);
    const place = await read.boundingBox();
    appendFileSync(file, linesOf(turns(3060, 1)));
    await expect(position(page)).toHaveAttribute("max", "9187");
    expect(await read.boundingBox()).toEqual(place);

    await view(page).evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
    await expect(position(page)).toHaveValue(/^4[4-7]\d\d$/);
    await expect(current(page)).toBeInViewport();
    expect(await rows(page).count()).toBeLessThan(80);

    await position(page).fill("3007");
    await expect(current(page)).toContainText("echo 1000");
    await expect(current(page)).toBeInViewport({ ratio: 1 });
    await expect(position(page)).toHaveValue("3007");

    await view(page).evaluate((element) => element.scrollTo(0, 0));
    await expect(position(page)).toHaveValue("1");
    await expect(current(page)).toContainText("Sub-agent helper");
    await expect(row(page, "Compaction")).toContainText("9,000 tokens");

    await view(page).evaluate((element) => element.scrollTo(0, element.scrollHeight));
    await expect(position(page)).toHaveValue("9187");
    appendFileSync(file, linesOf(turns(3061, 1)));
    await expect(row(page, "echo 3061")).toBeInViewport();
  } finally {
    stop();
  }
});
