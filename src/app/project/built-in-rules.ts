import { libraryWorker } from "../../workers/session/session-client";
import { openSession, saving } from "../session/actions";
import { currentBench } from "../session/workbench";
import { notify, reportFailure } from "../shell/notices";
import { plural } from "../shell/plural";
import { EXAMPLES, exampleProject } from "./library";

/** The example whose skills are the built-in rules for transcripts. */
export const BUILT_IN_RULES = "coding-agent";

/** Gives how many sessions were moved. */
async function moveRecording(sessionId: string, projectId: string): Promise<number> {
  const moved = await saving(() => libraryWorker.moveRecording(sessionId, projectId));
  await openSession(sessionId);
  if (moved.length > 1) reportFailure(libraryWorker.countFindings(moved));
  return moved.length;
}

/** Moves the open recording, with its other episodes and its forks, so that one that is followed goes on growing. */
export async function checkWithBuiltInRules(): Promise<void> {
  const { id, projectId } = currentBench().session;
  const count = await moveRecording(id, await exampleProject(BUILT_IN_RULES));
  const moved = count === 1 ? "the session" : plural(count, "session");
  notify("info", `Moved ${moved} to “${EXAMPLES[BUILT_IN_RULES]}”, the built-in rules for transcripts.`, {
    label: "Move back",
    run: () => reportFailure(moveRecording(id, projectId)),
  });
}
