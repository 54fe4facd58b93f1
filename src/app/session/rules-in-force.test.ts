import { expect, test, vi } from "vitest";
import { skillFile } from "../../formats/edit/edit.testkit";
import { claude, jsonLines } from "../../formats/recordings/recordings.testkit";
import { openedApp } from "../app.testkit";
import { openFiles } from "../import/dropped-files";
import { appWith, EPISODES, offered, RULES } from "../overview/overview.testkit";
import { copyBuiltInRules } from "../project/copy-built-in-rules";
import { undo, writeFiles } from "../project/editing";
import { openExample } from "../project/library";
import { chooseRuleSet } from "../project/rule-set";
import { openSampleTranscript } from "../project/samples";
import { readAddress } from "../shell/address";
import { showSheet, showWorkspace } from "../shell/screen";
import { inTurn, openSession, seek } from "./actions";
import { useFindings } from "./findings";
import { currentBench, ownProject } from "./workbench";

const TRANSCRIPT = jsonLines(
  claude.calls(1, "t1", "pytest -q"),
  claude.answers(2, "t1", "1 failed, 3 passed in 0.1s", true),
  claude.calls(3, "t2", "git push"),
  claude.answers(4, "t2", "done"),
);
const settled = (app) => inTurn(app, async () => undefined).then(() => inTurn(app, async () => currentBench(app)));
const write = (app, rules) => writeFiles(app, "edit", () => ({ "world.yaml": new TextEncoder().encode(rules) }));

/** What the conversation, the timeline and the graph are given. */
async function shown(app) {
  const { project, end } = await settled(app);
  const entries = await app.workers.conversation.entries(1, end.position);
  const { lanes } = await app.workers.timeline.readOn();
  return {
    hasChanges: entries.some(({ changes }) => changes.length > 0),
    hasFactLanes: lanes.some(({ kind }) => kind === "facts"),
    hasBuiltInSkill: project.skills.has("skip-hooks"),
  };
}
const all = (value) => ({ hasChanges: value, hasFactLanes: value, hasBuiltInSkill: value });

test("all of Debug follows the choice of rules, and Design shows the project", async () => {
  const { app } = await appWith();
  await openFiles(app, offered({ "s.jsonl": TRANSCRIPT }));
  await seek(app, { position: 2 });
  expect(await shown(app)).toEqual(all(false));

  chooseRuleSet(app, "built-in");
  expect(await shown(app)).toEqual(all(true));
  expect(currentBench(app).world.position).toBe(2);
  await vi.waitFor(() => expect(useFindings.of(app).getState().findings[0]?.skill).toBe("push"), 60_000);

  await write(app, RULES.replace("name: renew", "name: extend"));
  expect(await shown(app)).toEqual(all(true));
  expect([...ownProject(currentBench(app)).skills.keys()]).toContain("extend");

  showWorkspace(app, "design");
  expect([...(await settled(app)).project.skills.keys()].sort()).toEqual(["extend", "look-up"]);
  showWorkspace(app, "debug");
  expect(await shown(app)).toEqual(all(true));
});

test("a project's first rule is put to use, and a recording is not said to predate it", async () => {
  const { app } = await appWith({ "tidy/SKILL.md": skillFile("tidy") });
  await openFiles(app, offered({ "s.jsonl": TRANSCRIPT }));
  expect(await shown(app)).toEqual(all(true));
  await write(app, RULES);
  expect(await shown(app)).toEqual(all(false));
  await openSession(app, currentBench(app).session.id);
  expect(currentBench(app).recordedUnder).toBe("current");
  await undo(app);
  expect(await shown(app)).toEqual(all(true));
});

test("a log of readings stays under the project that declares its facts", async () => {
  const { app } = await appWith({ "world.yaml": "version: 2\nfacts:\n  door.open: { type: boolean }\n" });
  const log = jsonLines({ at: 1000, type: "observe", key: "door.open", value: true, source: "sensor" });
  await openFiles(app, offered({ "door.events.jsonl": log }));
  expect(await settled(app)).toMatchObject({ own: undefined, isRecording: true });
});

test("transcripts that are dropped on an example get one project, named after them", async () => {
  const { app } = await openedApp();
  const names = async () => (await app.workers.library.read()).projects.map(({ name }) => name);
  const folder = offered({ "library/a.json": JSON.stringify(EPISODES) });
  await expect(openFiles(app, offered({ "broken.json": '[{"traj": [' }))).rejects.toThrow();
  await openFiles(app, folder);
  expect(await names()).toEqual(["Resume workflow", "library"]);
  const { projectId } = currentBench(app).session;

  showSheet(app, { kind: "learned-rules" });
  expect(readAddress(app).sheet).toEqual({ kind: "learned-rules" });

  await openSampleTranscript(app);
  await openFiles(app, folder);
  expect(currentBench(app).session.projectId).toBe(projectId);
  await openExample(app, "resume");
  await openFiles(app, offered({ "0b1f3c52-77aa-4c1e-9d3a-5e6f7a8b9c0d.jsonl": TRANSCRIPT }));
  expect(await names()).toEqual(["Resume workflow", "library", "Coding agent", "Recordings"]);

  await copyBuiltInRules(app);
  expect(await shown(app)).toEqual(all(true));
  expect(currentBench(app).own).toBeUndefined();
});
