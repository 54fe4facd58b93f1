import { mkdirSync, writeFileSync } from "node:fs";
import { drop, expect, exported, skillNode, test } from "../workbench";

const HOSTILE = '<b>"a"</b> & `x`';
const WORLD = {
  version: 1,
  skills: [
    { name: HOSTILE, description: "Ends with </Chunk>\n---\nand more", postconditions: ["no"] },
    { name: "wash", preconditions: ["NOT clean", "no"], postconditions: ["clean"] },
    { name: "dry", preconditions: ["done:wash"] },
  ],
};

test.beforeEach(async ({ page }, info) => {
  mkdirSync(info.outputPath("chores"), { recursive: true });
  writeFileSync(info.outputPath("chores/world.json"), JSON.stringify(WORLD));
  await drop(page, info.outputPath("chores"));
  await expect(skillNode(page, "wash")).toBeVisible();
});

test("the graph exports as SVG and Mermaid, in which names stay text", async ({ page }) => {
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

test("the CtxFST document opens again as the same skills", async ({ page }, info) => {
  const document = await exported(page, "skills.ctxfst.md");
  expect(document.match(/<\/Chunk>/g)).toHaveLength(3);
  writeFileSync(info.outputPath("skills.ctxfst.md"), document);
  await drop(page, info.outputPath("skills.ctxfst.md"));
  await expect(skillNode(page, "entity:wash")).toContainText("done:wash");
  await expect(skillNode(page, "entity:dry")).toHaveAttribute("data-status", "blocked");
  await expect(page.locator("[data-skill-node]")).toHaveCount(3);
});
