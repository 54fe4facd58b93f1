import { assign, enqueueActions, fromPromise, setup } from "xstate";
import { actionKey } from "../model";
import type { LoopHost } from "./host";
import { actionOf, BETWEEN_STEPS, type Choice, type LoopState, PHASE_WORK, runningChoice, type Stride } from "./phases";

type LoopEvent =
  | { type: "go"; stride: Stride }
  | { type: "runByHand"; choice: Choice }
  /** Rests at the end of the step under way. */
  | { type: "pause" }
  /** Someone else has appended, so the reason for the last stop may no longer hold. */
  | { type: "worldChanged" }
  /** Drops everything at once, because the world is no longer the one it was working in. */
  | { type: "abandon" };

interface Context extends LoopState {
  /** Strides that were asked for while the loop was busy, so that quick clicks all count. */
  queued: readonly Stride[];
  isPausing: boolean;
  /** Whether a phase has been done since the loop last rested. */
  isUnderWay: boolean;
}

const ABORTED = { reason: "user_aborted" } as const;

function setOut({ host, choice, phase }: Context, stride: Stride): Partial<Context> {
  const start = { stride, stop: undefined, iterations: 0, futile: undefined, watched: host.situation().world };
  const running = runningChoice(host);
  if (running) {
    const isChosen = choice !== undefined && runningChoice(host, choice) !== undefined;
    return { ...start, phase: "writeBack", choice: isChosen ? choice : running, resumedAt: undefined };
  }
  // Only phase by phase does a choice outlive a rest; a longer stride acts on the world as it is now.
  if (stride === "phase" && phase !== "writeBack") return start;
  return { ...start, ...BETWEEN_STEPS, resumedAt: choice && actionKey(actionOf(choice)) };
}

/** Does the next phase. A run first lets the host set the pace, between steps and while an action runs. */
async function doPhase(context: Context, signal: AbortSignal): Promise<Partial<Context>> {
  const { host, stride, phase, isUnderWay } = context;
  if (isUnderWay && stride === "run" && (phase === "choose" || phase === "writeBack")) await host.pace();
  return signal.aborted ? {} : PHASE_WORK[phase](context, signal);
}

/** The agent loop: choose, gate, execute, write back. It reaches the world only through its host. */
export const agentLoop = setup({
  types: { context: {} as Context, events: {} as LoopEvent, input: {} as LoopHost },
  actors: {
    doPhase: fromPromise<Partial<Context>, Context>(({ input, signal }) => doPhase(input, signal)),
  },
  actions: {
    takeQueued: enqueueActions(({ context, enqueue }) => {
      const [stride, ...queued] = context.stop ? [] : context.queued;
      enqueue.assign({ queued });
      if (stride) enqueue.raise({ type: "go", stride });
    }),
  },
  guards: {
    isStrideOver: ({ context: { stop, stride, phase } }) =>
      stop !== undefined || stride === "phase" || (stride === "step" && phase === "choose"),
    hasNotStarted: ({ context: { phase } }) => phase === "choose" || phase === "gate",
  },
}).createMachine({
  id: "loop",
  context: ({ input }) => ({
    host: input,
    stride: "step",
    ...BETWEEN_STEPS,
    stop: undefined,
    iterations: 0,
    resumedAt: undefined,
    watched: undefined,
    futile: undefined,
    queued: [],
    isPausing: false,
    isUnderWay: false,
  }),
  initial: "resting",
  on: {
    abandon: { target: ".resting", actions: assign({ ...BETWEEN_STEPS, stop: undefined, queued: [] }) },
  },
  states: {
    resting: {
      entry: "takeQueued",
      on: {
        go: { target: "busy", actions: assign(({ context, event }) => setOut(context, event.stride)) },
        worldChanged: { actions: assign({ stop: undefined }) },
        runByHand: {
          target: "busy",
          actions: assign(({ context: { host }, event: { choice } }) => ({
            stride: "step",
            stop: undefined,
            choice,
            phase: runningChoice(host, choice) ? "writeBack" : "gate",
          })),
        },
      },
    },
    busy: {
      initial: "working",
      on: {
        go: {
          guard: ({ context }) => context.stride !== "run",
          actions: assign({ queued: ({ context, event }) => [...context.queued, event.stride] }),
        },
        pause: [
          { guard: "hasNotStarted", target: "resting", actions: assign({ ...BETWEEN_STEPS, stop: ABORTED }) },
          { actions: assign({ isPausing: true, queued: [] }) },
        ],
      },
      states: {
        working: {
          invoke: {
            src: "doPhase",
            input: ({ context }) => context,
            onDone: { target: "between", actions: assign(({ event }) => ({ isUnderWay: true, ...event.output })) },
            onError: {
              target: "#loop.resting",
              actions: assign(({ event }) => ({ ...BETWEEN_STEPS, stop: { reason: "error", error: event.error } })),
            },
          },
        },
        between: {
          always: [
            { guard: "isStrideOver", target: "#loop.resting" },
            {
              guard: ({ context }) => context.isPausing && context.phase === "choose",
              target: "#loop.resting",
              actions: assign({ stop: ABORTED }),
            },
            { target: "working" },
          ],
        },
      },
      exit: assign({ isPausing: false, isUnderWay: false }),
    },
  },
});
