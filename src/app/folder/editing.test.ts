import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { beforeEach, describe, expect, test } from "vitest";
import { saveWhole } from "../../formats";
import { sameBytes } from "../../model";
import { openDatabase } from "../../store";
import { writeBackup } from "../../store/backup";
import { restoreBackup } from "../../store/restore";
import { SessionHost } from "../../workers/session/session-host";
import { emptyApp, type TestApp } from "../app.testkit";
import { openFiles } from "../import/dropped-files";
import { bytesOf, edit, redo, undo, useHistory, writeFiles } from "../project/editing";
import { addProject } from "../project/library";
import { downloadProject } from "../project/project-zip";
import { openSession } from "../session/actions";
import { currentBench } from "../session/workbench";
import { useNotices } from "../shell/notices";
import { FolderView } from "./folder";
import { mergeLines } from "./merge";
import { mergeWithMarks } from "./merge-by-hand";
import { discardSetAside, resolveConflict, revert, saveChanges } from "./save";
import { synchronise, useChanges } from "./sync";

let app: TestApp["app"];
let database: TestApp["database"];
let databaseName: TestApp["databaseName"];
let downloads: TestApp["downloads"];
beforeEach(async () => {
  ({ app, database, databaseName, downloads } = await emptyApp());
});

const encode = (text) => new TextEncoder().encode(text);
const decode = (bytes) => bytes && new TextDecoder().decode(bytes);
const inPage = (path) => decode(bytesOf(app, path));
const type = (path, change) => writeFiles(app, "typing", () => ({ [path]: encode(change(inPage(path))) }), path);
const clear = () => Promise.all(database.tables.map((table) => table.clear()));

/** Opens a folder that is held in `disk`, as text by path. `beforeWrite` runs as each file is about to be written. */
async function openFolder(files) {
  const disk = { ...files };
  const hooks = { beforeWrite: (_path) => undefined };
  const read = (path) => (path in disk ? encode(disk[path]) : null);
  let journal = null;
  const target = {
    read: async (path) => read(path),
    async replace({ path, before, after }) {
      hooks.beforeWrite(path);
      if (!sameBytes(read(path), before)) return false;
      if (after) disk[path] = decode(after);
      else delete disk[path];
      return true;
    },
    canBeCutShort: () => false,
    readJournal: async () => journal,
    writeJournal: async (bytes) => (journal = bytes),
  };
  const view = new FolderView({
    list: async () => ({ files: Object.entries(disk).map(([path, stamp]) => ({ path, stamp })), leftOut: [] }),
    read: async (paths) => paths.map(read),
    save: (changes) => saveWhole(target, changes),
  });
  await clear();
  const stored = Object.keys(disk).map((path) => ({ path, bytes: read(path) }));
  await addProject(app, "tea", { kind: "folder", path: "/tea" }, stored);
  const link = { projectId: currentBench(app).session.projectId, view };
  useChanges.of(app).setState({ ...useChanges.of(app).getInitialState(), link });
  return { disk, hooks, look: () => synchronise(app, link) };
}

/** Presses a button of the Changes dialog. False if the dialog does not offer it. */
async function choose(path, keep) {
  const { drafts, conflicts } = useChanges.of(app).getState();
  const [draft, onDisk] = [drafts.find((other) => other.path === path), conflicts.get(path)];
  if (!draft || onDisk === undefined) return false;
  const merge = { both: mergeLines, "by-hand": mergeWithMarks }[keep];
  const merged = merge && draft.base && draft.bytes && onDisk && merge(draft.base, draft.bytes, onDisk);
  if (merge && !merged) return false;
  await resolveConflict(app, draft, onDisk, merge ? { keep, merged } : { keep });
  return true;
}

const BOIL = "---\nname: boil\ndescription: Boils.\npostconditions: [water.hot]\n---\nWait.\n";
const BREW = "---\nname: brew\ndescription: Brews.\npreconditions: [water.hot]\n---\nSteep.\n";
const TEA = { "boil/SKILL.md": BOIL, "brew/SKILL.md": BREW, "notes.md": "one\ntwo\nthree\n" };
const renameFact = () => edit(app, "renaming", [{ op: "rename", kind: "fact", name: "water.hot", to: "water.boiled" }]);

