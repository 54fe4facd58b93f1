import { randomBytes } from "node:crypto";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { bytesOf, DOCUMENT, fileOf, problemsOf, projectOf, WORLD } from "../formats.testkit";
import { isProjectPath, readProject, readZip, writeEntityGraph } from "../index";

const BOIL = "---\nname: boil\npostconditions: [state:hot]\n---\n";

test("knows which paths are worth reading", () => {
  const wanted = ["world.yml", ".claude/a/skill.md", "notes.md", "a/b.scenario.yaml", ".worldbench/layout.json"];
  const unwanted = ["node_modules/a/SKILL.md", ".git/a.md", "a/._SKILL.md", "package.json", "log.jsonl"];
  expect([...wanted, ...unwanted].filter(isProjectPath)).toEqual(wanted);
});

test("the order of files does not matter, and a file is read once", () => {
  const files = [fileOf("b/SKILL.md", BOIL), fileOf("a/SKILL.md", BOIL), fileOf("world.yaml", WORLD)];
  const [forward, backward] = [readProject(files), readProject(files.toReversed())];
  expect(backward).toEqual(forward);
  expect(forward.diagnostics).toMatchObject([{ code: "duplicate-name", file: "b/SKILL.md", line: 2 }]);
  expect(backward.skills.get("boil")).toBe(forward.skills.get("boil"));
});

test("only one world file counts, and the others say so", () => {
  const project = projectOf({ "world.yaml": "goal: [a]", "world.json": "{}", "old/world.yaml": "goal: [b]" });
  expect(project.goal).toMatchObject([{ key: "a" }]);
  expect(problemsOf(project)).toEqual(["1 warning ignored-file", "1 warning ignored-file"]);
});

describe("CtxFST", () => {
  test("entities with conditions are skills, and chunks are documentation", () => {
    const project = projectOf({ "tea.md": DOCUMENT, "again.ctxfst.md": DOCUMENT.replace(/chunks:.*/s, "---\n") });
    expect(project.diagnostics).toEqual([]);
    expect(project.skills.get("entity:pour")).toMatchObject({ label: "Pour", form: "entity", body: "Pour slowly." });
    expect([...project.entities.values()]).toMatchObject([
      {
        id: "state:hot",
        aliases: ["boiled"],
        extra: { colour: "red" },
        documentation: "Pour slowly.\n\nAbout 95 degrees.",
      },
    ]);
  });

  test("a SKILL.md stands for the entity that names it", () => {
    const project = projectOf({ "tea.md": DOCUMENT, "boil/SKILL.md": BOIL });
    expect([...project.skills.keys()]).toEqual(["boil", "entity:pour"]);
    expect([...project.standIns]).toEqual([["entity:boil", "boil"]]);
  });

  test("other Markdown is left alone", () => {
    expect(projectOf({ "a.md": "---\ntitle: [\n", "b.md": "---\nentities: [cats]\n---\n" }).diagnostics).toEqual([]);
  });

  test("the exported graph keeps what was stated, adds what is implied, and reads back the same", () => {
    const stated = { source: "state:hot", target: "state:tea", relation: "SIMILAR", score: 0.5, shared: 2 };
    const project = projectOf({ "tea.md": DOCUMENT, "entity-graph.json": JSON.stringify({ edges: [stated, {}] }) });
    expect(problemsOf(project)).toEqual(["1 error missing-field"]);
    const text = writeEntityGraph(project);
    expect(JSON.parse(text).edges).toEqual([
      stated,
      { source: "entity:boil", target: "entity:pour", relation: "LEADS_TO" },
      { source: "entity:pour", target: "entity:boil", relation: "REQUIRES" },
    ]);
    expect(
      JSON.parse(writeEntityGraph(projectOf({ "tea.md": DOCUMENT, "entity-graph.json": text }))).edges,
    ).toHaveLength(3);
  });
});

describe("zips", () => {
  const zipOf = (...paths: string[]): Uint8Array =>
    zipSync(Object.fromEntries(paths.map((path) => [path, bytesOf("x")])));

  test("lose the folder that wraps them, and what is skipped", () => {
    const zip = zipOf("bot/world.yaml", "bot/a/SKILL.md", "bot/.git/HEAD", "__MACOSX/bot/._world.yaml");
    expect(readZip(zip)).toEqual({ ok: true, value: [fileOf("world.yaml", "x"), fileOf("a/SKILL.md", "x")] });
    expect(readZip(zipOf("mow/SKILL.md"))).toMatchObject({ value: [{ path: "mow/SKILL.md" }] });
  });

  test.each(["../a.md", "a/../../b.md", "/a.md", "C:\\a.md"])("may not hold %s", (path) => {
    expect(readZip(zipOf(path))).toMatchObject({ ok: false, problem: expect.stringContaining(path) });
  });

  test("are refused by their stated size, or when damaged", () => {
    const zip = Buffer.from(zipSync({ "a.md": randomBytes(1 << 20) }));
    zip.writeUInt32LE(600 << 20, zip.lastIndexOf("PK\x01\x02") + 24);
    expect(readZip(zip)).toMatchObject({ ok: false, problem: expect.stringContaining("500 MB") });
    expect(readZip(bytesOf("no zip"))).toMatchObject({ ok: false, problem: expect.stringContaining("damaged") });
  });
});
