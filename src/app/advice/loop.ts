import { createActor } from "xstate";
import type { Skill } from "../../model";
import { agentLoop, type LoopHost, type Stride } from "../../simulation";
import { act } from "../session/actions";
import { type Bench, currentBench, useWorkbench } from "../session/workbench";
import { simulate } from "./executor";
import { awaitDecision, useLiveAdvice } from "./live-advice";
import { NO_BREAKPOINTS, useBreakpoints, useNavigatorSettings } from "./navigator-settings";

export const MOST_STEPS_IN_A_RUN = 200;
/** Long enough to see a skill start, and then its effects. */
const PACE_MS = 300;

let isAppending = false;

const host: LoopHost = {
  situation: currentBench,
  settings: () => ({
    stopsOnFailure: useNavigatorSettings.getState().stopsOnFailure,
    maxIterations: MOST_STEPS_IN_A_RUN,
    breakpoints: useBreakpoints.getState(),
  }),
  decide: awaitDecision,
  async append(make) {
    try {
      await act((world) => {
        isAppending = true;
        return make(world);
      });
    } finally {
      isAppending = false;
    }
  },
  execute: simulate,
  pace: () => new Promise((resolve) => setTimeout(resolve, PACE_MS)),
};

/** The agent loop, acting on the open session. */
export const loop = createActor(agentLoop, { input: host }).start();

type LoopSnapshot = ReturnType<typeof loop.getSnapshot>;

export const isRunning = (snapshot: LoopSnapshot): boolean =>
  snapshot.matches("busy") && snapshot.context.stride === "run" && !snapshot.context.isPausing;

export const advanceLoop = (stride: Stride): void => loop.send({ type: "go", stride });

export function runOrPause(): void {
  if (isRunning(loop.getSnapshot())) loop.send({ type: "pause" });
  else advanceLoop("run");
}

export function runByHand(skill: Skill): void {
  const steps = useLiveAdvice.getState().advice?.decision.plan?.steps;
  const assumes = steps?.find((step) => step.skill === skill.name)?.assumes ?? [];
  loop.send({ type: "runByHand", choice: { skill, assumes } });
}

/** An append moves the end of the log with the playhead; a scrub moves the playhead alone. */
export function hasLeft(before: Bench, now: Bench): boolean {
  if (now.session.id !== before.session.id || now.project !== before.project) return true;
  if (now.end.position !== before.end.position) return false;
  return now.world.position !== before.world.position || now.world.clock < before.world.clock;
}

export function stopLoopOnScrub(): void {
  useWorkbench.subscribe(({ bench }, { bench: before }) => {
    if (!bench || !before || bench === before || isAppending) return;
    if (bench.session.projectId !== before.session.projectId) useBreakpoints.setState(NO_BREAKPOINTS);
    if (hasLeft(before, bench)) loop.send({ type: "abandon" });
    else if (bench.world.position !== before.world.position) loop.send({ type: "worldChanged" });
  });
}
