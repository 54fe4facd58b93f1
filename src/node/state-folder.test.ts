import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { guardFolder, listGuardedSessions, openGuardedLog } from "./state-folder";

const root = mkdtempSync(join(tmpdir(), "worldbench-"));
afterAll(() => rmSync(root, { recursive: true }));

it("gives every session id a private log of its own, inside the project's folder", async () => {
  const guarded = { state: join(root, "deep/state") };
  const ids = [
    "x",
    "X",
    "../../x",
    "/x",
    "x.",
    "..",
    "",
    "\0",
    "日本",
    "中国",
    "y".repeat(5000),
    `${"y".repeat(5000)}z`,
  ];
  for (const id of ids)
    expect(await openGuardedLog(guarded, { client: "codex", id }).append(0, [{ at: 1, type: "tick" }])).toBe(true);
  const sessions = listGuardedSessions(guarded);
  expect(sessions.map(({ id }) => id).sort()).toEqual(ids.toSorted());
  expect(new Set(sessions.map(({ path }) => dirname(path)))).toEqual(new Set([guardFolder(guarded)]));
  const folder = guardFolder(guarded);
  for (const path of [guarded.state, folder, ...readdirSync(folder).map((name) => join(folder, name))])
    expect(statSync(path).mode & 0o077).toBe(0);
});

it("knows a project through a link, and after it has gone", () => {
  const [state, project, link] = ["state", "rules", "link"].map((name) => join(root, name));
  const before = guardFolder({ state, project });
  mkdirSync(project);
  symlinkSync(project, link);
  expect([project, link].map((each) => guardFolder({ state, project: each }))).toEqual([before, before]);
  expect(guardFolder({ state, project: join(root, "other/rules") })).not.toBe(before);
  expect(listGuardedSessions({ state, project })).toEqual([]);
});

it("keeps the same sessions for a folder and for its world file", () => {
  const state = join(root, "state");
  expect(guardFolder({ state, project: join(root, "rules/world.yaml") })).toBe(
    guardFolder({ state, project: join(root, "rules") }),
  );
});
