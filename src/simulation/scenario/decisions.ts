// Runs of one scenario meet the same situations again and again, so each is decided once.
import {
  failuresKey,
  formatCondition,
  guardsOf,
  matchesPattern,
  type Project,
  perProject,
  readsOfConditions,
  readsOfStep,
  type Scenario,
} from "../../model";
import { beliefOf, cloneRecord, type FactRecord, livePlan, staleAt, type World } from "../../world";
import { type Decision, Deliberation } from "../deliberation";

/** In nodes and not in time, so that a seed fixes the run on any machine. */
const SEARCH_BUDGET = 20_000;
/** What is kept for a project is about this many bytes at most. */
const MOST_BYTES = 48_000_000;
const BYTES_PER_STEP = 1000;

/** All that the project's gates, effects, costs, triggers and machines read. */
const readsOf = perProject(({ skills, triggers, machines }) => {
  const reads = [
    ...[...skills.values()].flatMap(readsOfStep),
    ...triggers.map(({ when, goal }) => readsOfConditions([...when, ...goal], undefined)),
    ...machines.map((machine) => readsOfConditions(guardsOf(machine).flat(), undefined)),
  ];
  const keys = [...new Set(reads.flatMap((each) => each.keys))];
  const tallies = [...skills.keys()].map(failuresKey);
  return {
    readsNow: reads.some(({ variables }) => variables.has("now")),
    unreadTallies: new Set(tallies.filter((tally) => !keys.some((pattern) => matchesPattern(pattern, tally)))),
  };
});

/** A fact that is known for good is told by its belief. Any other is told by its reports, oldest first. */
function describeFact(project: Project, world: World, key: string, record: FactRecord): unknown {
  const { spec } = record;
  if (
    spec.fusion !== "filter" &&
    record.reports.every((report) => staleAt(spec, report) === Number.POSITIVE_INFINITY)
  ) {
    const { status, value, confidence, distribution } = beliefOf(project, world, key);
    if (status === "known") return [value, confidence, distribution];
  }
  const { reports, anchor, posterior } = cloneRecord(record);
  const all = anchor ? [anchor, ...reports] : reports;
  const order = all.map(({ seq }) => seq).sort((a, b) => a - b);
  for (const report of all) {
    report.at -= world.clock;
    report.seq = order.indexOf(report.seq);
  }
  return { told: all.map(Object.values), isAnchored: anchor !== undefined, posterior };
}

/** All that a decision rests on. Times count from the clock, which itself matters only where something reads `now`. */
function situationOf(project: Project, world: World): string {
  const { clock } = world;
  const { readsNow, unreadTallies } = readsOf(project);
  const goals = [project.goal, ...world.goals.map(({ conditions }) => conditions)];
  const wanted = readsOfConditions(goals.flat(), undefined);
  const matters = (key: string): boolean =>
    !unreadTallies.has(key) || wanted.keys.some((pattern) => matchesPattern(pattern, key));
  const plan = livePlan(world);
  return JSON.stringify([
    (readsNow || wanted.variables.has("now")) && clock,
    goals.map((conditions) => conditions.map(formatCondition)),
    world.goals.map(({ trigger, caller }) => [trigger, caller?.lastDone]),
    [...world.facts]
      .map(([key, record]) => (matters(key) ? [key, describeFact(project, world, key, record)] : 0))
      .filter(Boolean),
    [...world.completed.keys()],
    [...world.completedActions],
    [...world.blocked.keys()],
    [...world.running].map(([key, at]) => [key, at - clock]),
    [...world.triggers].map(([name, state]) => [
      name,
      state.held,
      state.firings,
      (state.firedAt ?? Number.NaN) - clock,
    ]),
    [...world.machines].map(([name, { path, enteredAt, timedUntil }]) => [
      name,
      path,
      Object.values(enteredAt).map((at) => at - clock),
      timedUntil - clock,
    ]),
    world.critique,
    world.imported.edges,
    plan && [plan.event.steps.slice(plan.stepsDone), plan.event.objective, plan.event.optimal],
    plan && [plan.isStepRunning, plan.since - clock],
  ]);
}

function deliberate(project: Project, world: World, { policy }: Scenario): Decision {
  // The selector looks again sooner than a plan would, for as long as the agent's patience lasts.
  const extent = { wantsRepair: false, mayHopeAgain: false };
  const deliberation = new Deliberation(project, world, policy === "planner" ? "cost" : "greedy", extent);
  deliberation.advance(SEARCH_BUDGET);
  return deliberation.decision();
}

const sizeOf = (situation: string, { plan }: Decision): number =>
  situation.length + BYTES_PER_STEP * (1 + (plan?.steps.length ?? 0));

class Decisions {
  /** The one that was last used comes last. */
  readonly #bySituation = new Map<string, Decision>();
  #bytes = 0;

  /** `project` has the scenario's lifetimes. */
  decide(project: Project, world: World, scenario: Scenario): Decision {
    const situation = `${scenario.policy}${JSON.stringify(scenario.lifetimes)}${situationOf(project, world)}`;
    const decision = this.#bySituation.get(situation) ?? deliberate(project, world, scenario);
    if (!this.#bySituation.delete(situation)) this.#bytes += sizeOf(situation, decision);
    this.#bySituation.set(situation, decision);
    while (this.#bytes > MOST_BYTES) {
      const [oldest, forgotten] = this.#bySituation.entries().next().value as [string, Decision];
      this.#bySituation.delete(oldest);
      this.#bytes -= sizeOf(oldest, forgotten);
    }
    return decision;
  }
}

/** What a scenario's agent decides. It is the same whether or not an earlier run has met the situation. */
export const decisionsOf = perProject(() => new Decisions());
