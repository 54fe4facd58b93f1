// Checks that each name in a skill's expressions and placeholders has a value where it is used.
import {
  type Condition,
  type Effect,
  type Expression,
  isRule,
  leavesOf,
  placeholdersOf,
  readsOfConditions,
  readsOfEffects,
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

/** Reports the first name that has no value, and says whether all had one. */
export function checkNames(skill: Skill, findings: Findings): boolean {
  const { name, lets = new Map<string, Expression>(), lines, place, match } = skill;
  const errorsBefore = findings.errorCount;
  const checkUses = (expression: Expression, known: readonly string[], line: number): void => {
    const stray = expression.names.find((used) => !known.includes(used.name))?.name;
    if (stray === undefined) return;
    if (lets.has(stray)) findings.error(line, "unknown-name", `${stray} is used above its place in let`, "Move it up.");
    else {
      const fix = didYouMean(stray, known) ?? `Write args.${stray} for an argument, or fact("${stray}") for a fact.`;
      findings.error(line, "unknown-name", `nothing is named ${stray}`, fix);
    }
  };
  const known: string[] = [...VARIABLES];
  for (const [letName, expression] of lets) {
    checkUses(expression, known, lines.let ?? place.line);
    known.push(letName);
  }
  for (const list of skillReferences(skill)) {
    if (list.kind !== "condition" && list.kind !== "effect") continue;
    for (const [index, item] of list.items.entries()) {
      const line = lines[`${list.field}.${index}`] ?? place.line;
      for (const expression of expressionsOf(item)) checkUses(expression, known, line);
      const stray = match ? undefined : pathsOf(item).find((path) => !known.includes(rootOf(path)));
      if (stray !== undefined) {
        const message = `{${stray}} is a placeholder, but ${name} has no match to fill it from`;
        findings.error(line, "bad-key", message, "Add match, or remove the braces.");
      }
      if (expressionsOf(item).length === 0) continue;
      const { variables } =
        list.kind === "effect" ? readsOfEffects([item as Effect], lets) : readsOfConditions([item as Condition], lets);
      const isBeforeCall = list.field === "preconditions" && match?.message === undefined;
      const early = isBeforeCall ? ["output", "text"].find((used) => variables.has(used)) : undefined;
      if (early) {
        const message = `a precondition is judged before the call, so it cannot use ${early}`;
        findings.error(line, "unknown-name", message, "Move the rule to ensures.");
      }
      if (variables.has("item") && !(item.op === "compute" && item.each)) {
        findings.error(line, "unknown-name", "only an effect with each can use item", "Add each: EXPRESSION.");
      }
    }
  }
  return findings.errorCount === errorsBefore;
}
