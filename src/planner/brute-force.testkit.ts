import { actionKey, actionsOf, keyOfAction, namedAction, readsOfEffects } from "../model";
import { actionCost, allHold, beliefOf, check, pendingDelays, reduce } from "../world";

/** Every duration and delay in a generated world is a multiple of this. */
export const TICK_MS = 1000;

/**
 * The least cost by uniform-cost search over the real gate and reducer, with no code of the planner's. It may wait a
 * tick at any point. `keys` tell worlds apart, and `findings` are what a look may find. It gives `deepest` or more if it
 * gave up, undefined if there is no plan, and NaN if machines went round without end, which the reducer cuts.
 */
export function bruteForce(project, start, goal, { keys, findings, objective = "cost", deepest = Infinity }) {
  const actions = [...project.skills.values()].flatMap((skill) => [...actionsOf(skill)]);
  const runOnce = actions.filter(({ skill }) => !skill.idempotent);
  const ageing = keys.filter((key) => project.facts.get(key)?.validForMs);
  const known = (world, key, at) => {
    const { status, value } = beliefOf(project, world, key, at);
    return status === "known" ? value : null;
  };
  const delaysOf = (world) => [
    ...project.machines.flatMap((machine) =>
      pendingDelays(machine, world.machines.get(machine.name)).map((due) => [due.path, due.dueAt - world.clock]),
    ),
    ...ageing.map((key) => beliefOf(project, world, key).expiresAt - world.clock).filter(Number.isFinite),
  ];
  const isUsedUp = (world, action) =>
    action.args ? world.completedActions.has(actionKey(action)) : world.completed.has(action.skill.name);
  let hasCycled = false;
  const after = (world, event) =>
    reduce(project, world, [event], { note: ({ kind }) => (hasCycled ||= kind === "cycle") });
  const least = new Map();
  const open = [];
  const add = (world, cost) => {
    const usedUp = runOnce.map((action) => isUsedUp(world, action));
    const identity = [keys.map((key) => known(world, key)), usedUp, world.critique.forced, delaysOf(world)].join("|");
    if (least.get(identity) <= cost) return;
    least.set(identity, cost);
    open.splice(open.findLastIndex((other) => other.cost >= cost) + 1, 0, { world, cost, identity });
  };
  add(start, 0);
  while (open.length > 0) {
    const { world, cost, identity } = open.pop();
    if (hasCycled) return Number.NaN;
    if (least.get(identity) < cost) continue;
    if (cost >= deepest || allHold(project, world, goal)) return cost;
    const { skipped, forced } = world.critique;
    const ready = actions.filter((each) => !skipped.includes(actionKey(each)) && check(project, world, each).allowed);
    const first = world === start ? ready.filter((each) => actionKey(each) === forced) : [];
    if (first.length === 0 && delaysOf(world).length > 0)
      add(after(world, { at: world.clock + TICK_MS, type: "tick" }), cost);
    for (const action of first.length > 0 ? first : ready) {
      const { observes, postconditions, durationMs, lets } = action.skill;
      const at = world.clock + durationMs;
      const printed = postconditions.flatMap(({ key, to }) => (to?.source.includes("output") ? key : []));
      const looks = [...observes, ...printed]
        .map((key) => keyOfAction(key, action))
        .filter((key) => keys.includes(key));
      const touched = [...postconditions.map(({ key }) => key), ...readsOfEffects(postconditions, lets).keys];
      const look = (worlds, key) =>
        worlds.flatMap((before) => [
          before,
          ...(known(before, key, at) === null ? findings[key] : []).map((value) =>
            after(before, { at, type: "observe", key, value }),
          ),
        ]);
      // A reading is logged before the result, unless the effects would wipe it or work from it.
      const seen = looks.filter((key) => !touched.includes(key)).reduce(look, [world]);
      const ended = seen.map((each) => after(each, { at, type: "skill", ...namedAction(action), result: "success" }));
      const worlds = looks.filter((key) => touched.includes(key)).reduce(look, ended);
      for (const next of worlds) add(next, cost + (objective === "cost" ? actionCost(project, world, action) : 1));
    }
  }
  return undefined;
}
