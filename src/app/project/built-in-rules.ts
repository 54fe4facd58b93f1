import loaders from "virtual:examples";
import type { App } from "../app";
import { openSession, saving } from "../session/actions";
import { currentBench } from "../session/workbench";
import { notify, reportFailure } from "../shell/notices";
import { plural } from "../shell/plural";
import { EXAMPLES, exampleProject } from "./library";

/** The example whose skills are the built-in rules for transcripts. */
export const BUILT_IN_RULES = "coding-agent";

const RULES_OF_0_1 = {
  example: BUILT_IN_RULES,
  path: "world.yaml",
  hash: "2d64e13d62747e98e5c2ee807c84a7c143bb5d6ad1d1dcb3dee5c838b5d3fd24",
};

/** Gives today's rules to a browser that stored those of version 0.1 and never edited them. */
export async function upgradeBuiltInRules(app: App): Promise<void> {
  if (!(await app.workers.library.holdsShipped(RULES_OF_0_1))) return;
  const text = new Map((await loaders[BUILT_IN_RULES]?.())?.default).get(RULES_OF_0_1.path);
  if (text !== undefined) await app.workers.library.replaceShipped(RULES_OF_0_1, new TextEncoder().encode(text));
}

/** Gives how many sessions were moved. */
async function moveRecording(app: App, sessionId: string, projectId: string): Promise<number> {
  const moved = await saving(app, () => app.workers.library.moveRecording(sessionId, projectId));
  await openSession(app, sessionId);
  if (moved.length > 1) reportFailure(app, app.workers.library.countFindings(moved));
  return moved.length;
}

/** Moves the open recording, with its other episodes and its forks, so that one that is followed goes on growing. */
export async function checkWithBuiltInRules(app: App): Promise<void> {
  const { id, projectId } = currentBench(app).session;
  const count = await moveRecording(app, id, await exampleProject(app, BUILT_IN_RULES));
  const moved = count === 1 ? "the session" : plural(count, "session");
  notify(app, "info", `Moved ${moved} to “${EXAMPLES[BUILT_IN_RULES]}”, the built-in rules for transcripts.`, {
    label: "Move back",
    run: () => reportFailure(app, moveRecording(app, id, projectId)),
  });
}
