import { type Condition, type Effect, type Parsed, parseCondition, parseDuration, parseEffect } from "../model";

/** Readers validate the text in events, so text that fails here is a bug. */
function trusted<T>(result: Parsed<T>): T {
  if (!result.ok) throw new Error(`An event reached the reducer without being validated: ${result.problem}`);
  return result.value;
}

export const loggedCondition = (text: string): Condition => trusted(parseCondition(text));
export const loggedEffect = (text: string): Effect => trusted(parseEffect(text));
export const loggedDuration = (text: string): number => trusted(parseDuration(text));
