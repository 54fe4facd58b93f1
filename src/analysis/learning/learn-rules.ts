// Chooses and ranks the rules that the counts support. docs/learning.md gives the method.
import { addTo, byCodePoint } from "../../model";
import type { CallCounts, CallSite, CaseCounts, PairCounts, RuleException, ToolCounts } from "./call-counts";
import { chanceAtDepth, chanceIfScattered, chanceOfSameValue, logTail, shareFollowing } from "./chance";

/** Calls of `after` follow a successful `before` in their episode, with the same value of `argument` unless it is null. */
export interface Ordering {
  before: string;
  after: string;
  argument: string | null;
}

export interface CountedOrdering extends Ordering {
  held: number;
  broken: number;
}

export interface LearnedRule<Episode = unknown> extends CountedOrdering {
  /** The independent trials: values of the argument within an episode, or else episodes. */
  cases: number;
  heldCases: number;
  /** The share of the cases that would hold by chance. */
  chance: number;
  /** The broken calls that did not give the argument. */
  withoutArgument: number;
  /** The first few that held, and the first that did not. */
  examples: CallSite<Episode>[];
  exceptions: RuleException<Episode>[];
}

export type Explanation =
  | { kind: "too-few" | "chance" | "comes-first" | "setting" }
  | { kind: "chain"; through: string }
  | { kind: "argument" | "other-values"; argument: string };

/** An ordering that mostly holds, but is not proposed. */
export interface LeftOut extends CountedOrdering {
  why: Explanation;
}

export interface LearnedTool {
  tool: string;
  calls: number;
  failed: number;
  episodes: number;
  arguments: string[];
}

export interface Learned<Episode = unknown> extends Omit<CallCounts<Episode>, "tools" | "callsByDepth"> {
  /** The most called first. */
  tools: LearnedTool[];
  /** The best supported first. */
  rules: LearnedRule<Episode>[];
  leftOut: LeftOut[];
}

export const LEAST_CASES = 4;
export const LEAST_SHARE_OF_CALLS = 0.8;
const LEAST_SHARE_OF_CASES = 0.75;
/** How much of the way from chance to always a rule must go. */
const LEAST_GAIN = 0.5;
/** Shared among the tools that were tried before one tool. That values agree is evidence too, so those rules need less. */
const SIGNIFICANCE = { withArgument: 0.1, without: 0.02 };
/** A tool that this share of all other calls follows says nothing about any one of them. */
const NEARLY_ALL = 0.9;
const OFTEN = 0.25;
/** A chain explains a rule only if its last link holds about as often. */
const CHAIN_SLACK = 0.1;
const IDENTIFIER = /(?:^|[_-])(?:id|uuid|sku|number|key|code|path|name|email|url)$/i;
const SETTING = /(?:^|_)(?:max|min|limit|offset|timeout|ms|seconds|tokens|per_page|page_size|verbose|format)(?:_|$)/i;

interface Candidate<Episode> {
  rule: LearnedRule<Episode>;
  /** The lower, the less likely by chance. */
  logChance: number;
  why: Explanation | undefined;
}

const shareOf = ({ held, broken }: CountedOrdering): number => held / (held + broken);

const snakeCased = ({ argument }: Ordering): string => argument?.replace(/(?<=[a-z])(?=[A-Z])/g, "_") ?? "";
const looksLikeId = (ordering: Ordering): boolean => IDENTIFIER.test(snakeCased(ordering));

/** An argument that says how a tool works, and not on what: by its name, or since its values would agree anyway. */
const isSetting = (ordering: Ordering, tried: CaseCounts<unknown>, { heldCases }: PairCounts<unknown>): boolean =>
  (SETTING.test(snakeCased(ordering)) && !looksLikeId(ordering)) ||
  logTail(heldCases, tried.cases, chanceOfSameValue(tried)) > Math.log(SIGNIFICANCE.withArgument);

/** An argument by which the two tools are often about one thing, but for which their order does not hold. */
function looseArgument({ calls, byArgument }: ToolCounts<unknown>, ordering: Ordering): string | undefined {
  for (const [argument, tried] of byArgument) {
    const pair = tried.pairs.get(ordering.before);
    if (argument === null || !pair || isSetting({ ...ordering, argument }, tried, pair)) continue;
    if (pair.held >= OFTEN * calls && pair.heldCases < LEAST_SHARE_OF_CASES * tried.cases) return argument;
  }
  return undefined;
}

