import type { StaleStretch } from "../../analysis";
import { nextExpiry } from "../../world";
import type { App } from "../app";
import { notify } from "../shell/notices";
import { seek } from "./actions";
import { skipAhead } from "./clock";
import { readLogOf, settledWorld, useTimeline } from "./timeline";
import { currentBench, isInPast, isPlayingBack } from "./workbench";

/** Goes to the next moment at which a fact is stale. In the past, reports that renew it in time count. */
export async function skipToNextExpiry(app: App): Promise<void> {
  const { clock } = await settledWorld(app);
  const bench = currentBench(app);
  if (isInPast(bench)) await readLogOf(app)();
  const expiry = isInPast(bench) ? await app.workers.timeline.nextExpiry(clock) : nextExpiry(bench.world);
  if (expiry && !(isPlayingBack(bench) && expiry.at > bench.end.time))
    await skipAhead(app, Math.ceil(expiry.at - clock));
  else notify(app, "info", `No fact goes stale ${isPlayingBack(bench) ? "from here to the end" : "after this"}.`);
}

/** Over the whole log. The last may begin after its end. */
export async function staleStretchesOf(app: App, key: string): Promise<StaleStretch[]> {
  await readLogOf(app)();
  return app.workers.timeline.staleStretches(key);
}

/** To where a stale stretch within the log begins: of the fact last selected, unless another is named. */
export async function goToStaleStretch(
  app: App,
  direction: 1 | -1,
  key = useTimeline.of(app).getState().fact,
): Promise<void> {
  if (key === undefined)
    return notify(app, "info", "Select a fact first, to step through the times that it was stale.");
  const stretches = await staleStretchesOf(app, key);
  const { clock } = await settledWorld(app);
  const logged = stretches.filter(({ from }) => from <= currentBench(app).end.time);
  const stretch = direction > 0 ? logged.find(({ from }) => from > clock) : logged.findLast(({ from }) => from < clock);
  if (stretch) await seek(app, { time: stretch.from });
  else notify(app, "info", `In this log, ${key} does not go stale ${direction > 0 ? "after" : "before"} this.`);
}