test("no sequence of edits, merges, undos and saves drops another editor's change, unless the user chooses that", async () => {
  const PATHS = ["a.md", "b.md"];
  const KINDS = ["add", "add", "reword", "add to both", "outside add", "outside add", "outside delete", "look", "look"];
  KINDS.push("save", "save", "raced save", "undo", "undo", "undo", "redo", "revert");
  KINDS.push("both", "both", "disk", "by-hand", "mine");
  const action = fc.record({ kind: fc.constantFrom(...KINDS), path: fc.constantFrom(...PATHS), at: fc.nat(30) });
  const linesOf = (text) => text.split(/(?<=\n)/);
  const withLine = (text, at, line) =>
    linesOf(text)
      .toSpliced(at % (linesOf(text).length + 1), 0, line)
      .join("");
  const isMark = (line) => /^[<=>]{7}/.test(line);
  // Besides these, any failure fails the test.
  const tolerate = (work) => work.catch((error) => expect(error.message).toMatch(/^Nothing was|during the save/));
  const met = new Set();

  const property = fc.asyncProperty(fc.array(action, { minLength: 15, maxLength: 40 }), async (actions) => {
    const start = (path) => Array.from({ length: 6 }, (_, index) => `first ${index} ${path}\n`).join("");
    const { disk, hooks, look } = await openFolder(Object.fromEntries(PATHS.map((path) => [path, start(path)])));
    /** By path, the lines that another editor has added, and those that it has deleted. */
    const outside = Object.fromEntries(PATHS.map((path) => [path, { added: new Set(), deleted: new Set() }]));
    let count = 0;
    const addOutside = (path, at) => {
      outside[path].added.add(`theirs ${++count}\n`);
      disk[path] = withLine(disk[path], at, `theirs ${count}\n`);
    };
    /** The user has seen the disk's version, and has chosen this text over it. */
    const excuse = (path, seen) => {
      for (const line of linesOf(seen)) if (!inPage(path).includes(line)) outside[path].added.delete(line);
      for (const line of linesOf(inPage(path))) if (!seen.includes(line)) outside[path].deleted.delete(line);
    };

    for (const { kind, path, at } of [...actions, { kind: "save" }]) {
      if (kind === "add") await type(path, (text) => withLine(text, at, `mine ${++count}\n`));
      else if (kind === "reword") await type(path, (text) => text.replace(/^mine \d+$/m, `mine ${++count}`));
      else if (kind === "add to both") {
        const add = (each) => [each, encode(withLine(inPage(each), at, `mine ${++count}\n`))];
        await writeFiles(app, "renaming", () => Object.fromEntries(PATHS.map(add)));
      } else if (kind === "outside add") addOutside(path, at);
      else if (kind === "outside delete") {
        const line = linesOf(disk[path]).filter((each) => /^first [1-5]/.test(each))[at % 5];
        if (line) outside[path].deleted.add(line);
        if (line) disk[path] = disk[path].replace(line, "");
      } else if (kind === "look") await look();
      else if (kind === "undo" || kind === "redo") await tolerate(kind === "undo" ? undo(app) : redo(app));
      else if (kind.endsWith("save")) {
        hooks.beforeWrite = (written) => {
          if (kind !== "raced save" || written !== path) return;
          hooks.beforeWrite = () => undefined;
          addOutside(path, at);
          met.add(kind);
        };
        await saveChanges(app).catch((error) => expect(error.message).toMatch(/during the save|merge is unfinished/));
      } else if (kind === "revert") {
        const draft = (await app.workers.library.drafts(currentBench(app).session.projectId)).find(
          (each) => each.path === path,
        );
        if (draft) await revert(app, draft);
      } else {
        await look();
        const shown = decode(useChanges.of(app).getState().conflicts.get(path));
        if (!(await choose(path, kind))) continue;
        met.add(kind);
        // By hand, the user keeps both versions of every overlap.
        if (kind === "by-hand")
          await type(path, (text) =>
            linesOf(text)
              .filter((line) => !isMark(line))
              .join(""),
          );
        if (kind === "mine" || kind === "by-hand") excuse(path, shown);
      }
      for (const [each, { added, deleted }] of Object.entries(outside)) {
        const lines = linesOf(disk[each]);
        expect(lines).toEqual(expect.arrayContaining([...added]));
        expect(lines.filter((line) => deleted.has(line) || isMark(line))).toEqual([]);
      }
    }
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 100) });
  expect([...met].sort()).toEqual(["both", "by-hand", "disk", "mine", "raced save"]);
}, 120_000);

