// The agent loop over real functions: choose, gate, execute, write back.
import {
  type Action,
  type Args,
  actionKey,
  formatAction,
  formatDuration,
  type Instant,
  type Project,
  type WorldEvent,
} from "../model";
import { bindAction } from "../planner";
import { type Decision, Deliberation } from "../simulation/deliberation";
import { newPlanEvent } from "../simulation/new-plan";
import { beliefOf, type World } from "../world";
import type { Clock, LoopOptions, LoopResult, Session, SkillFunction } from "./api";
import { messageOf, saysItFailed } from "./attempt";
import type { Moment } from "./journal";
import { whyNoPlan } from "./next";

/** What the loop needs of a session. */
interface Host extends Pick<Session, "run"> {
  clock: Required<Clock>;
  closing: AbortSignal;
  read<T>(answer: (moment: Moment) => T | Promise<T>): Promise<T>;
  write(make: (moment: Moment) => readonly WorldEvent[]): Promise<unknown>;
  sleepUntil(at: Instant, signal: AbortSignal): Promise<boolean>;
}

const MOST_NODES = 50_000;
const MOST_STEPS = 100;

interface Choice {
  decision: Decision;
  action: Action | undefined;
  at: Instant;
}

/** Decides, and logs the plan that it acts on. */
async function choose(host: Host, functions: object): Promise<Choice> {
  let choice: Choice | undefined;
  await host.write(({ project, world }) => {
    const deliberation = new Deliberation(project, world, "cost", { wantsRepair: false });
    deliberation.advance(MOST_NODES);
    const decision = deliberation.decision();
    // Real actions have real effects, so none is tried for its own sake where no plan can exist.
    const isAimless = decision.basis === "selector" && (!decision.plan || decision.plan.status === "unreachable");
    const skill = isAimless ? undefined : project.skills.get(decision.skill ?? "");
    const needed = new Set([...(skill ? [skill.name] : []), ...(decision.plan?.steps.map((step) => step.skill) ?? [])]);
    const missing = [...needed].filter((name) => !Object.hasOwn(functions, name));
    if (missing.length > 0) throw new TypeError(`The plan needs a function for ${missing.join(", ")}.`);
    choice = { decision, action: skill && bindAction(skill, decision.args), at: world.clock };
    return [newPlanEvent(project, world, decision) ?? []].flat();
  });
  return choice as Choice;
}

/** Calls the function, and gives up on it at the skill's timeout. */
async function perform(
  host: Host,
  { skill, args = {} }: Action,
  work: SkillFunction,
  stop: AbortSignal,
): Promise<unknown> {
  const { clock } = host;
  const { name, timeoutMs } = skill;
  if (timeoutMs === undefined) return work(args as Args, { signal: stop });
  const timeout = new AbortController();
  const timedOut = new Promise((_, reject) =>
    timeout.signal.addEventListener("abort", () => reject(timeout.signal.reason)),
  );
  const cancel = clock.schedule(clock.now() + timeoutMs, () =>
    timeout.abort(new Error(`${name} took longer than its timeout of ${formatDuration(timeoutMs)}.`)),
  );
  try {
    return await Promise.race([timedOut, work(args as Args, { signal: AbortSignal.any([stop, timeout.signal]) })]);
  } finally {
    cancel();
  }
}

function standingOf(project: Project, world: World, { skill }: Action): string {
  const keys = [...skill.observes, ...skill.postconditions.map(({ key }) => key)];
  const beliefs = keys.map((key) => beliefOf(project, world, key));
  return JSON.stringify(beliefs.map(({ status, value, confidence }) => [status, value, confidence.toFixed(2)]));
}

export async function runToGoal(
  host: Host,
  functions: Readonly<Record<string, SkillFunction>>,
  { maxSteps = MOST_STEPS, stopOnFailure = false, signal }: LoopOptions,
): Promise<LoopResult> {
  const stop = AbortSignal.any([host.closing, ...(signal ? [signal] : [])]);
  const steps: LoopResult["steps"] = [];
  const ended = (ending: LoopResult["ending"], reason: string): LoopResult => ({ ending, reason, steps });
  /** The last action, if it succeeded and changed nothing. */
  let futile: string | undefined;
  let refusal: string | undefined;
  for (let count = 0; !stop.aborted; ) {
    const { decision, action, at } = await choose(host, functions);
    if (decision.basis === "goal-reached") return { ending: "goal_reached", steps };
    if (!action && !decision.waitMs) return ended("no_candidates", whyNoPlan(decision.plan));
    if (count >= maxSteps) return ended("max_iterations", `The goal was not reached in ${maxSteps} steps.`);
    if (decision.waitMs || !action) {
      // News that cuts a wait short is no step.
      if (await host.sleepUntil(at + (decision.waitMs ?? 0), stop)) count++;
      futile = undefined;
      continue;
    }
    if (actionKey(action) === futile)
      return ended("no_candidates", `${formatAction(action)} ran, and changed nothing.`);
    if (stop.aborted) break;
    count++;
    const named = { skill: action.skill.name, ...(decision.args && { args: decision.args }) };
    const standing = (): Promise<string> => host.read(({ project, world }) => standingOf(project, world, action));
    const before = await standing();
    try {
      const ran = await host.run(named, () => perform(host, action, functions[named.skill] as SkillFunction, stop));
      // A fact may lapse between the choice and the gate. The same refusal twice will not pass by itself.
      if (!ran.allowed && refusal === ran.reasons.join(" ")) return ended("no_candidates", refusal);
      refusal = ran.allowed ? undefined : ran.reasons.join(" ");
      if (!ran.allowed) continue;
      if (saysItFailed(ran.output)) throw new Error("It returned an error.", { cause: ran.output });
      steps.push({ ...named, result: "success" });
    } catch (error) {
      steps.push({ ...named, result: "failed", error });
      if (stopOnFailure && !stop.aborted)
        return ended("execution_failure", `${formatAction(action)} failed: ${messageOf(error)}`);
    }
    if (!stop.aborted) futile = before === (await standing()) ? actionKey(action) : undefined;
  }
  return ended("user_aborted", "The loop was stopped.");
}
