import { createActor } from "xstate";
import type { WorldEvent } from "../../model";
import { type CycleEngine, type ModelStride, modelRun } from "../../simulation";
import { askContextWorker } from "../../workers/context/context-client";
import type { World } from "../../world";
import { hasLeft, loop } from "../advice/loop";
import { act, storedEvent } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { notify } from "../shell/notices";
import { chosenProposer, showProposerDialog, useProposer } from "./proposer";

/** Long enough to see each phase. */
const PACE_MS = 120;

const engine: CycleEngine = {
  prompt: (...given) => askContextWorker(currentBench().project, ({ proposer }) => proposer.prompt(...given)),
  call: (...given) => askContextWorker(currentBench().project, ({ proposer }) => proposer.call(...given)),
  write: (...given) => askContextWorker(currentBench().project, ({ proposer }) => proposer.write(...given)),
};

let isAppending = false;

async function append(make: (world: World) => Promise<WorldEvent[]>): Promise<void> {
  try {
    await act(async (world) => {
      const events = await make(world);
      isAppending = true;
      return events;
    });
  } finally {
    isAppending = false;
  }
}

/** A model's cycle, acting on the open session. */
export const modelLoop = createActor(modelRun).start();

export function advanceModel(stride: ModelStride): void {
  const proposer = chosenProposer();
  if (!proposer) showProposerDialog("settings");
  else if (loop.getSnapshot().matches("busy"))
    notify("info", "The Navigator is running. Pause it, then step the model.");
  else
    modelLoop.send({
      type: "go",
      stride,
      host: { situation: currentBench, eventAt: storedEvent, append, engine, proposer },
      mostCycles: useProposer.getState().mostCycles,
      pace: () => new Promise((resolve) => setTimeout(resolve, PACE_MS)),
    });
}

export const stopModel = (): void => modelLoop.send({ type: "stop", reason: "stopped" });

useWorkbench.subscribe(({ bench }, { bench: before }) => {
  if (bench && before && !isAppending && hasLeft(before, bench)) modelLoop.send({ type: "stop", reason: "left" });
});

let wasNavigating = false;
loop.subscribe((snapshot) => {
  const isNavigating = snapshot.matches("busy");
  if (isNavigating && !wasNavigating) modelLoop.send({ type: "stop", reason: "navigator" });
  wasNavigating = isNavigating;
});
