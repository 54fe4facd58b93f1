import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, worldbench } from "../../cli/cli.testkit";
import { openFiles } from "../import/dropped-files";
import { currentBench } from "../session/workbench";
import { filesToShare } from "../share/share";
import { draftTest, keepTest } from "./kept-tests";
import { appWith, episode, lookUp, offered, RULES, renew } from "./overview.testkit";

const TOKEN = `glpat-${"x7Kq2".repeat(4)}`;
const [TEST, LOG] = ["tests/long.findings.yaml", "tests/long.findings.jsonl"];
const STEPS = [
  "my door code is open sesame",
  ["read_file", { path: "diary" }, "dear diary"],
  lookUp,
  renew(2),
  renew(5, { TOKEN }),
];

async function kept(keepsAllText = false, steps = STEPS) {
  const { app } = await appWith();
  await openFiles(app, offered({ "a.json": JSON.stringify([episode(1, 0, ...steps)]) }));
  const draft = await draftTest(app, keepsAllText);
  await keepTest(app, "long", draft);
  const folder = folderWith(Object.fromEntries(currentBench(app).files.map(({ path, bytes }) => [path, bytes])));
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const write = (path, text) => writeFileSync(join(folder, path), text);
  return { app, draft, folder, read, write, run: (...args) => worldbench(["test", folder, ...args]) };
}

test("it passes as kept, and holds no secret and no text that the rules do not read", async () => {
  const { app, draft, read, run } = await kept();
  expect(await run()).toMatchObject({ code: 0, out: expect.stringContaining("PASS long: 1 finding, as expected") });
  expect(draft).toMatchObject({
    differingCount: 0,
    secretCount: 1,
    leftOut: { tools: ["read_file"], messages: ["user"] },
  });
  expect(read(TEST) + read(LOG)).not.toMatch(new RegExp(`${TOKEN}|sesame|diary|digest`));
  expect(filesToShare(currentBench(app), "none").map(({ path }) => path)).toEqual(["world.yaml"]);
});

test("a changed rule fails it with the finding that appeared or went, until it is updated", async () => {
  const { folder, write, run } = await kept();
  write("world.yaml", RULES.replace("args.weeks <=", "args.weeks >"));
  const { code, out } = await run("--junit", join(folder, "report.xml"));
  expect(code).toBe(1);
  expect(out).toContain("FAIL long: 1 finding appeared, 1 finding went");
  expect(out).toMatch(/long\.findings\.jsonl:(\d+): appeared: event \1, renew, short \(error, precondition-false\)/);
  expect(out).toMatch(/long\.findings\.yaml:\d+: went: event \d+, renew, short/);
  expect(readFileSync(join(folder, "report.xml"), "utf8")).toContain("<failure");
  expect(JSON.parse((await run("--json")).out)).toMatchObject({
    failed: 1,
    recordings: [{ went: [{ rule: "short" }] }],
  });
  expect(await run("--update")).toMatchObject({ code: 0, out: expect.stringContaining("UPDATED long") });
  expect(await run()).toMatchObject({ code: 0 });
});

test("an update keeps the comments on the findings that stay", async () => {
  const { read, write, run } = await kept();
  const commented = read(TEST)
    .replace("findings:", "# Seen in ticket 12.\nfindings:")
    .replace(/severity: .*/, "$& # On purpose.");
  write(
    TEST,
    `\uFEFF${commented}  # Mended since.\n  - { event: 1, code: repeated, severity: info }\n`.replaceAll("\n", "\r\n"),
  );
  expect(await run("--update")).toMatchObject({ code: 0, out: expect.stringContaining("UPDATED long") });
  expect(read(TEST)).toBe(commented);
});

test("a rule about text that was left out fails it, and is tried if all text was kept", async () => {
  const reading = `${RULES}  - { name: read, match: { tool: read_file }, preconditions: [{ rule: 'args.path != "diary"' }] }\n`;
  for (const [keepsAllText, said] of [
    [false, "the rules now read calls of read_file"],
    [true, "appeared: event 4, read"],
  ]) {
    const { read, write, run } = await kept(keepsAllText);
    write("world.yaml", reading);
    expect(await run()).toMatchObject({ code: 1, out: expect.stringContaining(said) });
    expect(read(LOG)).not.toContain(TOKEN);
  }
});

test("it never passes for want of rules, findings or a log", async () => {
  const { folder, read, write, run } = await kept(false, [lookUp, renew(2)]);
  const fails = async (text, ...args) =>
    expect(await run(...args)).toMatchObject({ code: 1, out: expect.stringContaining(text) });
  const good = read(TEST);
  write("world.yaml", "version: 2\n");
  await fails("nothing was checked", "--update");
  write("world.yaml", RULES);
  write(TEST, good.replace("findings:", "finding:"));
  await fails("Did you mean findings?");
  write(TEST, good.replace("version: 1", "version: 2"));
  await fails("Update Worldbench");
  write(TEST, good);
  write(LOG, read(LOG).slice(0, -20));
  await fails(`${LOG}:`);
  rmSync(join(folder, LOG));
  await fails("is missing");
  await expect(kept(false, [lookUp])).rejects.toThrow("Nothing was checked");
});