describe("undo", () => {
  test("after Keep both, takes back my edit only", async () => {
    const { disk } = await openFolder(TEA);
    await type("notes.md", (text) => text.replace("one", "mine"));
    disk["notes.md"] += "theirs\n";
    await saveChanges(app);
    await choose("notes.md", "both");
    await saveChanges(app);
    expect(disk["notes.md"]).toBe("mine\ntwo\nthree\ntheirs\n");
    for (const step of [() => undo(app), () => undo(app), () => saveChanges(app)]) await step();
    expect(disk["notes.md"]).toBe("one\ntwo\nthree\ntheirs\n");
  });

  test("after Take the disk's, brings the conflict back", async () => {
    const { disk } = await openFolder(TEA);
    await type("notes.md", (text) => text.replace("one", "mine"));
    disk["notes.md"] += "theirs\n";
    await saveChanges(app);
    await choose("notes.md", "disk");
    for (const step of [() => undo(app), () => saveChanges(app)]) await step();
    expect([disk["notes.md"], inPage("notes.md")]).toEqual(["one\ntwo\nthree\ntheirs\n", "mine\ntwo\nthree\n"]);
    expect([...useChanges.of(app).getState().conflicts.keys()]).toEqual(["notes.md"]);
  });

  test("works round a change on the disk, and refuses whole where that is in the same line", async () => {
    const { disk, look } = await openFolder(TEA);
    for (const step of [renameFact, () => saveChanges(app)]) await step();
    disk["brew/SKILL.md"] = disk["brew/SKILL.md"].replace("Brews.", "Brews tea.");
    for (const step of [look, () => undo(app)]) await step();
    expect([inPage("boil/SKILL.md"), inPage("brew/SKILL.md")]).toEqual([BOIL, BREW.replace("Brews.", "Brews tea.")]);
    for (const step of [() => redo(app), () => saveChanges(app)]) await step();
    disk["brew/SKILL.md"] = disk["brew/SKILL.md"].replace("boiled]", "boiled, cup]");
    await look();
    await expect(undo(app)).rejects.toThrow(/^Nothing was undone, in any file.*brew\/SKILL\.md/);
    expect([inPage("boil/SKILL.md"), useHistory.of(app).getState().done]).toEqual([disk["boil/SKILL.md"], []]);
  });
});

describe("saving", () => {
  test("holds back all of an edit while one of its files is in conflict, and no other edit", async () => {
    const { disk } = await openFolder(TEA);
    await renameFact();
    await type("notes.md", (text) => `${text}four\n`);
    disk["brew/SKILL.md"] += "Pour.\n";
    await saveChanges(app);
    expect(Object.values(disk)).toEqual([BOIL, `${BREW}Pour.\n`, "one\ntwo\nthree\nfour\n"]);
    await choose("brew/SKILL.md", "both");
    await saveChanges(app);
    expect(
      Object.values(disk)
        .join()
        .match(/water\.\w+/g),
    ).toEqual(["water.boiled", "water.boiled"]);
  });

  test("takes back the first file of an edit if the second changes meanwhile", async () => {
    const { disk, hooks } = await openFolder(TEA);
    await renameFact();
    hooks.beforeWrite = (path) => path === "brew/SKILL.md" && Object.assign(disk, { [path]: `${BREW}Pour.\n` });
    await expect(saveChanges(app)).rejects.toThrow("Not saved");
    expect([disk["boil/SKILL.md"], useChanges.of(app).getState().drafts.length]).toEqual([BOIL, 2]);
  });

  test("refuses a merge by hand that still has its marks", async () => {
    const { disk, look } = await openFolder(TEA);
    await type("notes.md", (text) => text.replace("two", "mine"));
    disk["notes.md"] = "one\ntheirs\nthree\n";
    await look();
    await choose("notes.md", "by-hand");
    await expect(saveChanges(app)).rejects.toThrow("notes.md: the merge is unfinished, as its mark on line 2 shows");
    expect(disk["notes.md"]).toBe("one\ntheirs\nthree\n");
  });
});

