import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readProject } from "../../formats";
import { type ProjectFile, requiredFactsOf } from "../../model";
import { edited, filesOf, lint, skillFile } from "../analysis.testkit";
import { lastSkill, linkSkills, suggestLinks } from "../index";

const suggest = (files: readonly ProjectFile[]) => suggestLinks(readProject(files), files);
const links = (files: readonly ProjectFile[]) => suggest(files).map(({ from, kind, to }) => `${from} ${kind} ${to}`);
const kitchen = (body: string, header = "") =>
  filesOf({
    ...skillFile("brew", body, header),
    ...skillFile("boil-water"),
    ...skillFile("warm-pot"),
    ...skillFile("pour"),
  });

const [EARLIER, LATER, RELATED] = ["boil-water before brew", "brew before boil-water", "brew related boil-water"];

describe("suggestions", () => {
  it.each([
    ["Run this after boil-water.", [EARLIER]],
    ["Run **boil-water** first.", [EARLIER]],
    ["Before you start, run `boil-water`.", [EARLIER]],
    ["Use kit:boil-water before using this skill.", [EARLIER]],
    ["Takes the output of the\nboil-water skill.", [EARLIER]],
    ["Do not start without running boil-water first.", [EARLIER]],
    ["## Prerequisites\n\n- boil-water", [EARLIER]],
    ["Requires boil-water and warm-pot.", [EARLIER, "warm-pot before brew"]],
    ["Run this before boil-water.", [LATER]],
    ["When done, hand off to [it](../boil-water/SKILL.md).", [LATER]],
    ["Steep. Then run boil-water.", [LATER]],
    ["## Next steps\n\nUse the pour skill.", ["brew before pour"]],
    ["Run boil-water, then warm-pot.", ["boil-water before warm-pot", RELATED]],
    ["Requires boil-water or warm-pot.", [RELATED, "brew related warm-pot"]],
    ["If it is cold, run boil-water first.", [RELATED]],
    ["Never run this after boil-water.", [RELATED]],
    ["Use boil-water instead.", [RELATED]],
    ["Run this after boil-water. Run this before boil-water.", [RELATED]],
    ["先使用boil-water技能。", [RELATED]],
    ["## Related Skills\n\n- pour: fills cups", ["brew related pour"]],
    ["For cups, see `pour`.", ["brew related pour"]],
    ["Then pour the tea. **Pour** slowly, as brew says.", []],
    ["```\nrun this after boil-water\n```", []],
    ["Read notes/boil-water.md, https://example.com/boil-water and boil-water-fast.", []],
  ])("reads %j", (body, expected) => expect(links(kitchen(body))).toEqual(expected));

  it("quotes the sentence and gives the line of the name", () => {
    const [suggestion] = suggest(kitchen("# Brew\r\n\r\nBe patient. Run this after\r\n`boil-water` is over. Enjoy."));
    expect(suggestion?.quote).toEqual({ before: "Run this after ", name: "boil-water", after: " is over." });
    expect(suggestion?.place).toEqual({ file: "brew/SKILL.md", line: 8 });
  });

  it("quotes a bare list item with its heading", () => {
    expect(suggest(kitchen("**Prerequisites:**\n- boil-water"))[0]?.quote.before).toBe("Prerequisites: ");
  });

  it("drops what is linked already", () => {
    expect(links(kitchen("Run this after boil-water.", "preconditions: [done:boil-water]\n"))).toEqual([]);
    expect(links(kitchen("See boil-water.", "related_skills: [boil-water]\n"))).toEqual([]);
    const byFact = {
      ...skillFile("a-1", "", "postconditions: [x]\n"),
      ...skillFile("b-1", "After a-1.", "preconditions: [x]\n"),
    };
    expect(links(filesOf(byFact))).toEqual([]);
  });

  it("does not make a skill wait for both of two alternatives", () => {
    const files = {
      ...skillFile("by-bus", "Or use by-car instead. Then run go-in."),
      ...skillFile("by-car", "Then run go-in."),
      ...skillFile("go-in"),
    };
    expect(links(filesOf(files))).toEqual(["by-bus before go-in", "by-bus related by-car", "by-car related go-in"]);
  });

  it("refuses a link that would undo what the later skill needs", () => {
    const project = readProject(kitchen("", "preconditions: [NOT done:boil-water]\n"));
    const { edits, refusals } = linkSkills(project, [
      { kind: "before", from: "boil-water", to: "pour" },
      { kind: "before", from: "pour", to: "brew" },
    ]);
    expect(edits).toHaveLength(1);
    expect(refusals).toEqual([expect.stringContaining("NOT done:boil-water")]);
  });

  const handing = (reads: string, writes = "Save the leaves' names to `notes/teas.md`.") =>
    filesOf({ ...skillFile("buy", writes), ...skillFile("brew", reads) });

  it.each([
    ["Read `notes/teas.md`.", false],
    ["## Inputs\n\n- `teas.md`: what there is", false],
    ["If `notes/teas.md` is missing, stop.", false],
    ["If `notes/teas.md` exists, read it.", true],
    ["Read `notes/teas.md` when there is one.", true],
    ["Pick a tea from `notes/teas.md`.", true],
    ["如果`notes/teas.md`存在，先读取它。", true],
  ])("makes a fact of the file in %j, which blocks only if it must be there", (reads, isOptional) => {
    const files = handing(reads);
    const suggestions = suggest(files);
    expect(suggestions).toMatchObject([{ kind: "file", from: "buy", to: "brew", file: { isOptional } }]);
    expect(suggestions[0].written.quote.name).toBe("notes/teas.md");
    const linked = edited(files, linkSkills(readProject(files), suggestions).edits);
    const { skills } = readProject(linked);
    expect(skills.get("buy").postconditions).toMatchObject([{ key: "file:notes/teas.md" }]);
    expect(skills.get("brew").preconditions).toHaveLength(1);
    expect(requiredFactsOf(skills.get("brew").preconditions)).toHaveLength(isOptional ? 0 : 1);
    expect([lint(linked), suggest(linked)]).toEqual([[], []]);
  });

  it("does not make two skills wait for each other's files", () => {
    const files = handing("Read `teas.md`. Write `notes/used.md`.", "Read `used.md`. Write `notes/teas.md`.");
    expect(
      suggest(files)
        .map(({ file }) => file.isOptional)
        .sort(),
    ).toEqual([false, true]);
  });

  it("offers the end of the longest chain as a goal", () => {
    const files = kitchen("Run this after boil-water. Then use the pour skill.");
    expect(lastSkill(readProject(files))).toBeUndefined();
    expect(lastSkill(readProject(edited(files, linkSkills(readProject(files), suggest(files)).edits)))).toBe("pour");
  });

  it("leaves a clean project and nothing to suggest once all are accepted, whatever the text says", () => {
    const sentence = fc.tuple(fc.constantFrom("Run this after", "Then run", "See"), fc.nat(4));
    const property = fc.property(
      fc.array(fc.array(sentence, { maxLength: 3 }), { minLength: 5, maxLength: 5 }),
      (bodies) => {
        const texts = bodies.map((body, index) =>
          skillFile(`s-${index}`, body.map(([words, other]) => `${words} s-${other}.`).join("\n\n")),
        );
        const files = filesOf(Object.assign({}, ...texts));
        const { edits, refusals } = linkSkills(readProject(files), suggest(files));
        const linked = edited(files, edits);
        expect([refusals, lint(linked), suggest(linked)]).toEqual([[], [], []]);
      },
    );
    fc.assert(property, { seed: 5, numRuns: 100 });
  });
});
