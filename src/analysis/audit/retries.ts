import type { ToolCallEvent, ToolResultEvent } from "../../model";
import { isQuestion, printOf } from "../../world";
import type { Deed } from "./finding";

/** A call that has failed in the same way each time. `calls` holds only the first few. */
interface Streak {
  failure: string;
  calls: Deed[];
  count: number;
}

/** A second try is reasonable. */
const LEAST_FAILURES = 3;
const MOST_KEPT_CALLS = 8;
const MOST_STREAKS = 200;

const isAnswer = (call: ToolCallEvent, { exit_code = 1 }: ToolResultEvent): boolean =>
  exit_code === 1 && isQuestion(call);

/** Finds calls that an agent keeps making although they keep failing, and nothing has changed. */
export class Retries {
  readonly found: Streak[] = [];
  readonly #open = new Map<string, Streak>();

  /** Something has changed, so the next try is a new one. */
  startOver(): void {
    this.#open.clear();
  }

  add(call: ToolCallEvent, deed: () => Deed, result: ToolResultEvent, hasFailed: boolean): void {
    if (!hasFailed && this.#open.size === 0) return;
    const name = `${printOf(call)} ${call.agent}`;
    const held = this.#open.get(name);
    this.#open.delete(name);
    if (!hasFailed || call.via === "user" || isAnswer(call, result)) return;
    const failure = printOf(result);
    const streak = held?.failure === failure ? held : { failure, calls: [], count: 0 };
    if (streak.calls.length < MOST_KEPT_CALLS) streak.calls.push(deed());
    if (++streak.count === LEAST_FAILURES) this.found.push(streak);
    this.#open.set(name, streak);
    if (this.#open.size > MOST_STREAKS) this.#open.delete(this.#open.keys().next().value as string);
  }
}
