import { createActor, type SnapshotFrom } from "xstate";
import { type Args, actionKey, type Skill, type WorldEvent } from "../../model";
import { agentLoop, type LoopHost, type Stride } from "../../simulation";
import type { World } from "../../world";
import { type App, perApp } from "../app";
import { act } from "../session/actions";
import { type Bench, currentBench, useWorkbench } from "../session/workbench";
import { simulate } from "./executor";
import { awaitDecision, useLiveAdvice } from "./live-advice";
import { NO_BREAKPOINTS, useBreakpoints, useNavigatorSettings } from "./navigator-settings";

export const MOST_STEPS_IN_A_RUN = 200;
/** Long enough to see a skill start, and then its effects. */
const PACE_MS = 300;

const stateOf = perApp(() => ({ isAppending: false }));

async function append(app: App, make: (world: World) => WorldEvent[]): Promise<void> {
  try {
    await act(app, (world) => {
      stateOf(app).isAppending = true;
      return make(world);
    });
  } finally {
    stateOf(app).isAppending = false;
  }
}

const hostOf = perApp(
  (app): LoopHost => ({
    situation: () => currentBench(app),
    settings: () => ({
      stopsOnFailure: useNavigatorSettings.of(app).getState().stopsOnFailure,
      maxIterations: MOST_STEPS_IN_A_RUN,
      breakpoints: useBreakpoints.of(app).getState(),
    }),
    decide: (takesFirstPlan, signal) => awaitDecision(app, takesFirstPlan, signal),
    append: (make) => append(app, make),
    wait: (ms, signal) =>
      append(app, (world) => (signal.aborted ? [] : [{ at: world.clock + ms, type: "tick", source: "planner" }])),
    execute: (job, signal) => simulate(app, job, signal),
    pace: () => new Promise((resolve) => setTimeout(resolve, PACE_MS)),
  }),
);

/** The agent loop, acting on the open session. */
export const loopOf = perApp((app) => createActor(agentLoop, { input: hostOf(app) }).start());

type LoopSnapshot = SnapshotFrom<typeof agentLoop>;

export const isRunning = (snapshot: LoopSnapshot): boolean =>
  snapshot.matches("busy") && snapshot.context.stride === "run" && !snapshot.context.isPausing;

export const advanceLoop = (app: App, stride: Stride): void => loopOf(app).send({ type: "go", stride });

export function runOrPause(app: App): void {
  if (isRunning(loopOf(app).getSnapshot())) loopOf(app).send({ type: "pause" });
  else advanceLoop(app, "run");
}

export function runByHand(app: App, skill: Skill, args?: Args): void {
  const steps = useLiveAdvice.of(app).getState().advice?.decision.plan?.steps;
  const assumes =
    steps?.find(
      (step) => step.skill === skill.name && actionKey({ skill, args: step.args }) === actionKey({ skill, args }),
    )?.assumes ?? [];
  loopOf(app).send({ type: "runByHand", choice: { skill, args, assumes } });
}

/** An append moves the end of the log with the playhead; a scrub moves the playhead alone. */
export function hasLeft(before: Bench, now: Bench): boolean {
  if (now.session.id !== before.session.id || now.project !== before.project) return true;
  if (now.end.position !== before.end.position) return false;
  return now.world.position !== before.world.position || now.world.clock < before.world.clock;
}

export function stopLoopOnScrub(app: App): void {
  useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => {
    if (!bench || !before || bench === before || stateOf(app).isAppending) return;
    if (bench.session.projectId !== before.session.projectId) useBreakpoints.of(app).setState(NO_BREAKPOINTS);
    if (hasLeft(before, bench)) loopOf(app).send({ type: "abandon" });
    else if (bench.world.position !== before.world.position) loopOf(app).send({ type: "worldChanged" });
  });
}
