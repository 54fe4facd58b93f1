import { expect, test, vi } from "vitest";
import { folderWith, worldbench } from "../../cli/cli.testkit";
import { skillFile } from "../../formats/edit/edit.testkit";
import { claude, jsonLines } from "../../formats/recordings/recordings.testkit";
import { openFiles } from "../import/dropped-files";
import { writeFiles } from "../project/editing";
import { removeSession, rename } from "../project/library";
import { builtInRuleFiles, chooseRuleSet } from "../project/rule-set";
import { fork } from "../session/actions";
import { useFindings } from "../session/findings";
import { currentBench } from "../session/workbench";
import { useNotices } from "../shell/notices";
import { appWith, EPISODES, episode, lookUp, offered, RULES, renew } from "./overview.testkit";
import { askRecordings } from "./recordings-worker";
import { statusOf } from "./session-status";

const overviewOf = (app, builtIn?) => askRecordings(app, ({ overview }) => overview.overview(builtIn));
const recordingsOf = async (app) => (await app.workers.library.read()).sessions.filter((row) => row.recordingId);
const namesOf = async (app) => (await recordingsOf(app)).map(({ name }) => name);

const FILES = {
  "runs/a.json": JSON.stringify(EPISODES),
  "runs/x/same.json": JSON.stringify([episode(6, 0, lookUp, renew(9))]),
  "runs/y/same.json": JSON.stringify([episode(6, 0, lookUp, renew(9))]),
};

test("its figures are the command's, before and after an edit, and a fork is no recording", async () => {
  const { app } = await appWith();
  await openFiles(app, offered(FILES));
  await fork(app);
  for (const rules of [RULES, RULES.replace("args.weeks <=", "args.weeks - 2 <=")]) {
    await writeFiles(app, "edit", () => ({ "world.yaml": new TextEncoder().encode(rules) }));
    const folder = folderWith({ ...FILES, "rules/world.yaml": rules });
    const { out } = await worldbench(["audit", `${folder}/runs`, "--project", `${folder}/rules`, "--json"]);
    const [command, overview] = [JSON.parse(out), await overviewOf(app)];
    expect(overview.rules).toMatchObject(command.rules);
    expect(overview.rules[0].broken).toBe(rules === RULES ? 5 : 3);
    const sessions = [...overview.sessions.values()];
    const pairs = (rows) => rows.map(({ findings, reward }) => [findings, reward]).sort();
    expect(pairs(sessions)).toEqual(pairs(command.episodes));
    expect(sessions.flatMap(({ unchecked }) => unchecked ?? [])).toEqual(command.unchecked.map(({ cause }) => cause));
  }
});

test("a rule's row tells how its sessions ended, and one where nothing was checked is not clean", async () => {
  const { app } = await appWith();
  await openFiles(app, offered({ "a.json": JSON.stringify(EPISODES) }));
  const [outdated, overview] = await Promise.all([overviewOf(app), overviewOf(app)]);
  expect(outdated).toBeUndefined();
  expect(overview.rules).toMatchObject([
    { label: "short", sessions: 2, rewardIfBroken: { mean: 0.5, sessions: 2 }, rewardIfKept: { mean: 1, sessions: 1 } },
  ]);
  expect([...overview.sessions.values()].map(statusOf)).toEqual(["clean", "error", "error", "warning", "unchecked"]);
});

test("what is dropped again adds nothing, and a file that has grown takes its own place", async () => {
  const { app } = await appWith();
  await openFiles(app, offered(FILES));
  const before = await recordingsOf(app);
  await openFiles(app, offered(FILES));
  await openFiles(app, offered({ "renamed.json": FILES["runs/a.json"] }));
  await openFiles(app, offered({ "a.json": JSON.stringify(EPISODES.slice(0, 2)) }));
  expect(await recordingsOf(app)).toEqual(before);

  await rename(app, "sessions", before[0].id, "My favourite");
  const longer = offered({ "a.json": JSON.stringify([...EPISODES, episode(7, 1, lookUp)]) });
  await openFiles(app, longer);
  expect(await namesOf(app)).toHaveLength(8);
  expect(await namesOf(app)).toContain("My favourite");
  expect((await namesOf(app)).filter((name) => name.includes("· a.json"))).toHaveLength(5);

  await removeSession(app, (await recordingsOf(app)).at(-1));
  await openFiles(app, longer);
  expect(await namesOf(app)).toHaveLength(8);

  await openFiles(app, offered({ "a.json": JSON.stringify([episode(1, 0, renew(1))]) }));
  expect(await namesOf(app)).toHaveLength(9);
});

