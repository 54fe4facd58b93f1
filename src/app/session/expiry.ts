import type { StaleStretch } from "../../analysis";
import { timelineWorker } from "../../workers/session/session-client";
import { nextExpiry } from "../../world";
import { notify } from "../shell/notices";
import { seek } from "./actions";
import { skipAhead } from "./clock";
import { readLog, settledWorld, useTimeline } from "./timeline";
import { currentBench, isInPast, isPlayingBack } from "./workbench";

/** Goes to the next moment at which a fact is stale. In the past, reports that renew it in time count. */
export async function skipToNextExpiry(): Promise<void> {
  const { clock } = await settledWorld();
  const bench = currentBench();
  if (isInPast(bench)) await readLog();
  const expiry = isInPast(bench) ? await timelineWorker.nextExpiry(clock) : nextExpiry(bench.world);
  if (expiry && !(isPlayingBack(bench) && expiry.at > bench.end.time)) await skipAhead(Math.ceil(expiry.at - clock));
  else notify("info", `No fact goes stale ${isPlayingBack(bench) ? "from here to the end" : "after this"}.`);
}

/** Over the whole log. The last may begin after its end. */
export async function staleStretchesOf(key: string): Promise<StaleStretch[]> {
  await readLog();
  return timelineWorker.staleStretches(key);
}

/** To where a stale stretch within the log begins: of the fact last selected, unless another is named. */
export async function goToStaleStretch(direction: 1 | -1, key = useTimeline.getState().fact): Promise<void> {
  if (key === undefined) return notify("info", "Select a fact first, to step through the times that it was stale.");
  const stretches = await staleStretchesOf(key);
  const { clock } = await settledWorld();
  const logged = stretches.filter(({ from }) => from <= currentBench().end.time);
  const stretch = direction > 0 ? logged.find(({ from }) => from > clock) : logged.findLast(({ from }) => from < clock);
  if (stretch) await seek({ time: stretch.from });
  else notify("info", `In this log, ${key} does not go stale ${direction > 0 ? "after" : "before"} this.`);
}