/** Undefined unless the ordering mostly holds, in more than one case. */
function candidateOf<Episode>(
  counts: CallCounts<Episode>,
  ordering: Ordering,
  tried: CaseCounts<Episode>,
  pair: PairCounts<Episode>,
): Candidate<Episode> | undefined {
  const before = counts.tools.get(ordering.before) as ToolCounts<Episode>;
  const after = counts.tools.get(ordering.after) as ToolCounts<Episode>;
  const [{ held, heldCases, examples, exceptions }, { cases }] = [pair, tried];
  if (cases < 2 || held < LEAST_SHARE_OF_CALLS * after.calls || heldCases < LEAST_SHARE_OF_CASES * cases)
    return undefined;
  const isPlain = ordering.argument === null;
  const chance = Math.max(
    chanceIfScattered(tried, ordering.before),
    isPlain ? chanceAtDepth(counts, before, after, pair) : 0,
  );
  const logChance = logTail(heldCases, cases, chance);
  const explain = (): Explanation | undefined => {
    if (cases < LEAST_CASES) return { kind: "too-few" };
    if (isPlain && shareFollowing(counts, ordering.before, ordering.after) >= NEARLY_ALL)
      return { kind: "comes-first" };
    if (!isPlain && isSetting(ordering, tried, pair)) return { kind: "setting" };
    const loose = isPlain ? looseArgument(after, ordering) : undefined;
    if (loose !== undefined) return { kind: "other-values", argument: loose };
    const rivals = [...tried.pairs.values()].filter((each) => each.held > 0).length;
    const isSignificant = logChance <= Math.log(SIGNIFICANCE[isPlain ? "without" : "withArgument"] / rivals);
    return isSignificant && heldCases / cases - chance >= LEAST_GAIN * (1 - chance) ? undefined : { kind: "chance" };
  };
  const [broken, withoutArgument] = [after.calls - held, after.calls - tried.ownCalls];
  const rule = { ...ordering, held, broken, cases, heldCases, chance, withoutArgument, examples, exceptions };
  return { rule, logChance, why: explain() };
}

function candidatesOf<Episode>(counts: CallCounts<Episode>): Candidate<Episode>[] {
  return [...counts.tools].flatMap(([after, { byArgument }]) =>
    [...byArgument]
      .filter(([argument]) => argument === null || !counts.droppedArguments.has(argument))
      .flatMap(([argument, tried]) =>
        [...tried.pairs].flatMap(
          ([before, pair]) => candidateOf(counts, { before, after, argument }, tried, pair) ?? [],
        ),
      ),
  );
}

/** A rule about one thing says more than a rule about order alone. */
const byWorth = (a: Candidate<unknown>, b: Candidate<unknown>): number =>
  Number(a.rule.argument === null) - Number(b.rule.argument === null) ||
  a.logChance - b.logChance ||
  byCodePoint(a.rule.after, b.rule.after) ||
  byCodePoint(a.rule.before, b.rule.before) ||
  byCodePoint(a.rule.argument ?? "", b.rule.argument ?? "");

/** Among one pair's arguments: an id, then the one that tells most things apart. */
const byPrecision = (a: Candidate<unknown>, b: Candidate<unknown>): number =>
  Number(looksLikeId(b.rule)) - Number(looksLikeId(a.rule)) || b.rule.heldCases - a.rule.heldCases || byWorth(a, b);

const pairKey = (before: string, after: string): string => JSON.stringify([before, after]);

/** Marks what another rule explains: a pair's other forms, and the short cuts of chains. */
function explainByRules(candidates: readonly Candidate<unknown>[]): void {
  const sound = new Set(candidates.filter(({ why }) => !why));
  const byPair = new Map<string, Candidate<unknown>[]>();
  const soundByAfter = new Map<string, Candidate<unknown>[]>();
  for (const each of candidates) addTo(byPair, pairKey(each.rule.before, each.rule.after), each);
  for (const each of sound) addTo(soundByAfter, each.rule.after, each);
  for (const forms of byPair.values()) {
    const [best] = forms.filter((each) => sound.has(each) && each.rule.argument !== null).sort(byPrecision);
    const argument = best?.rule.argument;
    if (argument) for (const each of forms) if (each !== best) each.why = { kind: "argument", argument };
  }
  for (const candidate of sound) {
    if (candidate.why) continue;
    const { before, after, argument } = candidate.rule;
    const isFirstLink = (link: Candidate<unknown>): boolean =>
      argument === null || (link.rule.argument === argument && sound.has(link));
    const last = soundByAfter
      .get(after)
      ?.find(
        ({ rule }) =>
          (argument === null || rule.argument === argument) &&
          shareOf(rule) >= shareOf(candidate.rule) - CHAIN_SLACK &&
          byPair.get(pairKey(before, rule.before))?.some(isFirstLink),
      );
    if (last) candidate.why = { kind: "chain", through: last.rule.before };
  }
}

export function learnRules<Episode>(counts: CallCounts<Episode>): Learned<Episode> {
  const candidates = candidatesOf(counts).sort(byWorth);
  explainByRules(candidates);
  const { tools, callsByDepth: _, ...totals } = counts;
  return {
    ...totals,
    tools: [...tools]
      .map(([tool, { calls, failed, byArgument }]) => ({
        tool,
        calls,
        failed,
        episodes: byArgument.get(null)?.cases ?? 0,
        arguments: [...byArgument.keys()].filter((name) => name !== null),
      }))
      .sort((a, b) => b.calls - a.calls || byCodePoint(a.tool, b.tool)),
    rules: candidates.flatMap(({ rule, why }) => (why ? [] : rule)),
    leftOut: candidates.flatMap(({ rule: { before, after, argument, held, broken }, why }) =>
      why ? { before, after, argument, held, broken, why } : [],
    ),
  };
}
