import { describe, expect, it } from "vitest";
import { edited, filesOf, lint, skillFile } from "../analysis.testkit";

const pair = (writes: string, reads: string) => filesOf({ ...skillFile("taste", writes), ...skillFile("cook", reads) });
const mismatches = (files) => lint(files).filter(({ code }) => code === "file-mismatch");
const SAVE = "Save the answers to `.agents/tastes.md`.";

describe("file-mismatch", () => {
  it.each([
    [SAVE, "If `.claude/household-tastes.md` exists, read it."],
    [SAVE, "Read .claude/tastes.md first."],
    [SAVE, "Load `docs/tastes.md`."],
    [SAVE, "Read `.agents/Taste.md`."],
    [SAVE, "Read `.agents/tastes.json`."],
    [SAVE, "## Inputs\n\n- `notes/tastes.md`"],
    ["Write `out/shopping_list.csv`.", "Parse `out/shopping-list.csv`."],
    ["Write `docs/plans/plan.md`.", "Read `docs/plan/plan.md`."],
    ["The list is stored at `pantry.yml`.", "Read `pantry.yaml`."],
    [`${SAVE} Check \`.claude/tastes.md\` for older setups.`, "Read `.claude/tastes.md`."],
    ["把结果保存到`notes/口味.md`。", "先读取`docs/口味.md`。"],
  ])("warns of %j and %j", (writes, reads) => expect(mismatches(pair(writes, reads))).toHaveLength(1));

  it.each([
    [SAVE, "Read `./.agents/tastes.md`."],
    [SAVE, "Read `tastes.md`."],
    [SAVE, "Read `$CLAUDE_PROJECT_DIR/.agents/tastes.md`."],
    [SAVE, "If `.agents/tastes.md` exists (or `.claude/tastes.md`), read it."],
    [SAVE, "Read `.agents/allergies.md`."],
    [SAVE, "Read `.agents/tastes-template.md`."],
    [SAVE, "Read `references/tastes.md`."],
    [SAVE, "Read https://example.com/docs/tastes.md"],
    [SAVE, "Do not read `.claude/tastes.md`."],
    [SAVE, "```sh\nsort list > docs/tastes.md\n```\n\nRead `docs/tastes.md`."],
    ["Never write to `.agents/tastes.md`.", "Read `.claude/tastes.md`."],
    ["Read `raw/tastes.md`, and write `clean/tastes.md`.", "Read `raw/tastes.md`."],
    ["Write `menus/<week>/tastes.md`.", "Read `menus/first/tastes.md`."],
    ["Write `oven/config.json`.", "Read `fridge/config.json`."],
    ["Write `docs/week-1-menu.md`.", "Read `docs/week-2-menu.md`."],
    ["Write `trace.json`.", "Read `trace_view.json`."],
    ["Write `menu/menu.md`.", "Read `menu/menu-prices.md`."],
  ])("is silent on %j and %j", (writes, reads) => expect(mismatches(pair(writes, reads))).toEqual([]));

  it("reports a path once, and its fix changes that path in every reader and nothing else", () => {
    const body = "Hello.\r\n\r\nIf `./.claude/tastes.md` exists, read it. Keep .claude/tastes.md.bak.";
    const files = filesOf({ ...skillFile("taste", SAVE), ...skillFile("cook", body), ...skillFile("shop", body) });
    const [found, ...others] = mismatches(files);
    expect(others).toEqual([]);
    expect(found).toMatchObject({
      file: "cook/SKILL.md",
      line: 7,
      message: "cook and shop read .claude/tastes.md, which no skill writes, but taste writes .agents/tastes.md",
    });
    const texts = (all) => all.map(({ bytes }) => new TextDecoder().decode(bytes)).sort();
    const mended = edited(files, found.repair.edits);
    expect(texts(mended)).toEqual(texts(files).map((text) => text.replace("./.claude/", "./.agents/")));
    expect(lint(mended)).toEqual([]);
  });

  it("offers no fix where two files could be meant, or the format differs", () => {
    const files = [...pair(SAVE, "Read `docs/tastes.md`."), ...filesOf(skillFile("ask", "Write `notes/tastes.md`."))];
    expect(mismatches(files)).toMatchObject([{ repair: undefined }]);
    expect(mismatches(pair(SAVE, "Read `.agents/tastes.json`."))).toMatchObject([{ repair: undefined }]);
  });
});
