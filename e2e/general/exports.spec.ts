import { mkdirSync, writeFileSync } from "node:fs";
import { drop, expect, exported, openExample, skillNode, test } from "../workbench";

const HOSTILE = '<b>"a"</b> & `x`';
const WORLD = {
  version: 1,
  skills: [
    { name: HOSTILE, description: "Ends with </Chunk>\n---\nand more", postconditions: ["no"] },
    { name: "wash", preconditions: ["NOT clean", "no"], postconditions: ["clean"] },
    { name: "dry", preconditions: ["done:wash"] },
  ],
};

test("the graph exports as SVG and Mermaid, in which names stay text", async ({ page }, info) => {
  mkdirSync(info.outputPath("chores"), { recursive: true });
  writeFileSync(info.outputPath("chores/world.json"), JSON.stringify(WORLD));
  await drop(page, info.outputPath("chores"));
  await expect(skillNode(page, "wash")).toBeVisible();
  const drawn = await page.evaluate(
    (svg) => {
      const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
      const count = (selector) => picture.querySelectorAll(selector).length;
      return {
        titles: [...picture.querySelectorAll("title")].map((title) => title.textContent),
        markup: count("b, parsererror"),
        dashed: count("[stroke-dasharray]"),
      };
    },
    await exported(page, "graph.svg"),
  );
  expect({ ...drawn, titles: drawn.titles.sort() }).toEqual({
    titles: [HOSTILE, "clean", "dry", "no", "wash"],
    markup: 0,
    dashed: 1,
  });

  const mermaid = await exported(page, "graph.mmd");
  const id = (label) => new RegExp(`(n\\d+)[[(]+"${label}"`).exec(mermaid)[1];
  expect(mermaid).toContain(`${id("clean")} -.->|"NOT clean"| ${id("wash")}`);
  expect(mermaid).toContain(`${id("wash")} --> ${id("dry")}`);
  expect(mermaid).not.toMatch(/<b|`|&/);
});

test("an export says what it leaves out", async ({ page }) => {
  await openExample(page, "Home robot");
  expect(await exported(page, "skills.ctxfst.md")).toContain('<Chunk id="skill:1">');
  await expect(page.getByText(/^The document leaves out the goal.*starting facts.*triggers/)).toBeVisible();
  expect(JSON.parse(await exported(page, "world-state.json")).active_states).not.toContain("battery");
  await expect(page.getByText(/lists only what is known to be true.*battery/)).toBeVisible();
  await exported(page, "events-without-text.jsonl");
  await expect(page.getByText("Exported without text.")).toBeVisible();
});
