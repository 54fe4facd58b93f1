import type { MachineState } from "../../model";

/** Outermost first. */
export function activeStates(states: readonly MachineState[], path: string): MachineState[] {
  const state = states.find((state) => path === state.path || path.startsWith(`${state.path}.`));
  return state ? [state, ...activeStates(state.states, path)] : [];
}
