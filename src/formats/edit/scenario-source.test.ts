import { describe, expect, test } from "vitest";
import { fileOf } from "../formats.testkit";
import { editScenario, readProject, ScenarioSource } from "../index";
import { filesOf, saidOf, textsAfter } from "./edit.testkit";
import { SCENARIO, SCENARIO_WORLD } from "./scenario.testkit";

const PATH = "a.scenario.yaml";
const TEXTS = { "world.yaml": SCENARIO_WORLD, [PATH]: SCENARIO };
const project = readProject(filesOf(TEXTS));

function after(text, edit) {
  const result = editScenario(fileOf(PATH, text), project, edit);
  return result.ok ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(result.value) : result.problem;
}
const set = (path, value) => ({ op: "set", path, value });

describe("an edit from the form", () => {
  test.each([
    [set(["runs"], 50), "runs: 20", "runs: 50"],
    [set(["sensors", "eye", "accuracy"], undefined), ", accuracy: 80%", ""],
    [set(["sensors", "battery", "noise"], 2), "5s\n", "5s\n    noise: 2\n"],
    [set(["truth", "door"], "open"), "{ closed: 70%, open: 30% }", "open"],
    [set(["description"], "no: #1"), /$/, 'description: "no: #1"\n'],
    [{ op: "rename", path: ["sensors", "eye"], to: "007" }, "eye:", '"007":'],
    [{ op: "word", path: ["expect", 0, "always"], item: "battery > 0", text: "" }, "battery > 0, ", ""],
    [{ op: "add", path: ["expect"], value: { cost_at_most: 3 } }, /$/, "  - { cost_at_most: 3 }\n"],
    [{ op: "remove", path: ["events", 0] }, /events:\n.*\n/, ""],
  ])("%j changes nothing else, however the file was saved", (edit, was, is) => {
    const asWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    expect(after(SCENARIO, edit)).toBe(SCENARIO.replace(was, is));
    expect(after(asWindows(SCENARIO), edit)).toBe(asWindows(SCENARIO.replace(was, is)));
  });

  test.each([
    [set(["sensors", "eye", "accuracy"], "120%"), "at most 100%"],
    [set(["sensors", "eye", "skill"], "lok"), "Did you mean look"],
    [set(["sensors", "gone", "period"], "1s"), "no longer in the file"],
    [{ op: "add", path: ["truth"], name: "door", value: "open" }, "already here"],
  ])("%j is refused", (edit, cause) => expect(after(SCENARIO, edit)).toContain(cause));

  test("works on a file that has errors, is empty, or spells a field loosely", () => {
    const faulty = SCENARIO.replace("80%", "lots").replace("failure_rate", "failureRate");
    expect(ScenarioSource.of(fileOf(PATH, faulty)).value.text(["sensors", "eye", "accuracy"])).toBe("lots");
    expect(after(faulty, set(["skills", "look", "failure_rate"], "9%"))).toBe(faulty.replace("5%", "9%"));
    expect(after("# Soon.\n", set(["runs"], 2))).toBe("# Soon.\nruns: 2\n");
    expect(after("version: 2\n", set(["runs"], 2))).toContain("version");
  });
});

describe("a change to the project", () => {
  test.each([
    ["fact", "door"],
    ["skill", "look"],
  ])("renames the %s %s in scenarios", (kind, name) => {
    expect(textsAfter(TEXTS, { op: "rename", kind, name, to: "other" })[PATH]).toBe(SCENARIO.replaceAll(name, "other"));
  });

  test("keeps a sensor that was named after its fact reading it", () => {
    const [scenario] = readProject(
      filesOf(textsAfter(TEXTS, { op: "rename", kind: "fact", name: "battery", to: "charge" })),
    ).scenarios;
    expect(scenario.sensors[1]).toMatchObject({ name: "battery", key: "charge" });
  });

  test.each([
    ["fact", "door", "battery > 0"],
    ["fact", "battery", "door != closed"],
    ["skill", "look", "goal: [inside]"],
  ])("takes the %s %s out of scenarios, and says so", (kind, name, kept) => {
    const texts = textsAfter(TEXTS, { op: "remove", kind, name });
    expect(readProject(filesOf(texts)).diagnostics).toEqual([]);
    expect(texts[PATH]).not.toContain(name);
    expect(texts[PATH]).toContain(kept);
    expect(saidOf(TEXTS, { op: "remove", kind, name })).toEqual([
      `The scenario ${PATH} lost what it said about ${name}.`,
    ]);
  });
});
