import { assign, fromPromise, setup } from "xstate";
import { type Cycle, type CyclePhase, isReached } from "../world";
import { advanceCycle, type CycleHost } from "./model-cycle";

export const MOST_REFUSALS_IN_A_ROW = 5;

export type ModelStride = "phase" | "cycle" | "run";

export type ModelStop =
  | { reason: "goal" | "cycles" | "refusals" | "stopped" | "left" | "navigator"; cycles: number }
  /** `cycle` is where things stand: the phase that failed is its next. */
  | { reason: "failed"; error: unknown; cycle: Cycle };

interface Order {
  stride: ModelStride;
  host: CycleHost;
  mostCycles: number;
  /** Waited for between phases, so that they can be watched. */
  pace?(): Promise<void>;
}

interface Progress {
  /** Finished since the order was given. */
  cycles: number;
  refusedInARow: number;
  isUnderWay: boolean;
  /** Why it came to rest. A step that simply ended has no reason. */
  stop: ModelStop | undefined;
}

type RunState = Progress & { order: Order | undefined };
type RunEvent = ({ type: "go" } & Order) | { type: "stop"; reason: "stopped" | "left" | "navigator" };

const AT_REST: Progress = { cycles: 0, refusedInARow: 0, isUnderWay: false, stop: undefined };

function isAtGoal(host: CycleHost): boolean {
  const { project, world } = host.situation();
  return isReached(project, world);
}

function progressAfter(phase: CyclePhase, { host, stride, mostCycles }: Order, before: Progress): Progress {
  const { refusals } = host.situation().world.cycle;
  const cycles = before.cycles + (phase === "writeback" ? 1 : 0);
  const afterCall = refusals.length > 0 ? before.refusedInARow + 1 : 0;
  const refusedInARow = phase === "execute" ? afterCall : before.refusedInARow;
  const ending = (reason?: "goal" | "cycles" | "refusals"): Progress => ({
    ...AT_REST,
    cycles,
    stop: reason && { reason, cycles },
  });
  const onward = { cycles, refusedInARow, isUnderWay: true, stop: undefined };
  if (phase !== "writeback") return stride === "phase" ? ending() : onward;
  if (isAtGoal(host)) return ending("goal");
  if (stride !== "run") return ending();
  if (refusedInARow >= MOST_REFUSALS_IN_A_ROW) return ending("refusals");
  return cycles >= mostCycles ? ending("cycles") : onward;
}

async function doPhase(state: RunState, signal: AbortSignal): Promise<Progress> {
  const order = state.order as Order;
  if (state.isUnderWay) await order.pace?.();
  signal.throwIfAborted();
  const phase = order.host.situation().world.cycle.next;
  if (order.stride === "run" && phase === "fetch" && isAtGoal(order.host))
    return { ...AT_REST, stop: { reason: "goal", cycles: state.cycles } };
  await advanceCycle(order.host, signal);
  return progressAfter(phase, order, state);
}

/** Steps or runs a model's cycle. Leaving `busy` aborts the phase under way, which then appends nothing. */
export const modelRun = setup({
  types: { context: {} as RunState, events: {} as RunEvent },
  actors: { phase: fromPromise<Progress, RunState>(({ input, signal }) => doPhase(input, signal)) },
}).createMachine({
  context: { ...AT_REST, order: undefined },
  initial: "idle",
  states: {
    idle: {
      on: {
        go: { target: "busy", actions: assign(({ event }) => ({ ...AT_REST, order: event })) },
        // The last stop was about another moment.
        stop: { actions: assign({ stop: undefined }) },
      },
    },
    busy: {
      invoke: {
        src: "phase",
        input: ({ context }) => context,
        onDone: { target: "deciding", actions: assign(({ event }) => event.output) },
        onError: {
          target: "idle",
          actions: assign(({ context, event }) => ({
            stop: {
              reason: "failed",
              error: event.error,
              cycle: (context.order as Order).host.situation().world.cycle,
            },
          })),
        },
      },
      on: {
        stop: {
          target: "idle",
          actions: assign(({ context, event }) => ({ stop: { reason: event.reason, cycles: context.cycles } })),
        },
      },
    },
    deciding: { always: [{ guard: ({ context }) => context.isUnderWay, target: "busy" }, { target: "idle" }] },
  },
});
