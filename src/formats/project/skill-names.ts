// Checks that each name in a skill's expressions and placeholders has a value where it is used.
import {
  argumentAt,
  type Condition,
  costExpressionOf,
  type Effect,
  type Expression,
  isRule,
  leavesOf,
  placeholdersOf,
  readsOfExpression,
  rootOf,
  type Skill,
  skillReferences,
  VARIABLES,
} from "../../model";
import { didYouMean, type Findings } from "../syntax/findings";

const expressionsOf = (item: Condition | Effect): Expression[] => {
  if (item.op === "compute") return item.each ? [item.each, item.to] : [item.to];
  return "conditions" in item || item.op === "rule"
    ? leavesOf([item]).flatMap((leaf) => (isRule(leaf) ? leaf.expression : []))
    : [];
};

function pathsOf(item: Condition | Effect): string[] {
  if ("conditions" in item) return item.conditions.flatMap(pathsOf);
  if (item.op === "rule") return [];
  return [...placeholdersOf(item.key), ...("placeholder" in item && item.placeholder ? [item.placeholder] : [])];
}

/** Reports each name that has no value, and says whether all had one. */
export function checkNames(skill: Skill, findings: Findings): boolean {
  const { name, lets = new Map<string, Expression>(), lines, place, match } = skill;
  const errorsBefore = findings.errorCount;
  const known: string[] = [...VARIABLES];
  const parameters = skill.parameters.map((parameter) => parameter.name);
  /** Without a match, the parameters are all the arguments that there are. */
  const isStrayArgument = (argument: string | undefined): boolean =>
    !match && parameters.length > 0 && argument !== undefined && !parameters.includes(argument);
  const noParameter = (argument: string): [message: string, fix: string] => [
    `${name} has no parameter named ${argument}`,
    didYouMean(skill.parameters.find(({ kind }) => kind === argument)?.name ?? argument, parameters) ??
      `Add ${argument}: KIND under for.`,
  ];

  /** Why a name has no value in a place that lacks some variables. A name from `let` needs all that it reads. */
  function faultOf(used: string, lacks: readonly string[]): [message: string, fix: string] | undefined {
    const named = lets.get(used);
    if (named && !known.includes(used)) return [`${used} is used above its place in let`, "Move it up."];
    if (!known.includes(used)) {
      if (parameters.includes(used))
        return [`an expression reads the parameter ${used} from args`, `Write args.${used}.`];
      const fix = `Write args.${used} for an argument, fact("${used}") for a fact, or "${used}" for text.`;
      return [`nothing in ${name} is named ${used}`, didYouMean(used, known) ?? fix];
    }
    const lacked = lacks.find((each) => (named ? readsOfExpression(named, lets).variables.has(each) : each === used));
    const what = named ? `${used}, which reads ${lacked}` : used;
    if (lacked === "item")
      return [
        `only an effect with each can use ${what}`,
        parameters.includes(used) ? "Write args.item." : "Add each: EXPRESSION.",
      ];
    if (lacked)
      return [
        `a precondition or a cost is judged before the call, so it cannot use ${what}`,
        "Move the rule to ensures.",
      ];
    return undefined;
  }
  function checkUses(expression: Expression, lacks: readonly string[]): undefined {
    for (const used of expression.names) {
      const argument = used.name === "args" ? argumentAt(expression.source, used.end) : undefined;
      const fault = isStrayArgument(argument) ? noParameter(argument as string) : faultOf(used.name, lacks);
      if (fault) return findings.error(findings.positionOf(expression, used.start), "unknown-name", ...fault);
    }
  }

  for (const [letName, expression] of lets) {
    checkUses(expression, []);
    known.push(letName);
    if (parameters.includes(letName))
      findings.error(
        lines.let ?? place.line,
        "duplicate-name",
        `${letName} is both a parameter and a name in let`,
        "Rename one.",
      );
  }
  const cost = costExpressionOf(skill);
  if (cost) checkUses(cost, ["output", "text", "item"]);

  function checkPaths(paths: readonly string[], line: number): void {
    const argumentOf = (path: string): string | undefined =>
      rootOf(path) === "args" ? path.split(".")[1] : known.includes(rootOf(path)) ? undefined : path;
    const stray = paths.find((path) =>
      parameters.length > 0 ? isStrayArgument(argumentOf(path)) : !match && !known.includes(rootOf(path)),
    );
    if (stray === undefined) return;
    const [message, fix] =
      parameters.length > 0
        ? noParameter(argumentOf(stray) as string)
        : [
            `{${stray}} is a placeholder, but ${name} has no for or match to fill it from`,
            `Add for: { ${stray}: KIND } or match, or remove the braces.`,
          ];
    findings.error(line, "bad-key", message, fix);
  }
  for (const [index, key] of skill.observes.entries()) {
    const stray = placeholdersOf(key).find((path) => !parameters.includes(path.replace(/^args\./, "")));
    if (stray !== undefined) findings.error(lines[`observes.${index}`] ?? place.line, "bad-key", ...noParameter(stray));
  }
  for (const list of skillReferences(skill)) {
    if (list.kind !== "condition" && list.kind !== "effect") continue;
    const isBeforeCall = list.field === "preconditions" && match?.message === undefined;
    const lacks = isBeforeCall ? ["output", "text", "item"] : ["item"];
    for (const [index, item] of list.items.entries()) {
      const each = item.op === "compute" ? item.each : undefined;
      for (const expression of expressionsOf(item)) checkUses(expression, each && expression !== each ? [] : lacks);
      checkPaths(pathsOf(item), lines[`${list.field}.${index}`] ?? place.line);
    }
  }
  if (skill.ensures.length > 0 && !match) {
    const message = `${name} has no match, so ensures is judged only on the call that loads the skill`;
    findings.warn(lines.ensures ?? place.line, "no-call", message, "Add match: { tool: NAME }.");
  }
  return findings.errorCount === errorsBefore;
}
