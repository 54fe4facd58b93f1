import { type Actor, createActor } from "xstate";
import type { WorldEvent } from "../../model";
import { type CycleEngine, type ModelStride, modelRun } from "../../simulation";
import type { World } from "../../world";
import { hasLeft, loopOf } from "../advice/loop";
import { type App, perApp } from "../app";
import { act, storedEvent } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { notify } from "../shell/notices";
import { chosenProposer, showProposerDialog, useProposer } from "./proposer";

/** Long enough to see each phase. */
const PACE_MS = 120;

const engineOf = perApp(
  (app): CycleEngine => ({
    prompt: (...given) =>
      app.workers.askContext(currentBench(app).project, ({ proposer }) => proposer.prompt(...given)),
    call: (...given) => app.workers.askContext(currentBench(app).project, ({ proposer }) => proposer.call(...given)),
    write: (...given) => app.workers.askContext(currentBench(app).project, ({ proposer }) => proposer.write(...given)),
  }),
);

const stateOf = perApp(() => ({ isAppending: false }));

async function append(app: App, make: (world: World) => Promise<WorldEvent[]>): Promise<void> {
  const state = stateOf(app);
  try {
    await act(app, async (world) => {
      const events = await make(world);
      state.isAppending = true;
      return events;
    });
  } finally {
    state.isAppending = false;
  }
}

/** A model's cycle, acting on the open session. It stops when the user moves away or starts the Navigator. */
export const modelLoopOf = perApp((app) => startModelLoop(app));

function startModelLoop(app: App): Actor<typeof modelRun> {
  const actor = createActor(modelRun).start();
  useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => {
    if (bench && before && !stateOf(app).isAppending && hasLeft(before, bench))
      actor.send({ type: "stop", reason: "left" });
  });
  let wasNavigating = false;
  loopOf(app).subscribe((snapshot) => {
    const isNavigating = snapshot.matches("busy");
    if (isNavigating && !wasNavigating) actor.send({ type: "stop", reason: "navigator" });
    wasNavigating = isNavigating;
  });
  return actor;
}

export function advanceModel(app: App, stride: ModelStride): void {
  const proposer = chosenProposer(app);
  if (!proposer) showProposerDialog(app, "settings");
  else if (loopOf(app).getSnapshot().matches("busy"))
    notify(app, "info", "The Navigator is running. Pause it, then step the model.");
  else
    modelLoopOf(app).send({
      type: "go",
      stride,
      host: {
        situation: () => currentBench(app),
        eventAt: (seq) => storedEvent(app, seq),
        append: (make) => append(app, make),
        engine: engineOf(app),
        proposer,
      },
      mostCycles: useProposer.of(app).getState().mostCycles,
      pace: () => new Promise((resolve) => setTimeout(resolve, PACE_MS)),
    });
}

export const stopModel = (app: App): void => modelLoopOf(app).send({ type: "stop", reason: "stopped" });
