// What a model is told when it is refused.
import { type Args, formatAction, formatAge, inWords, labelOf, type Skill } from "../model";
import { describeCause, describeReason, excerptOf, isUnmet, type Objection, type Unmet } from "../world";
import type { Move } from "./suppliers";
import type { Step, Verdict } from "./types";

const LONGEST_COMMAND = 80;
const LONGEST_DESCRIPTION = 200;
const MOST_TOLD_STEPS = 12;

const sentence = (text: string): string => (/[.!?。]$/.test(text) ? text : `${text}.`);

function describeUnmet({ action, earlier }: Objection, unmet: Unmet): string {
  const { condition, truth, cause, say, keys } = unmet;
  const name = formatAction(action);
  const culprit = earlier.findLast((each) => each.keys.some((key) => keys.includes(key)));
  const command = `\`${excerptOf(culprit?.command ?? "", LONGEST_COMMAND)}\``;
  if (culprit && truth === "unknown") {
    const doubt =
      culprit.fates.length > 1
        ? `the script gets there whether or not ${command} succeeds. Join them with && alone, or make separate calls`
        : `that is not known until ${command} has run. Make separate calls`;
    return `${name} needs ${labelOf(condition)}, but ${doubt}.`;
  }
  const where = culprit ? `, after ${command} in the same script` : "";
  if (say === undefined) return `${name} ${describeReason(unmet)}${where}.`;
  if (!cause) return `${name}${where}: ${sentence(say)}`;
  // A call may have put the fact in doubt, so it cannot be said that nobody looked.
  const why = cause.kind === "fact" ? `${cause.key} is ${cause.status}` : describeCause(cause);
  return `${name}: ${labelOf(condition)} cannot be judged, as ${why}. The rule says: ${sentence(say)}`;
}

export function describeObjection(objection: Objection): string[] {
  const { action, reasons, earlier } = objection;
  const isRepeatedWithin = earlier.some(({ skills }) => skills.includes(action.skill.name));
  return reasons.map((reason) => {
    if (isUnmet(reason)) return describeUnmet(objection, reason);
    return `${formatAction(action)} ${isRepeatedWithin ? "runs only once, and the script may run it twice" : describeReason(reason)}.`;
  });
}

/** How a model that can only call tools gets a skill done. */
function howToCall({ match }: Skill, args: Args | undefined): string | undefined {
  if (!match) return "load this skill";
  if (match.message) return match.message === "user" ? "only the user's message can do this" : "say so";
  if (match.runs !== undefined || match.prints !== undefined || "command" in match.args) return undefined;
  return `call ${match.tools[0]}${args ? ` with ${JSON.stringify(args)}` : ""}`;
}

export function stepFor({ action, waitMs = 0, finds = [] }: Move, isForCall: boolean): Step {
  const { skill } = action;
  const args = Object.keys(action.args ?? {}).length > 0 ? (action.args as Args) : undefined;
  const isWhole = skill.parameters.every(({ name }) => args && name in args);
  const how = isForCall ? howToCall(skill, args) : undefined;
  const text = [
    waitMs > 0 ? `wait ${formatAge(waitMs)}, then ` : "",
    isWhole ? formatAction(action) : skill.name,
    how ? ` (${how})` : "",
    finds.length > 0 ? `, to find out ${inWords(finds)}` : "",
    skill.description ? `: ${excerptOf(skill.description, LONGEST_DESCRIPTION)}` : "",
  ].join("");
  return { skill: skill.name, ...(args && { args }), ...(waitMs > 0 && { wait_ms: waitMs }), text };
}

export function describeRefusal({ allowed, reasons, steps }: Verdict): string {
  if (allowed) return "";
  const lines = ["Worldbench refused this call.", ...reasons.map((reason) => `- ${reason}`)];
  if (steps.length > 0) lines.push("Do this first, then try again:");
  lines.push(...steps.slice(0, MOST_TOLD_STEPS).map(({ text }, index) => `${index + 1}. ${text}`));
  if (steps.length > MOST_TOLD_STEPS) lines.push(`…and ${steps.length - MOST_TOLD_STEPS} more.`);
  return lines.join("\n");
}
