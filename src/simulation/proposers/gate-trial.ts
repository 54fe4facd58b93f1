import { createActor, waitFor } from "xstate";
import { type CountTokens, parseProposal, proposedAction } from "../../context";
import { costOf, formatAction, type Project, type WorldEvent } from "../../model";
import { actionCost, check, isUnmet, type Reason, reduce, type World } from "../../world";
import type { CycleHost } from "../model-cycle";
import { cycleEngine } from "../model-cycle-engine";
import { type ModelStop, modelRun } from "../model-cycle-run";
import { forgetfulModel } from "./forgetful";

export interface GateTrial {
  world: World;
  /** The events that a cycle under way refers to, by their numbers. */
  earlier: ReadonlyMap<number, WorldEvent | undefined>;
  seed: number;
  mostCycles: number;
}

interface TrialCall {
  cycle: number;
  /** Undefined for an answer with no call. */
  skill: string | undefined;
  hasRun: boolean;
  /** Why it was refused, or would have been: the gate's reasons, or the logged words for an answer that is no call. */
  objection: readonly Reason[] | string | undefined;
  brokePrecondition: boolean;
  /** It ran again, though it may run only once. */
  isRepeat: boolean;
  cost: number;
}

export interface TrialRun {
  events: WorldEvent[];
  calls: TrialCall[];
  refusedUpdates: number;
  ending: ModelStop["reason"];
}

/** What came of a model's call. `first` is the execute phase's first event after any wait, and `world` the one before it. */
function judgeCall(project: Project, world: World, answer: WorldEvent | undefined, first: WorldEvent): TrialCall {
  const proposal = parseProposal(answer?.type === "answer" ? answer.text : "");
  const calls = proposal.ok ? proposal.value.calls : [];
  const [call, second] = calls;
  const proposed = call && !second ? proposedAction(project, call) : undefined;
  const action = proposed?.ok ? proposed.value : undefined;
  const reasons = action ? check(project, world, action).reasons : [];
  const hasRun = first.type === "start";
  return {
    cycle: world.cycle.count,
    skill: action ? formatAction(action) : call?.name,
    hasRun,
    objection: reasons.length > 0 ? reasons : first.type === "refusal" ? first.text : undefined,
    brokePrecondition: hasRun && reasons.some(isUnmet),
    isRepeat: hasRun && reasons.some(({ kind }) => kind === "completed"),
    cost: hasRun && action ? (actionCost(project, world, action) ?? costOf(action.skill)) : 0,
  };
}

/** Runs the simulated model from a world, in memory. `pace` is awaited between phases, and gives up by rejecting. */
export async function tryGate(
  project: Project,
  trial: GateTrial & { isGated: boolean },
  countTokens: CountTokens,
  pace?: () => Promise<void>,
): Promise<TrialRun> {
  const run: Omit<TrialRun, "ending"> = { events: [], calls: [], refusedUpdates: 0 };
  let { world } = trial;
  const eventAt = (seq = 0): WorldEvent | undefined =>
    run.events[seq - trial.world.position - 1] ?? trial.earlier.get(seq);
  const host: CycleHost = {
    situation: () => ({ project, world }),
    eventAt: async (seq) => eventAt(seq),
    async append(make) {
      const events = await make(world);
      const { next, answerSeq } = world.cycle;
      const waits = events.filter(({ type }) => type === "tick");
      const first = events[waits.length];
      if (next === "execute" && first)
        run.calls.push(judgeCall(project, reduce(project, world, waits), eventAt(answerSeq), first));
      else run.refusedUpdates += events.filter(({ type }) => type === "refusal").length;
      run.events.push(...events);
      world = reduce(project, world, events);
    },
    engine: cycleEngine(project, countTokens, trial.isGated),
    proposer: forgetfulModel(trial.seed),
  };
  const actor = createActor(modelRun).start();
  actor.send({ type: "go", stride: "run", host, mostCycles: trial.mostCycles, pace });
  const stop = (await waitFor(actor, (snapshot) => snapshot.matches("idle"))).context.stop as ModelStop;
  if (stop.reason === "failed") throw stop.error;
  return { ...run, ending: stop.reason };
}
