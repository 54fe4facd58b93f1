// State machines in the planner's terms: which of them matter, and their transitions as skills.
import {
  allStates,
  type Condition,
  declareSkill,
  guardsOf,
  keysOf,
  type Machine,
  type MachineState,
  type MachineTransition,
  matchesPattern,
  type Project,
  perProject,
  readsOfStep,
  requirementsOf,
  type Skill,
} from "../model";

/** One move of a machine, as a skill that only the planner has. Its first precondition is the state that it leaves. */
interface Transition {
  skill: Skill;
  delayMs: number;
  /** That the machine is in the state that it leads to. */
  until: Condition;
}

/** The name of a machine's transitions, which alone write its fact. */
export const moverOf = (machine: string): string => `the machine ${machine}`;

const isWithin = (path: string, outer: string): boolean => path === outer || path.startsWith(`${outer}.`);
const delayOf = ({ cause }: MachineTransition): number => (cause.kind === "after" ? cause.delayMs : 0);

/** The keys and patterns that any machine reads. */
export const guardKeysOf = perProject(({ machines }): readonly string[] =>
  keysOf(machines.flatMap((machine) => guardsOf(machine).flat())),
);

/** Whether a key or a pattern may name a `running:` flag, which is true only within a step. */
export const mayBeRunningKey = (key: string): boolean => key.startsWith("running:") || key.startsWith("*");

/** The machines that these keys and patterns name, and those that their guards read. */
export function machinesBehind({ machines }: Project, keys: Iterable<string>): Machine[] {
  if (machines.length === 0) return [];
  const found = new Set<Machine>();
  const wanted = new Set(keys);
  for (const key of wanted) {
    for (const machine of machines) {
      if (found.has(machine) || !matchesPattern(key, machine.name)) continue;
      found.add(machine);
      for (const read of keysOf(guardsOf(machine).flat())) wanted.add(read);
    }
  }
  return [...found];
}

/** The machines that any skill depends on. */
export const machinesBehindSkills = perProject((project): Machine[] =>
  project.machines.length === 0
    ? []
    : machinesBehind(
        project,
        [...project.skills.values()].flatMap(readsOfStep).flatMap(({ keys }) => keys),
      ),
);

/** Those that need no signal, less any that an earlier one without conditions always comes before. */
function possibleTransitionsOf({ path, transitions }: MachineState): MachineTransition[] {
  const unprompted = transitions.filter(({ cause }) => cause.kind !== "signal");
  const sure = unprompted.filter(({ when, target }) => when.length === 0 && !isWithin(target, path));
  const latest = Math.min(...sure.map(delayOf));
  return unprompted.filter((transition) => delayOf(transition) <= latest);
}

/** Every move that steps or time can bring about, from each innermost state. No skill sends a signal. */
export function transitionsOf({ name: key, states }: Machine): Transition[] {
  const all = allStates(states);
  const byPath = new Map(all.map((state) => [state.path, state]));
  const restingIn = (path: string): string => {
    const initial = byPath.get(path)?.initial;
    return initial === undefined ? path : restingIn(`${path}.${initial}`);
  };
  const innermost = all.filter(({ initial }) => initial === undefined);
  return all.flatMap((state) =>
    possibleTransitionsOf(state).flatMap((transition) => {
      const value = restingIn(transition.target);
      return innermost
        .filter(({ path }) => isWithin(path, state.path))
        .map(({ path }): Transition => {
          const skill = declareSkill(moverOf(key), {
            preconditions: [{ key, op: "==", value: path }, ...requirementsOf(transition.when)],
            postconditions: [{ key, op: "set", value }],
            idempotent: true,
          });
          return { skill, delayMs: delayOf(transition), until: { key, op: "==", value } };
        });
    }),
  );
}
