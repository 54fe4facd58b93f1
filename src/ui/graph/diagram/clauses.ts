import {
  type Condition,
  costExpressionOf,
  type Effect,
  effectLabelOf,
  familyOf,
  groupedKey,
  isFileKey,
  isRule,
  labelOf,
  type Project,
  readsOfConditions,
  readsOfEffects,
  readsOfExpression,
  type Skill,
} from "../../../model";
import { type Clause, finishersOf } from "./diagram";
import { SKILL_WIDTH } from "./node-sizes";
import { textWidth } from "./text-size";

/** CtxFST's prefixes, and a file's folders, say nothing that the shape of a node does not. */
export const withoutPrefix = (text: string): string =>
  text.replace(/^(NOT |UNKNOWN )?(?:entity:|state:|file:(?:\S*\/)?)(?=\S)/, "$1");

/** Fits an expression on a card's line, cutting between its words where that leaves enough of it. */
function shortened(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const room = SKILL_WIDTH.most - 32;
  if (textWidth(line, 12) <= room) return line;
  const characters = [...line.slice(0, 80)];
  while (textWidth(`${characters.join("")}…`, 12) > room) characters.pop();
  const start = characters.join("");
  const words = /\w/.test(line.charAt(start.length)) ? start.replace(/\w+$/, "") : start;
  return `${(words.length > start.length / 2 ? words : start).trimEnd()}…`;
}

/** A key that a call fills in is written as its family, which names the node and leaves room for the value. */
function effectTextOf(effect: Effect, { parameters }: Skill): string {
  const label = effectLabelOf(parameters.length > 0 ? effect : { ...effect, key: familyOf(effect.key) });
  return effect.op === "compute" ? shortened(label) : withoutPrefix(label);
}

export const isOptionalFile = (condition: Condition): boolean =>
  isRule(condition) && condition.level === "warning" && isFileKey(labelOf(condition));

export function clausesOf(project: Project, skill: Skill): Clause[] {
  const { lets } = skill;
  const cost = costExpressionOf(skill);
  const nameOf = (key: string): string => groupedKey(project, familyOf(key));
  const namesOf = (keys: readonly string[]): string[] => [...new Set(keys.map(nameOf))];
  const textOf = (condition: Condition): string => {
    if (isOptionalFile(condition)) return `${withoutPrefix(labelOf(condition))}, if any`;
    if (isRule(condition)) return shortened(labelOf(condition));
    const finisher = finishersOf(project).get(condition.key);
    if (finisher !== undefined && condition.op === "is") return `after ${finisher}`;
    if (finisher !== undefined && condition.op === "not") return `not after ${finisher}`;
    return withoutPrefix(labelOf(condition));
  };
  const tests = (role: "needs" | "ensures", conditions: readonly Condition[]): Clause[] =>
    conditions.map((condition, index) => {
      const { keys, variables } = readsOfConditions([condition], lets);
      const key = isRule(condition) ? undefined : nameOf(condition.key);
      const needsCall = role === "ensures" || [...variables].some((name) => name !== "now");
      return { role, index, key, reads: namesOf(keys), text: textOf(condition), condition, needsCall };
    });
  return [
    ...tests("needs", skill.preconditions),
    ...tests("ensures", skill.ensures),
    ...skill.observes.map(
      (key, index): Clause => ({
        role: "senses",
        index,
        key: nameOf(key),
        template: key,
        reads: [],
        text: withoutPrefix(key),
      }),
    ),
    ...skill.postconditions.map(
      (effect, index): Clause => ({
        role: "makes",
        index,
        key: nameOf(effect.key),
        reads: namesOf(readsOfEffects([effect], lets).keys),
        text: effectTextOf(effect, skill),
        effect,
      }),
    ),
    ...(cost ? [cost] : []).map((expression): Clause => {
      const reads = namesOf(readsOfExpression(expression, lets).keys);
      const text = shortened(reads.length > 0 ? `cost from ${reads.join(", ")}` : `cost ${expression.source}`);
      return { role: "costs", index: 0, key: undefined, reads, text, source: expression.source };
    }),
  ];
}

/** A clause in full, for people. */
export function spellClause(clause: Clause): string {
  if (clause.role === "senses") return clause.template;
  if (clause.role === "costs") return clause.source;
  return clause.role === "makes" ? effectLabelOf(clause.effect) : labelOf(clause.condition);
}
