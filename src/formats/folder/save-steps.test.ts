import { expect, test } from "vitest";
import { sameBytes } from "../../model";
import { recoverSave, saveWhole } from "./whole-save";

const encode = (text) => (text === undefined ? null : new TextEncoder().encode(text));
const BEFORE = {
  "a/SKILL.md": "name: a",
  "a/notes.md": "same",
  "a/old.md": "old",
  "a/run.sh": "of a",
  "b/SKILL.md": "name: b",
  "b/notes.md": "same",
  "b/run.sh": "of b",
  "c/SKILL.md": "name: c",
};
const change = (path, after, movedTo) => ({ path, before: encode(BEFORE[path]), after: encode(after), movedTo });

/** A disk that does nothing more once it has taken `steps` steps. */
function targetOn(disk, steps = Number.POSITIVE_INFINITY) {
  let left = steps;
  const step = (work) => (left-- > 0 ? work() : Promise.reject(new Error("crashed")));
  const write = (path, bytes) => step(() => (bytes ? disk.set(path, bytes) : disk.delete(path)));
  const inFolder = (folder) => [...disk].filter(([path]) => path.startsWith(`${folder}/`));
  return {
    read: async (path) => disk.get(path) ?? null,
    replace: async ({ path, before, after }) =>
      sameBytes(disk.get(path) ?? null, before) && !!(await write(path, after)),
    moveFolder: async (from, to) =>
      step(() => {
        if (inFolder(to).length > 0) throw new Error("in the way");
        for (const [path, bytes] of inFolder(from)) disk.set(to + path.slice(from.length), bytes).delete(path);
      }),
    canBeCutShort: () => false,
    readJournal: async () => disk.get("journal") ?? null,
    writeJournal: async (journal) => write("journal", journal),
  };
}

const diskBefore = () => new Map(Object.entries(BEFORE).map(([path, text]) => [path, encode(text)]));
const textsOf = (disk) => Object.fromEntries([...disk].map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]));
const ontoC = (...more) => [
  change("a/SKILL.md", undefined, "c"),
  change("a/notes.md"),
  change("a/old.md"),
  change("c/SKILL.md", "name: c, once a"),
  change("c/notes.md", "same"),
  ...more,
];

test.each([
  [
    "a swap of two folders, with a file deleted",
    [change("a/SKILL.md", "name: a, once b", "b"), change("b/SKILL.md", "name: b, once a", "a"), change("a/old.md")],
    {
      ...BEFORE,
      "a/SKILL.md": "name: a, once b",
      "a/run.sh": "of b",
      "a/old.md": undefined,
      "b/SKILL.md": "name: b, once a",
      "b/run.sh": "of a",
    },
  ],
  [
    "a move into the place of a deleted skill",
    ontoC(change("c/old.md", "edited")),
    {
      "b/SKILL.md": "name: b",
      "b/notes.md": "same",
      "b/run.sh": "of b",
      "c/SKILL.md": "name: c, once a",
      "c/notes.md": "same",
      "c/old.md": "edited",
      "c/run.sh": "of a",
    },
  ],
])("%s is saved whole or not at all, wherever it and its recovery crash", async (_, changes, after) => {
  let outcome: string | undefined;
  for (let steps = 0; outcome !== "fulfilled" && steps < 20; steps++) {
    for (let recoverySteps = 0; recoverySteps <= steps; recoverySteps++) {
      const disk = diskBefore();
      outcome = (await Promise.allSettled([saveWhole(targetOn(disk, steps), changes)]))[0].status;
      await Promise.allSettled([recoverSave(targetOn(disk, recoverySteps))]);
      await recoverSave(targetOn(disk));
      expect(textsOf(disk), `${steps}, ${recoverySteps}`).toEqual(outcome === "fulfilled" ? after : BEFORE);
    }
  }
  expect(outcome).toBe("fulfilled");
});

test("a folder does not move onto files that the page has never seen", async () => {
  const disk = diskBefore().set("c/data.csv", encode("theirs"));
  await expect(saveWhole(targetOn(disk), ontoC())).rejects.toThrow("in the way");
  expect(textsOf(disk)).toEqual({ ...BEFORE, "c/data.csv": "theirs" });
});
