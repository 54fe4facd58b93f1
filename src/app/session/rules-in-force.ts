import type { App } from "../app";
import { chooseRuleSet, ruleChoiceOf, ruleSetOf } from "../project/rule-set";
import { reportFailure } from "../shell/notices";
import { usePreferences } from "../shell/preferences";
import { select, showWorkspace, useScreen } from "../shell/screen";
import { followCatchingUp, inTurn } from "./actions";
import { type Bench, currentBench, useWorkbench } from "./workbench";

/** Design and Simulate are about the project itself. */
const wantsBuiltInRules = (app: App, bench: Bench): boolean =>
  bench.takesBuiltInRules && useScreen.of(app).getState().workspace === "debug" && ruleSetOf(app, bench) === "built-in";

const isUnderOtherRules = (app: App, bench: Bench): boolean => wantsBuiltInRules(app, bench) !== Boolean(bench.own);

async function readAgain(app: App): Promise<void> {
  const before = currentBench(app);
  if (!isUnderOtherRules(app, before)) return;
  const { session, world, own, recordedUnder, catchingUpTo } = before;
  try {
    const opened = await app.workers.session.open(
      session.id,
      recordedUnder === "shown",
      undefined,
      true,
      own ? undefined : ruleChoiceOf(app),
    );
    const frame = await app.workers.session.frameAt(catchingUpTo ?? { position: world.position, time: world.clock });
    const { selection, workspace } = useScreen.of(app).getState();
    // A skill or a fact of the rules that were left means nothing under the others.
    if (workspace === "debug" && selection && selection.kind !== "event") select(app, undefined);
    useWorkbench.of(app).setState({ bench: { ...opened, ...frame, recordedUnder } });
    followCatchingUp(app);
  } catch (error) {
    // The screen goes back to the rules that the session is still under.
    chooseRuleSet(app, own ? "built-in" : "own");
    if (own) showWorkspace(app, "debug");
    throw error;
  }
}

/** Reads the open recording again when the choice of rules or the workspace calls for others than it is under. */
export function keepRulesInForce(app: App): void {
  let isWaiting = false;
  function look(): void {
    const { bench } = useWorkbench.of(app).getState();
    if (isWaiting || !bench || !isUnderOtherRules(app, bench)) return;
    isWaiting = true;
    const reading = inTurn(app, () => {
      isWaiting = false;
      return readAgain(app);
    });
    reportFailure(app, reading);
  }
  useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => {
    if (bench?.project !== before?.project || bench?.own !== before?.own) look();
  });
  useScreen.of(app).subscribe(({ workspace }, before) => workspace !== before.workspace && look());
  usePreferences.of(app).subscribe(({ ruleSets }, before) => ruleSets !== before.ruleSets && look());
}
