import { expect, test } from "vitest";
import { readChanges, writeChanges } from "./saved-change";
import { recoverSave, saveWhole } from "./whole-save";

const encode = (text) => (text === undefined ? null : new TextEncoder().encode(text));
const BEFORE = { "a.md": "old a", "b.md": "old b", "gone.md": "old" };
const AFTER = { "a.md": "new a", "b.md": "new b", "new.md": "new" };
const CHANGES = ["gone.md", "a.md", "new.md", "b.md"].map((path) => ({
  path,
  before: encode(BEFORE[path]),
  after: encode(AFTER[path]),
}));

/** A disk that writes in place, in two halves, and does nothing more once it has taken `steps` steps. */
function targetOn(disk, steps = Number.POSITIVE_INFINITY) {
  let left = steps;
  const write = (path, bytes) => {
    for (const part of bytes ? [bytes.subarray(0, bytes.length / 2), bytes] : [null]) {
      if (left-- <= 0) throw new Error("crashed");
      if (part) disk.set(path, part);
      else disk.delete(path);
    }
  };
  return {
    read: async (path) => disk.get(path) ?? null,
    replace: async ({ path, after }) => write(path, after) ?? true,
    canBeCutShort: () => true,
    readJournal: async () => disk.get("journal") ?? null,
    writeJournal: async (journal) => write("journal", journal),
  };
}

const diskBefore = () => new Map(Object.entries(BEFORE).map(([path, text]) => [path, encode(text)]));
const textsOf = (disk) => Object.fromEntries([...disk].map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]));

test("a crash at any step of a save, and at any step of its recovery, leaves all of it or none", async () => {
  for (let steps = 0; steps <= 10; steps++) {
    for (let recoverySteps = 0; recoverySteps <= 8; recoverySteps++) {
      const disk = diskBefore();
      await Promise.allSettled([saveWhole(targetOn(disk, steps), CHANGES)]);
      await Promise.allSettled([recoverSave(targetOn(disk, recoverySteps))]);
      await recoverSave(targetOn(disk));
      expect(textsOf(disk), `${steps}, ${recoverySteps}`).toEqual(steps < 9 ? BEFORE : AFTER);
    }
  }
});

test("recovery leaves what another editor has written since the crash", async () => {
  const disk = diskBefore();
  await expect(saveWhole(targetOn(disk, 6), CHANGES)).rejects.toThrow("crashed");
  disk.set("a.md", encode("theirs"));
  await recoverSave(targetOn(disk));
  expect(textsOf(disk)).toEqual({ ...BEFORE, "a.md": "theirs" });
});

test("changes that are cut short anywhere are not read as fewer", () => {
  const bytes = writeChanges(CHANGES);
  expect(readChanges(bytes)).toEqual(CHANGES);
  for (let length = 0; length < bytes.length; length++) expect(readChanges(bytes.subarray(0, length))).toBeUndefined();
});
