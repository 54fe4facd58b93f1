import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { describe, expect, test } from "vitest";
import { withChanges } from "../model";
import { bytesOf, fileOf, problemsOf } from "./formats.testkit";
import {
  applyEdits,
  ENCODINGS_PATH,
  GrowingRecording,
  nameEncodings,
  readProject,
  withGuessedEncodings,
} from "./index";
import { jsonLines, readAll, recordingFile } from "./recordings/recordings.testkit";

const saved = (text, encoding) => createMultibyteEncoder(encoding)(text);
const raw = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\n`;
const descriptions = (files) => [...readProject(files).skills.values()].map(({ description }) => description);
const naming = (files, encodings) => withChanges(files, [nameEncodings(files, Object.entries(encodings))]);

describe("a project", () => {
  const files = [
    fileOf("a/SKILL.md", saved(skill("a", "偵測門"), "big5")),
    fileOf("b/SKILL.md", saved(skill("b", "检测门"), "gbk")),
    fileOf("c/SKILL.md", skill("c", "扉 \uFFFD")),
    fileOf("README.md", saved("# 說明", "big5")),
  ];
  const named = naming(files, { "a/SKILL.md": "big5", "b/SKILL.md": "gbk" });
  const describing = (value) => [{ op: "set", kind: "skill", name: "a", field: "description", value }];

  test("leaves out a file that is not UTF-8, and says where", () => {
    const project = readProject(files);
    expect([...project.skills.keys()]).toEqual(["c"]);
    expect(problemsOf(project)).toEqual(["3 error encoding", "3 error encoding"]);
    expect(project.diagnostics[0].message).toBe("the file is not UTF-8");
  });

  test("reads each file in the encoding that is named for it", () => {
    expect(descriptions(named)).toEqual(["偵測門", "检测门", "扉 \uFFFD"]);
  });

  test("reads UTF-8 as UTF-8 under any name, and refuses a name that does not fit", () => {
    const project = readProject(files.map((file) => ({ ...file, encoding: "euc-kr" })));
    expect(project.skills.get("c").description).toBe("扉 \uFFFD");
    expect(project.diagnostics[0]).toMatchObject({ line: 3, message: "the file is not UTF-8, nor EUC-KR" });
  });

  test("edits a file in its own encoding, or not at all", () => {
    const [change] = applyEdits(named, describing("開門成功")).value.changes;
    expect(change.after).toEqual(saved(skill("a", "開門成功"), "big5"));
    expect(applyEdits(named, describing("门")).problem).toMatch(/saved as Big5, which cannot hold "门"/);
  });

  test("copies a skill with its text", () => {
    const { changes } = applyEdits(named, [{ op: "duplicate", kind: "skill", name: "a", as: "d" }]).value;
    expect(readProject(withChanges(named, changes)).skills.get("d").description).toBe("偵測門");
  });

  test.each(["[]", "{", '{"a/SKILL.md": "klingon"}'])("reports the list of encodings %s", (text) => {
    expect(problemsOf(readProject([fileOf(ENCODINGS_PATH, text)]))).toEqual(["1 error bad-encodings"]);
  });

  test("that version 0.1.0 stored reads as it did", () => {
    const old = [
      fileOf("a/SKILL.md", raw(skill("a", "5 \x80 d\x92or"))),
      fileOf("b/SKILL.md", Buffer.from(skill("b", "plain"), "utf16le")),
      fileOf("c/SKILL.md", raw(skill("c", "\xc3\xa9 \xff"))),
    ];
    expect(descriptions(old)).toEqual([]);
    expect(descriptions(withGuessedEncodings(old))).toEqual(["5 € d’or", "plain", "é \uFFFD"]);
    expect(withGuessedEncodings([files[2]])).toEqual([files[2]]);
  });
});

// The second byte of 功 is a backslash in Big5, as is that of 表 in Shift_JIS.
describe.each([
  ["big5", "成功"],
  ["shift_jis", "ｱ表"],
  ["gbk", "门开了"],
])("a session in %s", (encoding, word) => {
  const tick = { at: 0, type: "tick" };
  const said = (role, content) => ({ role, content });
  const spoken = (content) => ({ type: "user", sessionId: "s", uuid: content, message: said("user", content) });
  test.each([
    ["an event log", jsonLines(tick, { at: 1, type: "observe", key: "a", value: word })],
    ["a world state", `{\n"active_states": ["${word}"]}`],
    ["a table", `time,door\n2026-01-01 10:00,${word}\n2026-01-01 11:00,shut\n`],
    ["a transcript", jsonLines(spoken("hello"), spoken(word))],
    ["a document", `[\n${JSON.stringify(said("user", word))},\n${JSON.stringify(said("assistant", "b"))}]`],
  ])("is refused at its line, and read like UTF-8 once named: %s", async (_kind, text) => {
    const read = (bytes, named) => readAll([recordingFile(bytes, "run", 7)], false, named);
    const eventsOf = ({ events }) => events.map(({ raw, ...event }) => ({ ...event, line: raw?.line }));
    const refused = await read(saved(text, encoding));
    expect(refused.refusal).toBe("line 2: the file is not UTF-8");
    expect(new TextDecoder(encoding).decode(refused.undecodable.samples[0])).toContain(word);
    const clean = eventsOf(await read(text));
    expect(JSON.stringify(clean)).toContain(word);
    expect(eventsOf(await read(saved(text, encoding), encoding))).toEqual(clean);
    expect(eventsOf(await read(text, encoding))).toEqual(clean);
  });
});

describe("an event log", () => {
  const report = (value) => ({ at: 1, type: "observe", key: "a", value });
  const values = (events) => events.map(({ value }) => value);
  const bytes = bytesOf(jsonLines(report("a"), report("門")));
  const cut = bytes.lastIndexOf(0xe9) + 1;

  test("that ends inside a character is cut short, and no more", async () => {
    const growing = await readAll(bytes.subarray(0, cut), true);
    expect([growing.refusal, values(growing.events), growing.diagnostics]).toEqual([undefined, ["a"], []]);
    const resumed = await readAll(Uint8Array.of(...bytes.subarray(0, cut), 10, ...bytes));
    expect([values(resumed.events), problemsOf(resumed)]).toEqual([["a", "a", "門"], ["2 error bad-event"]]);
  });

  test("that is followed keeps its named encoding past a start in ASCII", async () => {
    const pieces = [jsonLines(report("a")), saved(jsonLines(report("門")), "big5")];
    async function follow(named) {
      const reader = new GrowingRecording([], named);
      return [await reader.read([recordingFile(pieces[0])]), await reader.read([recordingFile(pieces[1])])].flat();
    }
    expect(values(await follow("big5"))).toEqual(["a", "門"]);
    await expect(follow()).rejects.toThrow("line 2: the file is not UTF-8");
  });

  test("with a damaged byte is read, with a warning, once UTF-8 is named", async () => {
    const damaged = bytes.with(cut, 0xff);
    expect((await readAll(damaged)).refusal).toBe("line 2: the file is not UTF-8");
    const read = await readAll(damaged, false, "utf-8");
    expect([read.events.length, problemsOf(read)]).toEqual([2, ["2 warning encoding"]]);
  });

  test("in UTF-16 without a mark needs its encoding named", async () => {
    const unmarked = Buffer.from(jsonLines(report("a")), "utf16le");
    expect((await readAll(unmarked)).refusal).toBe("line 1: the file is not UTF-8");
    expect(values((await readAll(unmarked, false, "utf-16le")).events)).toEqual(["a"]);
  });
});
