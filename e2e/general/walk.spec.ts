import { writeFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import {
  button,
  drop,
  eventRows,
  expect,
  expectWorkspace,
  exported,
  factNode,
  fixture,
  showEvents,
  skillNode,
  test,
} from "../workbench";

const navigator = (page) => page.getByRole("region", { name: "Navigator" });
const sessionMenu = (page) => page.getByRole("button", { name: /^Session:/ });
const flag = (page, key) => page.getByRole("switch", { name: key });

async function openGarden(page) {
  await drop(page, fixture("garden"));
  await button(page, "start.world-state.json").click();
  await expect(sessionMenu(page)).toHaveText("start.world-state.json");
  await expectWorkspace(page, "Simulate");
}

async function step(page, skill) {
  await expect(skillNode(page, skill)).toHaveAttribute("data-status", "next");
  await button(page, "Step").click();
  await expect(skillNode(page, skill)).toHaveAttribute("data-status", "done");
}

test("a dropped folder runs to its goal, scrubs back, survives a reload and exports", async ({ page, server }) => {
  const foreign = [];
  page.on(
    "request",
    (request) =>
      request.url().startsWith("http") &&
      !request.url().startsWith(new URL(server).origin) &&
      foreign.push(request.url()),
  );
  await expect(skillNode(page, "read-resume")).toHaveAttribute("data-status", "next");
  await openGarden(page);
  await expect(page.locator("[data-skill-node]")).toHaveCount(3);
  await expect(navigator(page)).toContainText("Next: test-soil");
  await expect(navigator(page)).toContainText("choose-plants needs state:soil-tested");
  await expect(navigator(page)).toContainText("plant-beds needs state:plants-chosen");

  for (const skill of ["test-soil", "choose-plants", "plant-beds"]) await step(page, skill);
  await expect(navigator(page)).toContainText("Goal reached");

  await showEvents(page);
  await eventRows(page).filter({ hasText: "test-soil succeeded" }).getByRole("button").first().click();
  const showsTheEarlierState = async () => {
    await expect(navigator(page)).toContainText("Next: choose-plants");
    await expect(skillNode(page, "plant-beds")).toHaveAttribute("data-status", "blocked");
    await expect(factNode(page, "state:plants-chosen")).toHaveAttribute("data-look", "false");
    await expect(flag(page, "state:soil-tested")).toBeChecked();
    await expect(flag(page, "state:beds-planted")).not.toBeChecked();
  };
  await showsTheEarlierState();
  await page.reload();
  await showsTheEarlierState();
  expect(JSON.parse(await exported(page, "world-state.json")).active_states).toEqual([
    "state:plot-cleared",
    "state:soil-tested",
  ]);

  await button(page, "Go to the end").click();
  await expect(navigator(page)).toContainText("Goal reached");
  const iso = expect.stringMatching(/^2026-04-02T09:00:0\d/);
  expect(JSON.parse(await exported(page, "world-state.json"))).toEqual({
    session_id: "5f0c1c1e-7a52-4c0e-9d53-0b7c2a6e1d11",
    goal: "state:beds-planted",
    active_states: ["state:beds-planted", "state:plants-chosen", "state:plot-cleared", "state:soil-tested"],
    completed_skills: ["test-soil", "choose-plants", "plant-beds"].map((skill) => ({
      skill,
      timestamp: iso,
      result: "success",
      summary: expect.any(String),
    })),
    current_subgraph: {
      nodes: expect.arrayContaining(["test-soil"]),
      edges: expect.arrayContaining([{ source: "test-soil", target: "state:soil-tested", relation: "COMPLETED" }]),
    },
    created_at: iso,
    updated_at: iso,
  });
  expect(foreign).toEqual([]);
});

test("acting in the past forks the session, and the fork outlives its parent", async ({ page }) => {
  await step(page, "read-resume");
  await page.getByRole("slider", { name: "Position" }).fill("1");
  await expect(page.getByText("In the past")).toBeVisible();
  await flag(page, "letter.drafted").click();
  await expect(sessionMenu(page)).toHaveText("Session 1 · fork 1");
  await showEvents(page);
  await expect(eventRows(page)).toHaveCount(2);

  await button(page, "Back to the original").click();
  await expect(skillNode(page, "read-resume")).toHaveAttribute("data-status", "done");
  await expect(flag(page, "letter.drafted")).not.toBeChecked();

  await sessionMenu(page).click();
  await page.getByRole("menuitem", { name: "Delete this session" }).click();
  await button(page, "Delete").click();
  await expect(sessionMenu(page)).toHaveText("Session 1 · fork 1");
  await page.reload();
  await expect(flag(page, "letter.drafted")).toBeChecked();
});

test("picking a goal is an event, and the selection is in the address", async ({ page }) => {
  await page.getByRole("button", { name: /^Goal:/ }).click();
  await page.keyboard.type("letter.dr");
  await page.keyboard.press("Enter");
  await showEvents(page);
  await expect(eventRows(page).last()).toContainText("The goal is letter.drafted");
  await expect(skillNode(page, "draft-letter").getByTitle("Step 2 of the plan")).toBeVisible();
  await expect(skillNode(page, "tailor-resume").getByTitle(/of the plan/)).toHaveCount(0);

  await page.keyboard.press("Control+k");
  await page.keyboard.type("tailor-res");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/skill=tailor-resume/);
  await page.reload();
  await expect(page.getByRole("heading", { name: "tailor-resume" })).toBeVisible();
});

test("a second tab follows the same session", async ({ page, context }) => {
  await expect(page).toHaveURL(/session=/);
  const other = await context.newPage();
  await other.goto(page.url());
  await flag(other, "letter.drafted").click();
  await expect(flag(page, "letter.drafted")).toBeChecked();
  await flag(page, "resume.tailored").click();
  await showEvents(other);
  await expect(eventRows(other)).toHaveCount(3);
});

test("a broken file is located and the others still load; a wrong file changes nothing", async ({ page }, info) => {
  const [zip, log, wrong] = ["chores.zip", "day.jsonl", "notes.bin"].map((name) => info.outputPath(name));
  const skills = {
    "a/SKILL.md": strToU8("---\nname: sweep\npostconditions: [swept]\n---\n"),
    "b/SKILL.md": strToU8("---\nname: mop\ncost: low\ncost: high\n---\n"),
  };
  writeFileSync(zip, zipSync(skills));
  writeFileSync(log, '{"at":0,"type":"observe","key":"swept"}\n{"at":1,"type":"obs\n');
  writeFileSync(wrong, "just some words");

  await drop(page, zip);
  await expect(skillNode(page, "sweep")).toBeVisible();
  await drop(page, log);
  await expect(flag(page, "swept")).toBeChecked();
  await button(page, "Show").click();
  const problems = page.getByRole("list", { name: "Problems" });
  await expect(problems).toContainText("day.jsonl:2");
  await problems.getByText("b/SKILL.md:4").click();
  await expect(page.getByRole("region", { name: "File" })).toContainText("cost: high");

  await drop(page, wrong);
  await expect(page.getByRole("alert")).toContainText("notes.bin");
  await expect(sessionMenu(page)).toHaveText("day.jsonl");
});
