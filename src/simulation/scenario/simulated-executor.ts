import { declareSkillBehaviour, formatCondition, formatDuration, type Scenario, type Skill } from "../../model";
import type { ExecutionResult } from "../execution";
import { Dice } from "./dice";
import type { Environment } from "./environment";

/** Why a skill failed. `cause` has nothing of this run in it, so that failures can be grouped. */
export interface SkillFailure {
  cause: string;
  summary: string;
}

/** How one run of a skill will go. It is settled when the skill starts, as the gate's answer is. */
export interface Attempt {
  tookMs: number;
  failure: SkillFailure | undefined;
  /** Changes the hidden world, at the end. */
  finish(): ExecutionResult;
}

function failureOf(
  environment: Environment,
  skill: Skill,
  tookMs: number,
  isUnlucky: boolean,
): SkillFailure | undefined {
  const { name, preconditions, timeoutMs = tookMs } = skill;
  const untrue = preconditions.find((condition) => !environment.holds(condition, "truth"));
  if (untrue) {
    const belief = formatCondition(untrue);
    const summary = `the agent believed ${belief}, but ${environment.describe(untrue.key, "truth")}`;
    return { cause: `${name} ran on a wrong belief: ${belief}`, summary };
  }
  if (timeoutMs < tookMs)
    return { cause: `${name} timed out`, summary: `timed out after ${formatDuration(timeoutMs)}` };
  return isUnlucky ? { cause: `${name} failed by chance`, summary: "bad luck" } : undefined;
}

/** Runs skills against the hidden world. */
export function simulatedExecutor(
  environment: Environment,
  scenario: Scenario,
  seed: number,
  sense: (skill: Skill) => void,
): (skill: Skill) => Attempt {
  const streams = new Map<string, Dice>();
  return (skill) => {
    const dice = streams.get(skill.name) ?? new Dice(seed, `skill ${skill.name}`);
    streams.set(skill.name, dice);
    const {
      failureRate,
      durationMs = skill.durationMs,
      jitterMs,
    } = scenario.skills.get(skill.name) ?? declareSkillBehaviour();
    const needsMs = Math.max(0, Math.round(durationMs + jitterMs * (2 * dice.uniform() - 1)));
    const failure = failureOf(environment, skill, needsMs, dice.chance(failureRate));
    // A skill that is unsure of its effects sometimes reports success and has changed nothing.
    const takesEffect = dice.chance(skill.confidence);
    const finish = (): ExecutionResult => {
      if (failure) return { result: "failed", summary: failure.summary, endedAt: environment.now };
      if (takesEffect) environment.applyToTruth(skill.postconditions);
      sense(skill);
      return { result: "success", endedAt: environment.now };
    };
    return { tookMs: Math.min(needsMs, skill.timeoutMs ?? needsMs), failure, finish };
  };
}