test("a transcript stays with plain skills, under the built-in rules, and grows with its sub-agents", async () => {
  const { app } = await appWith({ "tidy/SKILL.md": skillFile("tidy"), "idle/SKILL.md": skillFile("idle") });
  const { projectId } = currentBench(app).session;
  const start = jsonLines(claude.calls(1, "t1", "cat skills/tidy/SKILL.md"), claude.answers(2, "t1", "…"));
  const end = jsonLines(
    claude.calls(3, "t2", "pytest -q"),
    claude.answers(4, "t2", "1 failed, 3 passed in 0.1s", true),
    claude.calls(5, "t4", "git push"),
    claude.answers(6, "t4", "done"),
  );
  const child = jsonLines(claude.calls(3, "t3", "ls", { isSidechain: true, agentId: "a1" }));
  await openFiles(app, offered({ "s1.jsonl": start }));
  await fork(app);
  await openFiles(app, offered({ "p/s1.jsonl": start + end, "p/s1/subagents/agent-a1.jsonl": child }));
  expect(await namesOf(app)).toEqual(["s1.jsonl · fork 1", "s1.jsonl"]);
  expect(currentBench(app).session.projectId).toBe(projectId);

  await vi.waitFor(() => expect(useFindings.of(app).getState().findings).toMatchObject([{ skill: "push" }]), 60_000);
  const { sessions } = await overviewOf(app, await builtInRuleFiles());
  expect([...sessions.values()]).toMatchObject([{ calls: 4, findings: 1 }]);
  const { skills } = await askRecordings(app, ({ overview }) => overview.skillUse());
  expect([skills.get("tidy").calls, skills.get("idle").calls]).toEqual([1, 0]);

  chooseRuleSet(app, "own");
  await vi.waitFor(() => expect(useFindings.of(app).getState().unchecked).toBe("no-rules"), 60_000);
});

test("a dropped project gets the recordings in it as sessions, not as files", async () => {
  const { app } = await appWith();
  await openFiles(app, offered({ "p/world.yaml": RULES, "p/runs/a.json": JSON.stringify(EPISODES) }));
  expect(currentBench(app).files.map(({ path }) => path)).toEqual(["world.yaml"]);
  expect((await overviewOf(app)).sessions.size).toBe(5);
});

test("many small files are stored together, and one that is cut short or has grown is no obstacle", async () => {
  const { app, database } = await appWith();
  const text = (...numbers) => JSON.stringify(numbers.map((number) => episode(number, 1, lookUp, renew(9))));
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`runs/${at}.json`, text(at % 29)]));
  const put = IDBObjectStore.prototype.put;
  const transactions = new Set();
  const spy = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (...given) {
    if (this.name === "pieces") transactions.add(this.transaction);
    return put.apply(this, given);
  });
  await openFiles(app, offered({ ...files, "empty.json": "" }));
  spy.mockRestore();
  expect(transactions.size).toBe(1);
  expect(new Set(await namesOf(app)).size).toBe(30);
  expect((await overviewOf(app)).rules[0].broken).toBe(30);
  expect(JSON.stringify(useNotices.of(app).getState())).toContain("empty.json was not opened");
  expect((await database.recordings.toArray()).flatMap(({ paths }) => paths).sort()).toEqual(Object.keys(files).sort());

  await openFiles(app, offered({ ...files, "runs/3.json": text(3, 40), "runs/new.json": text(41) }));
  expect((await overviewOf(app)).rules[0].broken).toBe(32);
});
