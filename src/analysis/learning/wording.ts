// The sentences about learned rules, for the page and the command.
import { figure, inWords, plural } from "../../model";
import { LEARNING_LIMITS } from "./call-counter";
import type { ExceptionCause } from "./call-counts";
import {
  type CountedOrdering,
  LEAST_CASES,
  LEAST_SHARE_OF_CALLS,
  type Learned,
  type LearnedRule,
  type LeftOut,
  type Ordering,
} from "./learn-rules";

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const describeOrdering = ({ before, after, argument }: Ordering): string =>
  `${after} follows ${before}${argument === null ? "" : ` of the same ${argument}`}`;

export const describeHeld = ({ held, broken }: CountedOrdering): string =>
  `${figure(held)} of ${plural(held + broken, "time")}`;

export function describeEvidence({ argument, cases, heldCases, chance }: LearnedRule): string {
  const where = argument === null ? "in" : "for";
  const trials = argument === null ? plural(cases, "episode") : `${plural(cases, "value")} of ${argument}`;
  return `Repeats aside, it held ${where} ${figure(heldCases)} of ${trials}. Chance would give about ${figure(Math.round(chance * cases))}.`;
}

export function describeException({ before, argument }: Ordering, cause: ExceptionCause): string {
  const call = argument === null ? before : `${before} of this ${argument}`;
  return {
    "not-called": `no earlier ${call}`,
    "other-value": `${before} was called, but not with this ${argument}`,
    failed: `the earlier ${call} failed or was refused`,
    unanswered: `${call} had not answered yet`,
    "no-argument": `the call gives no ${argument}`,
  }[cause];
}

export function describeLeftOut({ before, argument, why }: LeftOut): string {
  switch (why.kind) {
    case "too-few":
      return `seen ${argument === null ? "in" : "for"} fewer than ${LEAST_CASES} ${argument === null ? "episodes" : "values"}`;
    case "chance":
      return "could be chance";
    case "comes-first":
      return `nearly every call follows ${before}`;
    case "setting":
      return `${argument} is a setting, or mostly has one value`;
    case "other-values":
      return `does not hold for the same ${why.argument}`;
    case "chain":
      return `follows from the rule through ${why.through}`;
    case "argument":
      return `the rule with ${why.argument} says more`;
  }
}

const LEFT_OUT_GROUPS: [words: string, kinds: LeftOut["why"]["kind"][]][] = [
  ["that another rule explains", ["chain", "argument"]],
  ["that chance explains", ["chance", "comes-first", "setting", "other-values"]],
  ["seen too seldom", ["too-few"]],
];

/** Those of each kind, the most often seen first, under a title such as "5 that chance explains". */
export const groupLeftOut = (leftOut: readonly LeftOut[]): { title: string; orderings: LeftOut[] }[] =>
  LEFT_OUT_GROUPS.flatMap(([words, kinds]) => {
    const orderings = leftOut.filter(({ why }) => kinds.includes(why.kind)).sort((a, b) => b.held - a.held);
    return orderings.length > 0 ? { title: `${figure(orderings.length)} ${words}`, orderings } : [];
  });

export function describeInput({ episodes, episodesWithoutCalls, calls, tools }: Learned, noun = "episode"): string {
  const some = episodesWithoutCalls > 0 ? `${figure(episodes)} of ` : "";
  return `${plural(calls, "call")} of ${plural(tools.length, "tool")}, in ${some}${plural(episodes + episodesWithoutCalls, noun)}`;
}

/** Says why there is no rule, and what would help. */
export function describeNoRules(learned: Learned): string {
  const { calls, episodes, tools, leftOut } = learned;
  if (calls === 0) return "There are no tool calls to learn from.";
  if (tools.length === 1) return `A rule relates two tools, and only ${tools[0]?.tool} was called.`;
  if (episodes < LEAST_CASES || (leftOut.length > 0 && leftOut.every(({ why }) => why.kind === "too-few")))
    return `Too little evidence for a rule. One must be seen in at least ${LEAST_CASES} episodes, or for ${LEAST_CASES} values of an argument, and most need ten or more. Add more recordings of the same agent.`;
  if (leftOut.length === 0)
    return `No rule was found: no tool follows another in ${percent(LEAST_SHARE_OF_CALLS)} of its calls, from its first call on.`;
  return "No rule was found: every pattern that mostly holds could be chance. More recordings may tell them apart.";
}

/** What the figures do not cover. */
export function describeOmissions({ textlessCalls, uncountedCalls, droppedArguments }: Learned): string[] {
  const { tools, values } = LEARNING_LIMITS;
  return [
    textlessCalls > 0 && `Not counted: ${plural(textlessCalls, "call")} exported without text.`,
    uncountedCalls > 0 && `Not counted: ${plural(uncountedCalls, "call")} of tools after the first ${tools}.`,
    droppedArguments.size > 0 &&
      `Not compared: ${inWords([...droppedArguments])}, with over ${figure(values)} values in one episode.`,
  ].filter((sentence) => sentence !== false);
}
