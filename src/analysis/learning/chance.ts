// How often a rule would hold if there were nothing to it.
import { type CallCounts, type CaseCounts, type PairCounts, sumOf, type ToolCounts } from "./call-counts";

/** The logarithm of the probability of `hits` or more in `trials`, each with this chance. */
export function logTail(hits: number, trials: number, chance: number): number {
  if (hits <= trials * chance) return 0;
  if (chance <= 0) return Number.NEGATIVE_INFINITY;
  let first = hits * Math.log(chance) + (trials - hits) * Math.log1p(-chance);
  for (let index = 1; index <= trials - hits; index++) first += Math.log((hits + index) / index);
  let [sum, term] = [1, 1];
  for (let count = hits; count < trials && term > 1e-12; count++) {
    term *= ((trials - count) / (count + 1)) * (chance / (1 - chance));
    sum += term;
  }
  return first + Math.log(sum);
}

/** If the calls of `before` were scattered at random over these cases, as often as they occur in them. */
export function chanceIfScattered({ cases, allCalls, successes, byLead }: CaseCounts<unknown>, before: string): number {
  const share = (successes.get(before) ?? 0) / allCalls;
  return sumOf([...byLead].map(([lead, count]) => count * (1 - (1 - share) ** lead))) / cases;
}

/** How often other tools' calls follow `before`, as far into an episode as the first calls of `after` are. */
export function chanceAtDepth(
  { callsByDepth }: CallCounts<unknown>,
  before: ToolCounts<unknown>,
  after: ToolCounts<unknown>,
  { heldByDepth }: PairCounts<unknown>,
): number {
  const expected = after.firstsByDepth.map((firsts, depth) => {
    const others = (callsByDepth[depth] ?? 0) - (after.callsByDepth[depth] ?? 0);
    const followers = (before.followersByDepth[depth] ?? 0) - (heldByDepth[depth] ?? 0);
    // With no other calls to go by, it is an even chance.
    return (firsts * (followers + 0.5)) / (others + 1);
  });
  return sumOf(expected) / sumOf(after.firstsByDepth);
}

/** With fewer, they may be just the later steps of one job. */
const LEAST_FOLLOWING_TOOLS = 3;

/**
 * The share of third tools' calls that follow `before`. Where several tools ever do, it goes by those alone, since the
 * rest may belong to another agent.
 */
export function shareFollowing({ tools }: CallCounts<unknown>, before: string, after: string): number {
  const others = [...tools]
    .filter(([name]) => name !== before && name !== after)
    .map(([, { calls, byArgument }]) => ({ calls, held: byArgument.get(null)?.pairs.get(before)?.held ?? 0 }));
  const following = others.filter(({ held }) => held > 0);
  const counted = following.length >= LEAST_FOLLOWING_TOOLS ? following : others;
  return counted.length === 0 ? 0 : sumOf(counted.map(({ held }) => held)) / sumOf(counted.map(({ calls }) => calls));
}

/** That two cases have the same value. It is 1 for a constant, and near 0 for an id. */
export const chanceOfSameValue = ({ cases, byValue }: CaseCounts<unknown>): number => {
  const counted = sumOf([...byValue.values()]);
  return cases < 2 ? 0 : sumOf([...byValue.values()].map((count) => count * (count - 1))) / (cases * (counted - 1));
};
