import { describe, expect, test } from "vitest";
import { formatCondition } from "../../model";
import { problemsOf, projectOf } from "../formats.testkit";

const header = (fields: string): string => `---\nname: mow\n${fields}\n---\n# Mow\n`;
const read = (content: string | Uint8Array, path = "mow/SKILL.md") => {
  const project = projectOf({ [path]: content });
  return { skill: project.skills.get("mow"), problems: problemsOf(project) };
};
const STANDARD = header("preconditions:\n  - s:fuel\n  - NOT s:wet");

test("both forms give the same skill", () => {
  const fields = {
    preconditions: "seen:{id}, mood == 'calm, quiet'",
    postconditions: "cut, UNKNOWN height",
    on_failure: "NOT cut",
    observes: "rain",
    cost: "2.5",
    idempotent: "false",
    confidence: "0.8",
    duration: "2m",
    timeout: "1h",
    match: "{ tool: [Bash], args: { command: '^mow ' }, fails_if: jam }",
    related_skills: "rake",
  };
  const lines = Object.entries(fields);
  const portable = read(header(`metadata:\n${lines.map(([key, text]) => `  ctxfst-${key}: "${text}"`).join("\n")}`));
  const ctxfst = read(header(lines.map(([key, text]) => `${key}: ${text}`).join("\n")));
  expect(portable.problems).toEqual([]);
  expect(portable.skill).toMatchObject({
    form: "portable",
    preconditions: [{ key: "seen:{id}" }, { key: "mood", value: "calm, quiet" }],
    onFailure: [{ key: "cut", value: false }],
    cost: 2.5,
    idempotent: false,
    confidence: 0.8,
    durationMs: 120_000,
    timeoutMs: 3_600_000,
    match: { tools: ["Bash"], args: { command: "^mow " }, failsIf: "jam" },
    body: "# Mow\n",
  });
  expect(ctxfst.skill).toEqual({ ...portable.skill, form: "ctxfst", lines: expect.anything() });
});

test("fields and items know their lines", () => {
  expect(read(STANDARD).skill?.lines).toEqual({
    name: 2,
    preconditions: 3,
    "preconditions.0": 4,
    "preconditions.1": 5,
  });
});

describe("reads as people save and type", () => {
  const utf16 = Buffer.from(`\uFEFF${STANDARD}`, "utf16le");
  test.each<[string, string | Uint8Array, string[]]>([
    ["a byte order mark", `\uFEFF${STANDARD}`, []],
    ["CRLF", STANDARD.replaceAll("\n", "\r\n"), []],
    ["CR", STANDARD.replaceAll("\n", "\r"), []],
    ["UTF-16LE", utf16, ["1 warning encoding"]],
    ["UTF-16BE", Buffer.from(utf16).swap16(), ["1 warning encoding"]],
    ["blank lines first", `\n\n${STANDARD}`, ["1 warning late-header"]],
    ["comments first", `<!-- a > b -->\n<!--\nc\n-->\n${STANDARD}`, ["1 warning late-header"]],
    ["a full-width comma", header("preconditions: [s:fuel，NOT s:wet]"), ["3 warning loose-spelling"]],
    ["a Japanese comma", header("preconditions: s:fuel、NOT s:wet"), ["3 warning text-for-list"]],
    ["a field in two letter cases", STANDARD.replace("pre", "Name: mow\npre"), ["3 warning loose-spelling"]],
    ["tabs", STANDARD.replaceAll("  ", "\t"), ["4 warning tab-indent"]],
    ["no-break spaces", STANDARD.replaceAll(" ", "\u00A0").replace("NOT\u00A0", "NOT "), ["2 warning tab-indent"]],
    ["letter case", STANDARD.replace("pre", "Pre"), ["3 warning loose-spelling"]],
    ["not", STANDARD.replace("NOT", "not"), ["5 warning loose-spelling"]],
    ["!", STANDARD.replace("NOT ", "!"), ["5 warning unquoted-text", "5 warning loose-spelling"]],
    [
      "! in brackets",
      header("preconditions: [s:fuel, !s:wet]"),
      ["3 warning unquoted-text", "3 warning loose-spelling"],
    ],
    ["a space after the prefix", STANDARD.replace("s:wet", "s: wet"), ["5 warning loose-spelling"]],
    ["commas", header("preconditions: s:fuel, NOT s:wet"), ["3 warning text-for-list"]],
    ["a list in metadata", header("metadata:\n  preconditions: [s:fuel, NOT s:wet]"), ["4 warning metadata-not-text"]],
    ["a colon in text", STANDARD.replace("pre", "description: Best for: lawns\npre"), ["3 warning unquoted-text"]],
    ["a # in text", STANDARD.replace("pre", "description: Lawn #4\npre"), ["3 warning cut-by-comment"]],
    ["another tool's metadata", STANDARD.replace("pre", "metadata: { cost: free }\npre"), []],
  ])("%s", (_, content, problems) => {
    const result = read(content);
    expect(result.skill?.preconditions.map(formatCondition)).toEqual(["s:fuel", "NOT s:wet"]);
    expect(result.problems).toEqual(problems);
  });

  test("a repair leaves block text alone", () => {
    const { skill } = read(header("hint: [a] [b]\ndescription: |\n  note: one: two\n  - [x] y"));
    expect(skill?.description).toBe("note: one: two\n- [x] y");
  });

  test("a file with no header is named after its folder, whatever its samples say", () => {
    const { skill, problems } = read("# Mow\n```\npreconditions: [x]\n```\n", "mow/skill.md");
    expect(skill).toMatchObject({ form: "plain", preconditions: [] });
    expect(problems).toEqual(["1 warning file-name-case", "1 warning missing-field"]);
  });
});

test.each([
  [header("preconditions: [fuel, has petrol]"), "3 error bad-condition"],
  [header("preconditions:\n  - fuel: true"), "4 error bad-field"],
  [header("preconditions: [fuel"), "3 error bad-field"],
  [header("preconditions: [STALE fuel]"), "3 error bad-condition"],
  [header("preconditions: ['seen:{id}']"), "3 error bad-key"],
  [header("serious_if: [args.amount > 20]"), "3 error bad-key"],
  [header("preconditions: [a]\nPreconditions: [b]"), "4 error duplicate-key"],
  [header("preconditions: [a]\nmetadata:\n  ctxfst-preconditions: b"), "5 error duplicate-key"],
  [header("postconditions: [height < 3]"), "3 error bad-effect"],
  [header("metadata: { ctxfst-preconditions: a"), "3 error bad-field"],
  [header("confidence: 7"), "3 error bad-field"],
  [header("match: { tool: Bash, fails_if: '(' }"), "3 error bad-pattern"],
  ["---\nname: [mow]\n---\n", "2 error bad-field"],
  ["---\nname: mow\n", "1 error unclosed-header"],
  [`# Title\n${STANDARD}`, "4 error missing-header"],
])("a contract in doubt is not loaded: %j", (content, problem) => {
  const { skill, problems } = read(content);
  expect(skill).toBeUndefined();
  expect(problems).toContain(problem);
});

test("a bad cost is an error that leaves the skill usable", () => {
  const project = projectOf({ "SKILL.md": header("cost: hihg") });
  expect(project.skills.get("mow")?.cost).toBe("medium");
  expect(project.diagnostics).toMatchObject([{ severity: "error", line: 3, fix: "Did you mean high?" }]);
});
