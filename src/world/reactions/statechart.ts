import { type AnyStateMachine, createMachine, initialTransition, type StateValue, transition } from "xstate";
import type { Condition, Machine, MachineState, MachineTransition } from "../../model";
import { activeStates } from "./active-states";

/** The state that a machine is in after a transition, and the states that it entered on the way. */
export interface MachineMove {
  readonly path: string;
  readonly entered: readonly string[];
}

interface Stimulus {
  type: string;
  holds(conditions: readonly Condition[]): boolean;
}

/**
 * `always` and `after` become ordinary events, so that the reducer takes one transition at a time: XState would run
 * the first to a fixed point that may not exist, and the second on the wall clock.
 */
export function stimulusOf(path: string, cause: MachineTransition["cause"]): string {
  if (cause.kind === "always") return "always";
  // Encoded, because XState reads `*` and `.` in an event's type as a pattern.
  return cause.kind === "signal" ? `signal ${encode(cause.name)}` : `after ${cause.delayMs} ${encode(path)}`;
}

const encode = (name: string): string => name.replace(/[^a-z0-9]/gi, (character) => `_${character.charCodeAt(0)}_`);
const decode = (name: string): string => name.replace(/_(\d+)_/g, (_, code) => String.fromCharCode(Number(code)));

function configOf(states: readonly MachineState[]): Record<string, object> {
  const entries = states.map((state) => {
    const on: Record<string, object[]> = {};
    for (const { cause, target, when } of state.transitions) {
      const type = stimulusOf(state.path, cause);
      const guard = ({ event }: { event: Stimulus }): boolean => event.holds(when);
      // A delay that leads back to its own state starts again.
      const reenter = cause.kind === "after" && target === state.path;
      on[type] = [...(on[type] ?? []), { target: `#s${encode(target)}`, guard, reenter }];
    }
    const children =
      state.initial === undefined ? {} : { initial: encode(state.initial), states: configOf(state.states) };
    const entry = { type: "entered", params: { path: state.path } };
    return [encode(state.name), { id: `s${encode(state.path)}`, entry, on, ...children }];
  });
  return Object.fromEntries(entries);
}

interface Chart {
  chart: AnyStateMachine;
  /** XState is slow to ask, so its answers are kept: by the stimulus, the state, and which of their guards held. */
  moves: Map<string, MachineMove>;
}

const MOST_KEPT_MOVES = 1000;
const charts = new WeakMap<Machine, Chart>();

function chartOf(machine: Machine): Chart {
  const known = charts.get(machine) ?? {
    chart: createMachine({ initial: encode(machine.initial), states: configOf(machine.states) }),
    moves: new Map(),
  };
  charts.set(machine, known);
  return known;
}

function pathOf(value: StateValue): string {
  if (typeof value === "string") return decode(value);
  const [name = "", inner = ""] = Object.entries(value)[0] ?? [];
  return `${decode(name)}.${pathOf(inner)}`;
}

function valueAt(path: string): StateValue {
  const dot = path.indexOf(".");
  return dot < 0 ? encode(path) : { [encode(path.slice(0, dot))]: valueAt(path.slice(dot + 1)) };
}

function moveOf([snapshot, actions]: readonly [{ value: StateValue }, readonly { params?: unknown }[]]): MachineMove {
  return { path: pathOf(snapshot.value), entered: actions.map(({ params }) => (params as { path: string }).path) };
}

export const firstMove = (machine: Machine): MachineMove => moveOf(initialTransition(chartOf(machine).chart));

/** Undefined when the machine stays as it is. */
export function nextMove(
  machine: Machine,
  path: string,
  type: string,
  holds: Stimulus["holds"],
): MachineMove | undefined {
  const { chart, moves } = chartOf(machine);
  let situation = `${type} in ${path} `;
  for (const state of activeStates(machine.states, path)) {
    for (const { cause, when } of state.transitions) {
      if (stimulusOf(state.path, cause) === type) situation += holds(when) ? "+" : "-";
    }
  }
  const move =
    moves.get(situation) ??
    moveOf(transition(chart, chart.resolveState({ value: valueAt(path), context: {} }), { type, holds }));
  if (moves.size < MOST_KEPT_MOVES) moves.set(situation, move);
  return move.entered.length > 0 ? move : undefined;
}