test("what is set aside outlasts later edits and a backup, until it is discarded", async () => {
  const { disk, look } = await openFolder(TEA);
  await type("notes.md", () => "mine\n");
  disk["notes.md"] = "theirs\n";
  await look();
  await choose("notes.md", "disk");
  await type("notes.md", () => "later\n");
  const backup = await writeBackup(database, {}, () => undefined);
  const [{ id, setAside }] = await database.projects.toArray();
  const contents = await database.contents.count();
  await discardSetAside(app, setAside[0]);
  expect([(await database.projects.get(id)).setAside, await database.contents.count()]).toEqual([[], contents - 1]);
  await clear();
  const [restored] = (await restoreBackup(database, backup, () => undefined)).projects;
  expect(decode(await app.workers.library.setAsideBytes(restored.id, restored.setAside[0]))).toBe("mine\n");
});

test("an edit goes on top of one that another tab has just made, and undo leaves that one", async () => {
  await openFolder(TEA);
  const otherTab = new SessionHost(openDatabase(databaseName));
  await otherTab.open(currentBench(app).session.id, false);
  await otherTab.change({
    changes: [{ path: "brew/SKILL.md", before: encode(BREW), after: encode(`${BREW}Pour.\n`) }],
  });
  await renameFact();
  expect(inPage("brew/SKILL.md")).toBe(`${BREW.replace("hot", "boiled")}Pour.\n`);
  await undo(app);
  expect(inPage("brew/SKILL.md")).toBe(`${BREW}Pour.\n`);
});

describe("the zip of a copy", () => {
  const KEPT = {
    ".claude/skills/brew/SKILL.md": BREW,
    ".claude/skills/brew/data/times.csv": "tea,minutes\n",
    ".claude/skills/brew/scripts/steep.py": "#!/usr/bin/env python3\n",
  };
  const FILES = Object.entries({ ...KEPT, ".claude/skills/brew/.env": "KEY=1", ".claude/settings.local.json": "{}" });
  const zipOf = (prefix) => {
    const zip = zipSync(Object.fromEntries(FILES.map(([path, text]) => [prefix + path, encode(text)])));
    return [{ path: "kit.zip", blob: new Blob([zip]) }];
  };

  test.each([
    ["a dropped folder", FILES.map(([path, text]) => ({ path: `kit/${path}`, blob: new Blob([text]) }))],
    ["a zip", zipOf("")],
    ["a zip of a folder", zipOf("kit/")],
  ])("from %s holds the current files and the skills' own, even as recorded", async (_, offered) => {
    useChanges.of(app).setState(useChanges.of(app).getInitialState());
    await clear();
    await openFiles(app, offered);
    const path = ".claude/skills/brew/SKILL.md";
    // What is shared is the project's files, so nothing else may be among them.
    expect(currentBench(app).files.map((file) => file.path)).toEqual([path]);
    await type(path, (text) => `${text}Pour.\n`);
    const backup = await writeBackup(database, {}, () => undefined);
    await clear();
    const { sessions } = await restoreBackup(database, backup, () => undefined);
    await openSession(app, sessions[0].id, {}, true);
    expect(inPage(path)).toBe(BREW);
    await downloadProject(app);
    const zip = unzipSync(new Uint8Array(await downloads.at(-1).content.arrayBuffer()));
    const texts = Object.fromEntries(Object.entries(zip).map(([name, bytes]) => [name, decode(bytes)]));
    expect(texts).toEqual({ ...KEPT, [path]: `${BREW}Pour.\n` });
    expect(useNotices.of(app).getState().notices.at(-1).text).toBe(
      "Left out of the zip: .claude/skills/brew/.env (hidden).",
    );
  });
});
