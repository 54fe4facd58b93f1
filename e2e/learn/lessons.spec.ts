import { foldersIn } from "../../.scripts/bundled-folders";
import { bundled, test } from "../workbench";
import { WALKS as FIRST_HALF } from "./first-half";
import { expectFinished, openLesson } from "./lesson-driver";
import { WALKS as SECOND_HALF } from "./second-half";

const WALKS = { ...FIRST_HALF, ...SECOND_HALF };

// Listed from the folder, so that a new lesson fails until it has a walk.
for (const folder of foldersIn(bundled("lessons"))) {
  const slug = folder.replace(/^\d+-/, "");
  test(`lesson ${slug} can be finished, and wrong turns do not advance it`, async ({ page }) => {
    const walk = WALKS[slug];
    if (!walk) throw new Error(`${slug} has no walk in e2e/learn`);
    await openLesson(page, slug);
    await walk(page);
    await expectFinished(page);
  });
}
