import { type Action, actionKey, type Scenario, type SkillBehaviour } from "../../model";
import type { ExecutionResult, SensedValue } from "../execution";
import { describeSkillFailure } from "../wording";
import { Dice } from "./dice";
import type { Environment } from "./environment";
import type { SkillFailure } from "./failure";

/** How one run of a skill will go. It is settled when the skill starts, as the gate's answer is. */
export interface Attempt {
  tookMs: number;
  failure: SkillFailure | undefined;
  /** Changes the hidden world, at the end. */
  finish(): ExecutionResult;
}

/** How an action goes: as its own entry says, and otherwise as its skill's. */
export function behaviourOf({ skills }: Scenario, action: Action): SkillBehaviour {
  const [own, usual] = [skills.get(actionKey(action)), skills.get(action.skill.name)];
  return {
    failureRate: own?.failureRate ?? usual?.failureRate,
    durationMs: own?.durationMs ?? usual?.durationMs,
    jitterMs: own?.jitterMs ?? usual?.jitterMs,
    retries: own?.retries ?? usual?.retries,
  };
}

function failureOf(
  environment: Environment,
  action: Action,
  tookMs: number,
  isUnlucky: boolean,
): SkillFailure | undefined {
  const { preconditions, timeoutMs = tookMs } = action.skill;
  const untrue = preconditions.find((condition) => !environment.holds(condition, "truth", action));
  if (untrue)
    return { kind: "wrong-belief", condition: untrue, facts: environment.factsRead([untrue], "truth", action) };
  if (timeoutMs < tookMs) return { kind: "timeout", timeoutMs };
  return isUnlucky ? { kind: "chance" } : undefined;
}

/** Runs actions, bound as by `bindAction`, against the hidden world. */
export function simulatedExecutor(
  environment: Environment,
  scenario: Scenario,
  seed: number,
  sense: (action: Action) => SensedValue[],
): (action: Action) => Attempt {
  const streams = new Map<string, Dice>();
  return (action) => {
    const [{ skill }, key] = [action, actionKey(action)];
    const dice = streams.get(key) ?? new Dice(seed, `skill ${key}`);
    streams.set(key, dice);
    const { failureRate = 0, durationMs = skill.durationMs, jitterMs = 0 } = behaviourOf(scenario, action);
    const needsMs = Math.max(0, Math.round(durationMs + jitterMs * (2 * dice.uniform() - 1)));
    const failure = failureOf(environment, action, needsMs, dice.chance(failureRate));
    // A skill that is unsure of its effects sometimes reports success and has changed nothing.
    const takesEffect = dice.chance(skill.confidence);
    const finish = (): ExecutionResult => {
      if (failure) return { result: "failed", summary: describeSkillFailure(failure), endedAt: environment.now };
      if (takesEffect) environment.applyToTruth(skill.postconditions, action);
      return { result: "success", readings: sense(action), endedAt: environment.now };
    };
    return { tookMs: Math.min(needsMs, skill.timeoutMs ?? needsMs), failure, finish };
  };
}
