// The words for what the planner finds. It returns data, and whoever shows that to a person or a model calls these.
import {
  figure,
  formatCondition,
  formatDuration,
  formatEffect,
  formatNamedAction,
  inWords,
  labelOf,
  type Project,
} from "../model";
import {
  describeBelief,
  describeFound,
  describeReason,
  describeReasons,
  loggedCondition,
  type Mark,
  unmarked,
} from "../world";
import type { Fix, NoPlanCause, PlanBar, PlanLimit, RootCause, SupplierFault } from "./plan";
import type { WhyNot } from "./why-not";

/** Completes "the skill …". */
export const describeBar = (kind: PlanBar): string => (kind === "skipped" ? "was skipped" : describeReason({ kind }));

/** Completes "the skill …". */
function describeFault(fault: SupplierFault, key: string): string {
  if (fault === "forced-once") return "is forced to run first, and runs only once";
  if (fault === "only-looks") return "only looks, and the fact is known";
  if (fault === "not-owner") return `may not write that to ${key}`;
  if (fault === "unsure") return `is not sure enough of its effect to make ${key} known`;
  if (fault === "falls-short") return `cannot bring ${key} to such a value`;
  return fault === "cannot-run" ? "cannot run" : describeBar(fault);
}

function describeRoot(root: RootCause, mark: Mark): string {
  switch (root.kind) {
    case "scratch":
      return `${root.key} is a model's note, which no condition can read`;
    case "machine": {
      const signals = root.signals.length > 0 ? `, and no skill sends a signal such as ${root.signals[0]}` : "";
      return `No steps or waits make ${formatCondition(root.condition)} true: ${root.condition.key} is ${root.state}${signals}`;
    }
    case "rule": {
      const now = root.unmet ? ` (it is ${describeFound(root.unmet, mark)})` : "";
      return `No steps make ${labelOf(root.condition)} true${now}${root.unmet?.say ? `: ${root.unmet.say.replace(/\.$/, "")}` : ""}`;
    }
    case "loop": {
      const texts = inWords(root.conditions.map(labelOf));
      return root.conditions.length === 1
        ? `Every skill that makes ${texts} also needs it`
        : `${texts} can only be made from each other, with no way in`;
    }
  }
  const { condition, belief, suppliers } = root;
  const now = belief ? ` (${condition.key} is ${describeBelief(belief, mark)})` : "";
  const wanted = `${formatCondition(condition)} true${now}`;
  const faults = suppliers.map(({ skill, fault }) => `${skill} ${describeFault(fault, condition.key)}`);
  return faults.length === 0 ? `No skill makes ${wanted}` : `No skill can make ${wanted}: ${faults.join("; ")}`;
}

/** Sentences, without the last full stop. */
function sentencesOn(cause: NoPlanCause, mark: Mark): string {
  if (cause.kind !== "roots") {
    const conditions = inWords(cause.conditions.map(loggedCondition).map(labelOf));
    if (cause.kind === "timing")
      return `Each condition can be made, but whenever the steps are taken, a state machine or the clock keeps ${conditions} from holding`;
    return cause.kind === "contradiction"
      ? `The goal asks for ${conditions}, which cannot hold together`
      : `Each condition can be made, but no order of the skills has ${conditions} wherever it is needed: steps undo what others need, or run only once`;
  }
  const sentences = cause.roots.map((root) => describeRoot(root, mark));
  if (cause.forced !== undefined)
    sentences.unshift(`${cause.forced} is forced to run first, and no plan starts that way`);
  if (cause.unlisted > 0) sentences.push(`The same goes for ${cause.unlisted} more`);
  return sentences.join(". ");
}

export const describeNoPlan = (cause: NoPlanCause, mark = unmarked): string => `${sentencesOn(cause, mark)}.`;

/** Why a search ended without a proof, as a sentence. */
export function describeLimit(limit: PlanLimit): string {
  switch (limit.kind) {
    case "values":
      return `${limit.key} can take more than the ${limit.most} values that the planner tries.`;
    case "actions":
      return `There are more than ${figure(limit.most)} actions to try, chiefly those of ${limit.skill}. Give it fewer parameters, smaller kinds, or preconditions that tie its parameters together.`;
    case "unread":
      return `Part of the project is left out (${limit.problem}).`;
    case "cost":
      return `The cost of ${limit.action} does not come to a number of 0 or more, so the planner cannot use it.`;
    case "reading":
      return `The way on depends on what ${limit.key} turns out to be, which the planner can only guess.`;
    case "evidence":
      return `Several unsure steps together may make ${limit.key} known, and the planner does not add them up.`;
    case "cases":
      return "The rules read more combinations of facts than the planner tries.";
    case "time":
      return "A way may depend on a timing that the planner does not try.";
    case "unforeseen":
      return "The steps that were found did not work when they were tried out.";
  }
}

/** Exact, and in two or three units where one would make a long number: `90s`, `1h 19m 59s`. */
function formatWait(ms: number): string {
  const unit = [86_400_000, 3_600_000, 60_000, 1000].find((size) => ms >= size) ?? 1;
  const whole = formatDuration(ms);
  if (Number.parseFloat(whole) < 100 || ms % unit === 0 || unit === 1) return whole;
  return `${formatDuration(ms - (ms % unit))} ${formatWait(ms % unit)}`;
}

/** Such as "wait 40m, until washer == finished". */
export function describeWait(waitMs: number, awaits: readonly string[]): string {
  const ends = awaits
    .map(loggedCondition)
    .map((condition) => (condition.op === "stale" ? `${condition.key} has lapsed` : labelOf(condition)));
  return `wait ${formatWait(waitMs)}${ends.length > 0 ? `, until ${inWords(ends)}` : ""}`;
}

/** An instruction, such as "report door = open". */
export function describeFix(project: Project, fix: Fix): string {
  if (fix.kind === "inject") return `report ${formatEffect({ key: fix.key, op: "set", value: fix.value })}`;
  if (fix.kind === "new-skill") return `add a repeatable skill that makes ${fix.effect}`;
  return `${{ unblock: "unblock", unskip: "stop skipping", unforce: "stop forcing" }[fix.kind]} ${formatNamedAction(project, fix)}`;
}

function describeExtra({ extra, objective, plan }: WhyNot & { kind: "dearer" }): string {
  const amount = Math.abs(extra);
  const unit = objective === "steps" ? (amount === 1 ? " step" : " steps") : "";
  const [more, less] = objective === "steps" ? ["longer", "shorter"] : ["dearer", "cheaper"];
  const comparison = extra === 0 ? "just as good" : `${amount}${unit} ${extra > 0 ? more : less}`;
  return `could be used, and the best plan ${plan.optimal ? "" : "found "}with it is ${comparison}`;
}

/** Completes "the skill …". */
export function describeWhyNot(answer: WhyNot, mark = unmarked): string {
  switch (answer.kind) {
    case "in-plan":
      return `is step ${answer.step + 1} of the plan`;
    case "barred":
      return describeBar(answer.bar);
    case "blocked":
      return `cannot run from here: it ${describeReasons(answer.reasons, mark)}. ${sentencesOn(answer.cause, mark)}`;
    case "fits-no-plan":
      return "fits in no plan: it cannot run in time, or it undoes what the goal needs";
    case "not-in-project":
      return "is not in this project";
    case "irrelevant":
      return "supplies nothing that the goal still needs";
    case "goal-unreachable":
      return "would help, but the goal is out of reach even with it";
    case "out-of-budget":
      return "may be of use: the search ran out of budget";
    case "dearer":
      return describeExtra(answer);
  }
}
