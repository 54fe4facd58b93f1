import { type Instant, keysOf, type Machine, matchesPattern, type Trigger } from "../../model";
import { note, type Reduction } from "../reduction";
import { nextClockChange } from "./clock-watch";
import { elapseDelays, pendingDelays, postponeDelays, stepMachine } from "./machines";
import { checkPlan, watchedNeeds } from "./plan-watch";
import { checkTrigger, popReachedGoals } from "./triggers";
import { CLOCK, nextLookAt } from "./watchers";

/** Bounds the work of one gap in the log: a 1 ms loop would otherwise run for as long as a year's gap is long. */
const MOST_DELAYS_IN_A_GAP = 10_000;
/** The same for a rule on `now` that keeps changing. For the rest of such a gap it is not looked at. */
const MOST_CLOCK_STOPS_IN_A_GAP = 1000;
/** Bounds one instant: machines can count through many combinations before they repeat one. */
const MOST_ROUNDS_AT_ONCE = 1000;

function noteCycle(reduction: Reduction, looping: Iterable<Machine>, mostDelays?: number): void {
  note(reduction, { kind: "cycle", machines: [...looping].map(({ name }) => name), mostDelays });
}

function expectLooks({ world }: Reduction, keys: Iterable<string>): void {
  for (const key of keys) {
    const members = key.includes("*") ? [...world.facts.keys()].filter((held) => matchesPattern(key, held)) : [key];
    for (const member of members) {
      const record = world.facts.get(member);
      if (record) world.quietUntil = Math.min(world.quietUntil, nextLookAt(record, world.clock));
    }
  }
}

function expectDelays({ world }: Reduction, machine: Machine): void {
  const run = world.machines.get(machine.name);
  const dueAt = run && pendingDelays(machine, run)[0]?.dueAt;
  if (dueAt !== undefined) world.quietUntil = Math.min(world.quietUntil, dueAt);
}

/** Moves machines until none can. Triggers look afterwards, so they see only states that a machine rests in. */
function settleWatchers(reduction: Reduction, stirred: readonly Machine[]): void {
  const { project, world, touched } = reduction;
  const awake = new Set(stirred);
  // Made at the first move, since most events move no machine.
  let loop: { moved: Set<Machine>; seen: Set<string> } | undefined;
  const triggers = new Set<Trigger>();
  for (let isCut = false; ; ) {
    for (const key of touched) {
      const watchers = reduction.watched.byKey.get(key);
      for (const trigger of watchers?.triggers ?? []) triggers.add(trigger);
      for (const machine of watchers?.machines ?? []) awake.add(machine);
    }
    touched.clear();
    if (isCut) break;
    const movers = project.machines.filter((machine) => awake.has(machine) && stepMachine(reduction, machine));
    if (movers.length === 0) break;
    loop ??= { moved: new Set(), seen: new Set() };
    const { moved, seen } = loop;
    for (const machine of movers) moved.add(machine);
    const configuration = [...world.machines.values()].map(({ path }) => path).join("\n");
    isCut = seen.has(configuration) || seen.size >= MOST_ROUNDS_AT_ONCE;
    if (isCut) noteCycle(reduction, moved);
    seen.add(configuration);
  }
  for (const machine of awake) expectDelays(reduction, machine);
  const inFileOrder = triggers.size > 1 ? project.triggers.filter((trigger) => triggers.has(trigger)) : triggers;
  for (const trigger of inFileOrder) checkTrigger(reduction, trigger);
}

/** Lets machines, triggers, pushed goals and the plan react to what has changed. */
export function react(reduction: Reduction, stirred?: readonly Machine[], foreseesClock = true): void {
  const { project, world, touched } = reduction;
  const mayMoveDeadline = foreseesClock && reduction.watched.watchesClock && (stirred || touched.size > 0);
  if (reduction.watched.watchesClock) touched.add(CLOCK);
  if (stirred || touched.size > 0) settleWatchers(reduction, stirred ?? []);
  if (mayMoveDeadline) world.quietUntil = Math.min(world.quietUntil, nextClockChange(project, world));
  if (world.goals.length > 0) popReachedGoals(reduction);
  if (world.plan === undefined) return;
  checkPlan(reduction);
  expectLooks(reduction, keysOf(watchedNeeds(world)));
}

/** Looks at everything that is watched, and works out when to look next. */
export function reactToAll(reduction: Reduction, stirred: readonly Machine[], foreseesClock = true): void {
  const { project, world, watched, touched } = reduction;
  world.quietUntil = Number.POSITIVE_INFINITY;
  for (const key of watched.byKey.keys()) touched.add(key);
  react(reduction, stirred, foreseesClock);
  expectLooks(reduction, watched.byKey.keys());
  for (const machine of project.machines) expectDelays(reduction, machine);
}

/** Moves the clock forward, stopping at every expiry and delay on the way. An earlier time changes nothing. */
export function passTime(reduction: Reduction, until: Instant): void {
  const { project, world } = reduction;
  let delaysTaken = 0;
  let stops = 0;
  while (world.quietUntil <= until) {
    world.clock = Math.max(world.clock, world.quietUntil);
    const movers = project.machines.filter((machine) => elapseDelays(reduction, machine));
    delaysTaken += movers.length;
    if (delaysTaken > MOST_DELAYS_IN_A_GAP && movers.length > 0) {
      noteCycle(reduction, movers, MOST_DELAYS_IN_A_GAP);
      for (const machine of movers) postponeDelays(reduction, machine, until);
    }
    const foreseesClock = !reduction.watched.watchesClock || ++stops <= MOST_CLOCK_STOPS_IN_A_GAP;
    reactToAll(reduction, movers, foreseesClock);
    if (!foreseesClock) world.quietUntil = Math.min(world.quietUntil, until + 1);
  }
  world.clock = Math.max(world.clock, until);
}
