import { type App, perApp } from "../../app/app";
import { currentAnalysis } from "../../app/project/analysis";
import { edit } from "../../app/project/editing";
import { type Diagnostic, oneAtATime } from "../../model";

/** Without its line, which an earlier fix may move. */
export const identityOf = ({ code, file, message }: Diagnostic): string => [code, file, message].join("\n");

const repairQueueOf = perApp(oneAtATime);

/** A fix fits only the files that it was found in, so a quick second click waits until its problem is found again. */
export function applyRepair(app: App, problem: Diagnostic): Promise<void> {
  return repairQueueOf(app)(async () => {
    const { diagnostics } = await currentAnalysis(app);
    const same = diagnostics.filter((found) => identityOf(found) === identityOf(problem));
    const repair = (same.find(({ line }) => line === problem.line) ?? same[0])?.repair;
    if (repair) await edit(app, `the fix “${repair.label}”`, repair.edits);
  });
}
