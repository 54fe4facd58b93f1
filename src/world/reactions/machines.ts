import type { Instant, Machine, MachineTransition } from "../../model";
import { writeCertain } from "../belief/write";
import { allHold } from "../conditions";
import { statecharts } from "../on-demand";
import { note, type Reduction } from "../reduction";
import type { MachineRun } from "../world";
import { activeStates } from "./active-states";
import type { MachineMove } from "./statechart";

interface Delay {
  path: string;
  delayMs: number;
  dueAt: Instant;
}

function enter(reduction: Reduction, machine: Machine, { path, entered }: MachineMove): void {
  const { world } = reduction;
  const before = world.machines.get(machine.name);
  const enteredAt = activeStates(machine.states, path).map((state) => [
    state.path,
    entered.includes(state.path) ? world.clock : (before?.enteredAt[state.path] ?? world.clock),
  ]);
  const timedUntil = before?.timedUntil ?? world.clock;
  world.machines.set(machine.name, { path, enteredAt: Object.fromEntries(enteredAt), timedUntil });
  writeCertain(reduction, machine.name, path, machine.name);
}

export function startMachine(reduction: Reduction, machine: Machine): void {
  enter(reduction, machine, statecharts.get().firstMove(machine));
}

function send(reduction: Reduction, machine: Machine, path: string, cause: MachineTransition["cause"]): boolean {
  const { project, world } = reduction;
  const from = world.machines.get(machine.name)?.path ?? "";
  const { nextMove, stimulusOf } = statecharts.get();
  const move = nextMove(machine, from, stimulusOf(path, cause), (when) => allHold(project, world, when));
  if (!move) return false;
  enter(reduction, machine, move);
  note(reduction, { kind: "transition", machine: machine.name, from, to: move.path, cause });
  return true;
}

export const signalMachine = (reduction: Reduction, machine: Machine, name: string): boolean =>
  send(reduction, machine, "", { kind: "signal", name });

/** Takes one transition that needs no signal and no waiting, if one is enabled. */
export function stepMachine(reduction: Reduction, machine: Machine): boolean {
  const { project, world } = reduction;
  const states = activeStates(machine.states, world.machines.get(machine.name)?.path ?? "").reverse();
  // XState is asked only when something is enabled: most events move no machine.
  return states.some(({ path, transitions }) =>
    transitions.some(({ cause, when }) => {
      const isImmediate = cause.kind === "always" || (cause.kind === "after" && cause.delayMs === 0);
      if (!isImmediate || !allHold(project, world, when)) return false;
      return send(reduction, machine, path, cause);
    }),
  );
}

/** The delays that are still running, soonest first, and innermost first among equals. */
export function pendingDelays(machine: Machine, run: MachineRun): Delay[] {
  const delays: Delay[] = [];
  for (const { path, transitions } of activeStates(machine.states, run.path)) {
    for (const { cause } of transitions) {
      if (cause.kind !== "after") continue;
      delays.push({ path, delayMs: cause.delayMs, dueAt: (run.enteredAt[path] ?? 0) + cause.delayMs });
    }
  }
  return delays
    .filter(({ dueAt }) => dueAt > run.timedUntil)
    .sort((a, b) => a.dueAt - b.dueAt || b.path.length - a.path.length);
}

/** Handles the delays that are due now. A delay whose conditions fail is spent. Returns whether the machine moved. */
export function elapseDelays(reduction: Reduction, machine: Machine): boolean {
  const { world } = reduction;
  const run = world.machines.get(machine.name);
  if (!run) return false;
  world.machines.set(machine.name, { ...run, timedUntil: world.clock });
  const due = pendingDelays(machine, run).filter(({ dueAt }) => dueAt <= world.clock);
  const moves = due.map(({ path, delayMs }) => {
    if (world.machines.get(machine.name)?.enteredAt[path] !== run.enteredAt[path]) return false;
    return send(reduction, machine, path, { kind: "after", delayMs });
  });
  return moves.includes(true);
}

/** Starts a machine's delays again from a later time. */
export function postponeDelays({ world }: Reduction, machine: Machine, until: Instant): void {
  const run = world.machines.get(machine.name);
  if (!run) return;
  const enteredAt = Object.fromEntries(Object.keys(run.enteredAt).map((path) => [path, until]));
  world.machines.set(machine.name, { ...run, enteredAt });
}
