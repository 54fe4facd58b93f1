import { unusedName } from "../../workers/session/unused-name";
import { simulateLog } from "../../workers/simulation/simulation-client";
import type { App } from "../app";
import { openLog } from "../project/library";
import { openSession } from "../session/actions";
import { clockOf } from "../session/clock";
import { showEvent } from "../session/timeline";
import { currentBench, useWorkbench } from "../session/workbench";
import { withProgress } from "../shell/progress";
import { showWorkspace, useScreen } from "../shell/screen";
import type { Trial } from "./simulation";

/** Opens one run as a session, on the graph and the timeline: at the event `seq`, or else at its start. */
export async function openRun(
  app: App,
  { project, scenario, setting }: Pick<Trial, "project" | "scenario" | "setting">,
  seed: number,
  seq?: number,
): Promise<void> {
  const { session, project: current } = currentBench(app);
  const { projectId } = session;
  const events = await withProgress(app, `Running seed ${seed}`, async ({ signal }) => {
    const counted = await simulateLog(app.startWorker, project, scenario, seed, signal);
    // A session is read under the project as it is, which would show beliefs that this run never had.
    const now = current === project ? counted : await simulateLog(app.startWorker, current, scenario, seed, signal);
    if (JSON.stringify(now) === JSON.stringify(counted)) return counted;
    throw new Error(
      `The project has changed, and seed ${seed} now goes another way. Run the scenario again, or undo the change.`,
    );
  });
  clockOf(app).send({ type: "pause" });
  // The start is just after the hidden world has been laid out, before the agent has heard anything.
  const start = events.findIndex(({ type }) => !["scenario", "goal", "truth"].includes(type));
  const seek = { position: seq ?? start };
  const stored = await app.workers.library.sessionWithLog(projectId, events);
  if (stored) await openSession(app, stored.id, seek);
  else {
    const name = [scenario.name, ...(setting ? [`${setting.label} ${setting.value}`] : []), `seed ${seed}`].join(", ");
    const siblings = useWorkbench
      .of(app)
      .getState()
      .library.sessions.filter((session) => session.projectId === projectId);
    await openLog(app, projectId, unusedName(name, siblings), events, seek);
  }
  showWorkspace(app, "simulate");
  useScreen.of(app).setState({ sheet: undefined, mode: "live", bottomTab: "timeline" });
  if (seq !== undefined) await showEvent(app, seq);
}
