// What is counted while recordings are read. Nothing here grows with the number of episodes.
import type { RawSpan } from "../../model";

/** A recorded call. `Episode` is whatever the caller knows its episodes by. */
export interface CallSite<Episode> {
  episode: Episode;
  seq: number;
  raw: RawSpan | undefined;
  quote: string;
}

/** Why a call broke a rule: what had become of the call that should have come first. */
export type ExceptionCause = "not-called" | "other-value" | "failed" | "unanswered" | "no-argument";

export interface RuleException<Episode> extends CallSite<Episode> {
  cause: ExceptionCause;
}

/** How the calls of one tool stood to those of an earlier one. */
export interface PairCounts<Episode> {
  held: number;
  /** The cases in which the tool's first call held. */
  heldCases: number;
  /** `held`, by `depthOf`. Only without an argument. */
  heldByDepth: number[];
  /** The first of each. */
  examples: CallSite<Episode>[];
  exceptions: RuleException<Episode>[];
}

/**
 * Of the cases in which a tool was called. A case is the calls of one episode that give one argument the same value or,
 * without an argument, the whole episode. Calls within a case are not independent, so evidence is counted in cases.
 */
export interface CaseCounts<Episode> {
  cases: number;
  /** The tool's own calls in them, and those of all tools. */
  ownCalls: number;
  allCalls: number;
  /** Each tool's successful calls in them. */
  successes: Map<string, number>;
  /** How many cases had so many calls before the tool's first. */
  byLead: Map<number, number>;
  /** How many cases each of the first values had. */
  byValue: Map<string, number>;
  /** By the earlier tool. */
  pairs: Map<string, PairCounts<Episode>>;
}

export interface ToolCounts<Episode> {
  calls: number;
  failed: number;
  /** Its calls, and its first calls in an episode, by `depthOf`. */
  callsByDepth: number[];
  firstsByDepth: number[];
  /** The calls of any tool that followed a success of this one, by `depthOf`. */
  followersByDepth: number[];
  /** As exceptions to a rule about a tool that has not come before any of them. */
  firstCalls: RuleException<Episode>[];
  /** Under null, the episodes. */
  byArgument: Map<string | null, CaseCounts<Episode>>;
}

export interface CallCounts<Episode> {
  /** Those that have calls, and the others. */
  episodes: number;
  episodesWithoutCalls: number;
  calls: number;
  callsByDepth: number[];
  tools: Map<string, ToolCounts<Episode>>;
  /** Calls that were exported without their arguments, and calls of tools past the limit. */
  textlessCalls: number;
  uncountedCalls: number;
  /** Arguments that passed a limit, so that their counts are not whole. */
  droppedArguments: Set<string>;
}

const EXACT_DEPTHS = 16;

/** Groups calls by how many came before them in their episode: exactly at first, then four groups to a doubling. */
export const depthOf = (earlierCalls: number): number =>
  earlierCalls < EXACT_DEPTHS ? earlierCalls : EXACT_DEPTHS + Math.floor(4 * Math.log2(earlierCalls / EXACT_DEPTHS));

export const sumOf = (counts: readonly number[]): number => counts.reduce((sum, count) => sum + count, 0);
