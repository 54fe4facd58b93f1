import { beforeEach, expect, test, vi } from "vitest";
import { ENCODINGS_PATH, readProject, readShare, shareEntries } from "../../formats";
import { fileOf } from "../../formats/formats.testkit";
import { openDatabase } from "../../store";
import { writeBackup } from "../../store/backup";
import { restoreBackup } from "../../store/restore";
import { rawRecord } from "../../workers/session/event-detail";
import { loadProject } from "../../workers/session/open-project";
import { emptyApp, type TestApp } from "../app.testkit";
import { bytesOf, edit } from "../project/editing";
import { addProject } from "../project/library";
import { openSession } from "../session/actions";
import { currentBench } from "../session/workbench";
import { chooseEncoding, convertToUtf8, useEncodingQuestions } from "./encodings";
import { importRecording } from "./import-recording";

let app: TestApp["app"];
let database: TestApp["database"];
beforeEach(async () => {
  ({ app, database } = await emptyApp());
});

const ignore = () => undefined;
const raw = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const skill = (description) => `---\nname: a\ndescription: ${description}\n---\n`;
const DOOR_IN_BIG5 = "\xaa\xf9";
const BIG5_SKILL = fileOf("a/SKILL.md", raw(skill(DOOR_IN_BIG5)));
const descriptionIn = ({ skills }) => skills.get("a")?.description;

async function answering(work, encoding) {
  const asked = await vi.waitUntil(() => useEncodingQuestions.of(app).getState().questions[0], { timeout: 60_000 });
  asked.settle(encoding && { encoding, isForOthers: false });
  return work;
}

async function restored(name) {
  const target = openDatabase(name);
  await restoreBackup(target, await writeBackup(database, {}, ignore), ignore);
  const [{ id }] = await target.projects.toArray();
  return { target, project: (await loadProject(target, id)).project };
}

test("a chosen encoding travels with a backup and a share, and so does the lack of one", async () => {
  await addProject(app, "p", { kind: "new" }, [BIG5_SKILL]);
  const shared = () => readShare(shareEntries({ name: "p", files: currentBench(app).files })).value.files;
  expect(
    [currentBench(app).project, (await restored("before")).project, readProject(shared())].map(descriptionIn),
  ).toEqual([undefined, undefined, undefined]);
  await answering(chooseEncoding(app, "a/SKILL.md"), "big5");
  expect(
    [currentBench(app).project, (await restored("after")).project, readProject(shared())].map(descriptionIn),
  ).toEqual(["門", "門", "門"]);
  await convertToUtf8(app, "a/SKILL.md");
  expect([bytesOf(app, "a/SKILL.md"), bytesOf(app, ENCODINGS_PATH)]).toEqual([fileOf("", skill("門")).bytes, null]);
});

test("what version 0.1.0 stored, backed up or shared in Windows-1252 opens, and can be edited", async () => {
  const file = fileOf("a/SKILL.md", raw(skill("caf\xe9 \x80")));
  const manifest = fileOf("worldbench-share.json", '{"version":1,"name":"p"}');
  const share = readShare([manifest, { ...file, path: `project/${file.path}` }]);
  expect(descriptionIn(readProject(share.value.files))).toBe("café €");

  await addProject(app, "p", { kind: "new" }, [file]);
  const { session } = currentBench(app);
  await database.revisions.toCollection().modify({ namesEncodings: undefined });
  expect(descriptionIn((await restored("old")).project)).toBe("café €");
  await addProject(app, "other", { kind: "new" }, []);
  await openSession(app, session.id);
  await edit(app, "a change", [{ op: "set", kind: "skill", name: "a", field: "description", value: "thé" }]);
  expect(bytesOf(app, file.path)).toEqual(raw(skill("th\xe9")));
  expect(descriptionIn((await loadProject(database, session.projectId)).project)).toBe("thé");
});

test("a recording asks for its encoding, and its raw records read in it after a restore", async () => {
  await addProject(app, "p", { kind: "new" }, []);
  const line = (value) => `{"at":0,"type":"observe","key":"a","value":"${value}"}`;
  const files = [{ path: "a.jsonl", blob: new Blob([raw(line(DOOR_IN_BIG5))]) }];
  const declined = expect(importRecording(app, files)).rejects.toThrow("line 1: the file is not UTF-8");
  await answering(declined, undefined);
  await answering(importRecording(app, files), "big5");
  const { target } = await restored("recording");
  const [{ id }] = await target.recordings.toArray();
  expect((await rawRecord(target, id, { line: 1, offset: 0, length: 100 })).text).toBe(line("門"));
});

test.each(["", " \n\n"])("an empty file is no session (%j)", async (text) => {
  await addProject(app, "p", { kind: "new" }, []);
  await expect(importRecording(app, [{ path: "a.jsonl", blob: new Blob([text]) }])).rejects.toThrow("it is empty");
  expect(await database.sessions.count()).toBe(1);
});
