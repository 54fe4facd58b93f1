import { assign, createActor, fromCallback, setup } from "xstate";
import { type App, perApp } from "../app";
import { reportFailure } from "../shell/notices";
import { keepTime, passTime, seek } from "./actions";
import { currentBench, isInPast, isPlayingBack, isRunOver } from "./workbench";

export const SPEEDS = [0.25, 1, 5, 20, 60, 600] as const;
const FRAME_MS = 100;

const tickingOf = perApp((app) =>
  fromCallback<{ type: never }, { speed: number }>(({ input, sendBack }) => {
    if (isRunOver(currentBench(app))) reportFailure(app, seek(app, { position: 0 }));
    let last = app.clock.elapsedMs();
    let isBusy = false;
    const stopper = new AbortController();
    const timer = setInterval(() => {
      if (isBusy) return;
      const now = app.clock.elapsedMs();
      const elapsedMs = Math.round((now - last) * input.speed);
      [last, isBusy] = [now, true];
      reportFailure(app, advance(elapsedMs));
    }, FRAME_MS);

    async function advance(ms: number): Promise<void> {
      const wasPlayingBack = isPlayingBack(currentBench(app));
      let goesOn = false;
      try {
        await passTime(app, ms, stopper.signal);
        goesOn = !wasPlayingBack || isInPast(currentBench(app));
      } finally {
        isBusy = false;
        // Also after a failure: a fork that was cancelled must not be begun again at the next frame.
        if (!goesOn) sendBack({ type: "pause" });
      }
    }

    return () => {
      clearInterval(timer);
      stopper.abort();
    };
  }),
);

const clockMachineOf = perApp((app) =>
  setup({
    types: {
      context: {} as { speed: number },
      events: {} as { type: "toggle" } | { type: "pause" } | { type: "speed"; speed: number },
    },
    actors: { ticking: tickingOf(app) },
    actions: {
      keepTime: () => reportFailure(app, keepTime(app)),
      setSpeed: assign(({ event }) => (event.type === "speed" ? { speed: event.speed } : {})),
    },
  }).createMachine({
    context: { speed: 1 },
    initial: "paused",
    states: {
      paused: { on: { toggle: "playing", speed: { actions: "setSpeed" } } },
      playing: {
        invoke: { src: "ticking", input: ({ context }) => context },
        on: {
          toggle: { target: "paused", actions: "keepTime" },
          pause: { target: "paused", actions: "keepTime" },
          speed: { target: "playing", reenter: true, actions: "setSpeed" },
        },
      },
    },
  }),
);

/** The virtual clock. In the past it plays the log back; at the end it lets facts age, and logs one tick on pausing. */
export const clockOf = perApp((app) => createActor(clockMachineOf(app)).start());

export async function playFromStart(app: App): Promise<void> {
  await seek(app, { position: 0 });
  if (clockOf(app).getSnapshot().matches("paused")) clockOf(app).send({ type: "toggle" });
}

export async function skipAhead(app: App, ms: number): Promise<void> {
  await passTime(app, ms);
  if (clockOf(app).getSnapshot().matches("paused")) await keepTime(app);
}
