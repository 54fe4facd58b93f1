import { join } from "node:path";
import { expect, test } from "vitest";
import { foldersIn, readFolder } from "../../.scripts/bundled-folders";
import { projectOf } from "../formats/formats.testkit";
import { LANGUAGES } from "../model";

const LESSONS = join(import.meta.dirname, "../../public/lessons");

test.each(foldersIn(LESSONS))("%s is sound, in three languages, and ends with a challenge", (folder) => {
  const { lesson, diagnostics } = projectOf(Object.fromEntries(readFolder(join(LESSONS, folder))));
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
