import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readProject } from "../formats";
import { LANGUAGES } from "../model";

const LESSONS = join(import.meta.dirname, "../../public/lessons");

function read(folder: string) {
  const root = join(LESSONS, folder);
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return readProject(
    files.map(({ parentPath, name }) => {
      const location = join(parentPath, name);
      return { path: location.slice(root.length + 1).replaceAll("\\", "/"), bytes: readFileSync(location) };
    }),
  );
}

test.each(readdirSync(LESSONS))("%s is sound, in three languages, and ends with a challenge", (folder) => {
  const { lesson, diagnostics } = read(folder);
  expect(diagnostics).toEqual([]);
  if (!lesson) throw new Error(`${folder} has no lesson`);
  const { title, summary, steps, translatedBy } = lesson;
  expect(translatedBy).toBe("model");
  expect(steps.at(-1)).toMatchObject({ isChallenge: true, point: undefined });

  const texts = steps.flatMap(({ say, why, choices, hints }) => [
    say,
    ...(why ? [why] : []),
    ...choices.flatMap((choice) => (choice.why ? [choice.text, choice.why] : [choice.text])),
    ...hints.map((hint) => hint.say),
  ]);
  const untranslated = [title, summary, ...texts].filter((text) => LANGUAGES.some((language) => !text?.[language]));
  expect(untranslated).toEqual([]);
});
