import type { Condition } from "./condition";
import type { Place } from "./diagnostic";
import { declareFact, type FactSpec, type Layer } from "./fact";

export interface MachineTransition {
  /** The full path of a state, such as `working.driving`. */
  target: string;
  when: readonly Condition[];
  cause: { kind: "signal"; name: string } | { kind: "always" } | { kind: "after"; delayMs: number };
}

export interface MachineState {
  name: string;
  /** The names from the machine's top level down, joined by dots. */
  path: string;
  /** The name of the child that is entered first; set whenever there are children. */
  initial: string | undefined;
  states: readonly MachineState[];
  transitions: readonly MachineTransition[];
}

/** A component of the world. The fact named `name` holds the path of its innermost active state. */
export interface Machine {
  name: string;
  description: string;
  layer: Layer;
  initial: string;
  states: readonly MachineState[];
  place: Place;
}

/** Parents come before their children. */
export const allStates = (states: readonly MachineState[]): MachineState[] =>
  states.flatMap((state) => [state, ...allStates(state.states)]);

/** The conditions of each transition. */
export const guardsOf = ({ states }: Machine): (readonly Condition[])[] =>
  allStates(states).flatMap(({ transitions }) => transitions.map(({ when }) => when));

export function machineFact(machine: Machine): FactSpec {
  const { name, description, layer, place } = machine;
  const values = allStates(machine.states).map((state) => state.path);
  return declareFact(name, { kind: "machine", description, layer, values, fusion: "latest", owners: [name], place });
}
