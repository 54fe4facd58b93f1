import { escapeForKey, placeholdersOf, type ToolCallEvent, type ToolResultEvent, type WorldEvent } from "../../model";
import { excerptOf } from "../../world";
import { textOf } from "../../world/actions/scope";
import { quoteCall } from "../audit/wording";
import {
  type CallCounts,
  type CallSite,
  type CaseCounts,
  depthOf,
  type ExceptionCause,
  type PairCounts,
  type RuleException,
  type ToolCounts,
} from "./call-counts";

export const LEARNING_LIMITS = {
  tools: 300,
  argumentsOfTool: 40,
  /** Of one argument in one episode. */
  values: 50_000,
  exceptions: 100,
  examples: 3,
};
const MOST_COUNTED_VALUES = 64;
const LONGEST_LEAD = 200;
/** As in the reducer. */
const MOST_OPEN_CALLS = 256;

/** What one tool has done in a case. */
interface Part {
  calls: number;
  successes: number;
  unanswered: number;
}

/** The parts of a case, by tool. */
type Case = Map<string, Part>;

interface OpenCall {
  tool: string;
  parts: Part[];
}

function bump(counts: number[], index: number): void {
  counts[index] = (counts[index] ?? 0) + 1;
}

function add<Key>(counts: Map<Key, number>, key: Key, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

function entryOf<Key, Entry>(map: Map<Key, Entry>, key: Key, make: () => Entry): Entry {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Entry;
}

function callsIn(parts: Case): number {
  let calls = 0;
  for (const part of parts.values()) calls += part.calls;
  return calls;
}

/** Only these can stand in a placeholder. */
const isNameable = (name: string): boolean => placeholdersOf(`{${name}}`)[0] === name;

/**
 * Counts which calls follow which, over any number of episodes, and keeps no events. It sees calls as the audit does: a
 * call counts as done once its result has come and is neither a failure nor a refusal, and values are equal if they
 * give the same key.
 */
export class CallCounter<Episode> {
  readonly counts: CallCounts<Episode> = {
    episodes: 0,
    episodesWithoutCalls: 0,
    calls: 0,
    callsByDepth: [],
    tools: new Map(),
    textlessCalls: 0,
    uncountedCalls: 0,
    droppedArguments: new Set(),
  };
  #episode: Episode | undefined;
  #seq = 0;
  #callsSoFar = 0;
  #whole: Case = new Map();
  /** By argument, then by value. */
  readonly #cases = new Map<string, Map<string, Case>>();
  readonly #open = new Map<string, OpenCall>();

  /** Takes the next events of an episode. `endEpisode` must come before those of another. */
  read(episode: Episode, events: readonly WorldEvent[]): void {
    this.#episode = episode;
    for (const event of events) {
      this.#seq++;
      if (event.type === "tool_call") this.#call(event);
      else if (event.type === "tool_result") this.#result(event);
    }
  }

  endEpisode(): void {
    if (this.#callsSoFar > 0) this.counts.episodes++;
    else if (this.#seq > 0) this.counts.episodesWithoutCalls++;
    this.#closeCase(null, this.#whole);
    for (const [argument, cases] of this.#cases) for (const parts of cases.values()) this.#closeCase(argument, parts);
    [this.#seq, this.#callsSoFar, this.#whole] = [0, 0, new Map()];
    this.#cases.clear();
    this.#open.clear();
  }

  #closeCase(argument: string | null, parts: Case): void {
    const calls = callsIn(parts);
    for (const tool of parts.keys()) {
      const counts = this.counts.tools.get(tool)?.byArgument.get(argument) as CaseCounts<Episode>;
      counts.allCalls += calls;
      for (const [other, { successes }] of parts) add(counts.successes, other, successes);
    }
  }

  #toolFor(name: string): ToolCounts<Episode> | undefined {
    const { tools } = this.counts;
    if (!tools.has(name) && tools.size >= LEARNING_LIMITS.tools) return undefined;
    return entryOf(tools, name, () => ({
      calls: 0,
      failed: 0,
      callsByDepth: [],
      firstsByDepth: [],
      followersByDepth: [],
      firstCalls: [],
      byArgument: new Map(),
    }));
  }

  /** The cases that a call belongs to, with its value in each. */
  #casesOf({ args }: ToolCallEvent, { byArgument }: ToolCounts<Episode>): Map<string | null, [string, Case]> {
    const found = new Map<string | null, [string, Case]>([[null, ["", this.#whole]]]);
    let known = byArgument.size;
    for (const [name, given] of Object.entries(args)) {
      if (given === null || given === undefined || !isNameable(name)) continue;
      if (!byArgument.has(name) && known++ > LEARNING_LIMITS.argumentsOfTool) continue;
      const cases = entryOf(this.#cases, name, () => new Map<string, Case>());
      if (cases.size >= LEARNING_LIMITS.values) this.counts.droppedArguments.add(name);
      if (this.counts.droppedArguments.has(name)) continue;
      const value = excerptOf(escapeForKey(textOf(given)), Number.POSITIVE_INFINITY);
      found.set(name, [value, entryOf(cases, value, (): Case => new Map())]);
    }
    return found;
  }

  #call(event: ToolCallEvent): void {
    const tool = event.call_digest?.textless ? undefined : this.#toolFor(event.tool);
    if (!tool) {
      this.counts[event.call_digest?.textless ? "textlessCalls" : "uncountedCalls"]++;
      return;
    }
    const depth = depthOf(this.#callsSoFar++);
    this.#countDepth(event.tool, tool, depth);
    let made: CallSite<Episode> | undefined;
    const site = (): CallSite<Episode> => {
      made ??= { episode: this.#episode as Episode, seq: this.#seq, raw: event.raw, quote: quoteCall(event) };
      return made;
    };
    // Many pairs of tools share each.
    const exceptions: Partial<Record<ExceptionCause, RuleException<Episode>>> = {};
    const exception = (cause: ExceptionCause): RuleException<Episode> => {
      exceptions[cause] ??= { ...site(), cause };
      return exceptions[cause];
    };
    const cases = this.#casesOf(event, tool);
    for (const [argument, [value, parts]] of cases) this.#join(event.tool, tool, argument, value, parts);
    for (const [argument, { pairs }] of tool.byArgument) {
      const parts = cases.get(argument)?.[1];
      for (const [before, pair] of pairs) {
        if (!parts?.get(before)?.successes) {
          if (pair.exceptions.length < LEARNING_LIMITS.exceptions)
            pair.exceptions.push(exception(this.#causeOf(before, parts)));
          continue;
        }
        pair.held++;
        if (argument === null) bump(pair.heldByDepth, depth);
        if (parts.has(event.tool)) continue;
        pair.heldCases++;
        if (pair.examples.length < LEARNING_LIMITS.examples) pair.examples.push(site());
      }
    }
    if (tool.firstCalls.length < LEARNING_LIMITS.exceptions) tool.firstCalls.push(exception("not-called"));
    this.#awaitResult(event, [...cases.values()]);
  }

  #countDepth(name: string, tool: ToolCounts<Episode>, depth: number): void {
    this.counts.calls++;
    tool.calls++;
    bump(this.counts.callsByDepth, depth);
    bump(tool.callsByDepth, depth);
    if (!this.#whole.has(name)) bump(tool.firstsByDepth, depth);
    for (const [before, { successes }] of this.#whole) {
      if (successes > 0) bump((this.counts.tools.get(before) as ToolCounts<Episode>).followersByDepth, depth);
    }
  }

  /** Counts a call into one of its cases, and starts to watch each tool that has come before it. */
  #join(name: string, tool: ToolCounts<Episode>, argument: string | null, value: string, parts: Case): void {
    const counts = entryOf(tool.byArgument, argument, () => ({
      cases: 0,
      ownCalls: 0,
      allCalls: 0,
      successes: new Map(),
      byLead: new Map(),
      byValue: new Map(),
      pairs: new Map(),
    }));
    counts.ownCalls++;
    if (!parts.has(name)) {
      counts.cases++;
      // Asking one tool again and again, as in polling, is one step.
      add(counts.byLead, parts.size === 1 ? 1 : Math.min(callsIn(parts), LONGEST_LEAD));
      if (counts.byValue.has(value) || counts.byValue.size < MOST_COUNTED_VALUES) add(counts.byValue, value);
    }
    for (const before of this.#whole.keys()) {
      if (before === name || counts.pairs.has(before)) continue;
      if (!this.counts.tools.get(before)?.byArgument.has(argument)) continue;
      // No earlier call can have held, or the pair would be there already.
      const exceptions = [...tool.firstCalls];
      const pair: PairCounts<Episode> = { held: 0, heldCases: 0, heldByDepth: [], examples: [], exceptions };
      counts.pairs.set(before, pair);
    }
  }

  #causeOf(before: string, parts: Case | undefined): ExceptionCause {
    if (!parts) return "no-argument";
    const part = parts.get(before);
    if (part) return part.unanswered > 0 ? "unanswered" : "failed";
    return this.#whole.has(before) ? "other-value" : "not-called";
  }

  #awaitResult({ call, tool }: ToolCallEvent, cases: readonly [string, Case][]): void {
    const parts = cases.map(([, each]) => entryOf(each, tool, () => ({ calls: 0, successes: 0, unanswered: 0 })));
    for (const part of parts) {
      part.calls++;
      part.unanswered++;
    }
    this.#open.delete(call);
    this.#open.set(call, { tool, parts });
    if (this.#open.size > MOST_OPEN_CALLS) this.#open.delete(this.#open.keys().next().value as string);
  }

  #result({ call = "", outcome }: ToolResultEvent): void {
    const open = this.#open.get(call);
    if (!open || outcome === "running") return;
    this.#open.delete(call);
    const hasFailed = outcome === "failed" || outcome === "refused";
    if (hasFailed) (this.counts.tools.get(open.tool) as ToolCounts<Episode>).failed++;
    for (const part of open.parts) {
      part.unanswered--;
      if (!hasFailed) part.successes++;
    }
  }
}
