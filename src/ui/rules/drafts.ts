// A rule or a computed effect while it is being written, and what is wrong with it so far.
import {
  type Condition,
  formatCondition,
  isBeforeCall,
  isRule,
  nearestName,
  type Parsed,
  parseCondition,
  parseExpression,
  readsOfExpression,
  type Skill,
  VARIABLES,
} from "../../model";

/** A `line` is a one-line condition, which only stands inside `any` or `that`. */
export interface RuleDraft {
  form: "line" | "rule" | "any" | "that";
  text: string;
  parts: RuleDraft[];
  name: string;
  say: string;
  level: "error" | "warning" | "mendable";
}

export interface EffectDraft {
  key: string;
  to: string;
  each: string;
  if: string;
  /** What to declare the fact as, if it is not declared. Empty leaves it undeclared. */
  type: "" | "record" | "text" | "number" | "boolean";
}

/** Where an expression stands, which decides the names that it may use. */
export interface ExpressionPlace {
  skill: Skill | undefined;
  names: readonly string[];
}

export interface ExpressionProblem {
  message: string;
  from: number;
  to: number;
}

export const emptyRule = (form: RuleDraft["form"] = "rule"): RuleDraft => ({
  form,
  text: "",
  parts: [],
  name: "",
  say: "",
  level: "error",
});

export function draftOf(condition: Condition): RuleDraft {
  if (!isRule(condition)) return { ...emptyRule("line"), text: formatCondition(condition) };
  const { op, name = "", say = "", level = "error" } = condition;
  const body =
    condition.op === "rule" ? { text: condition.expression.source } : { parts: condition.conditions.map(draftOf) };
  return { ...emptyRule(op), ...body, name, say, level };
}

function dataOf({ form, text, parts, name, say, level }: RuleDraft): unknown {
  if (form === "line") return text.trim();
  const body = form === "rule" ? text.trim() : parts.map(dataOf);
  return { name: name.trim() || undefined, level, [form]: body, say: say.trim() || undefined };
}

/** `field` is the form's field that holds the expression. */
export function placeIn(skill: Skill | undefined, field: string, hasItem = false): ExpressionPlace {
  if (!skill) return { skill, names: ["now"] };
  const absent = [...(isBeforeCall(skill, field) ? ["output", "text"] : []), ...(hasItem ? [] : ["item"])];
  const lets = [...(skill.lets ?? [])].filter(([, expression]) => {
    const { variables } = readsOfExpression(expression, skill.lets);
    return !absent.some((name) => variables.has(name));
  });
  return { skill, names: [...VARIABLES.filter((name) => !absent.includes(name)), ...lets.map(([name]) => name)] };
}

function whyAbsent(name: string, { skill, names }: ExpressionPlace): string {
  if (!skill) return `only a skill's rule can use ${name}. Read a fact with fact("key")`;
  if (name === "item") return "only an effect with For each can use item";
  if (name === "output" || name === "text") return `${name} is only there after the call, so use it under Ensures`;
  if (skill.lets?.has(name)) return `${name} has no value yet at this place`;
  const near = nearestName(name, names);
  return `nothing is named ${name}. ${near ? `Did you mean ${near}?` : `Write args.${name} for an argument, or "${name}" for text`}`;
}

export function problemIn(source: string, place: ExpressionPlace): ExpressionProblem | undefined {
  const result = parseExpression(source);
  if (!result.ok) {
    const from = Math.max(0, Math.min(result.offset, source.trimEnd().length - 1));
    return { message: result.problem, from, to: from + (/^\w+|^./s.exec(source.slice(from))?.[0].length ?? 0) };
  }
  const stray = result.value.names.find(({ name }) => !place.names.includes(name));
  return stray && { message: whyAbsent(stray.name, place), from: stray.start, to: stray.end };
}

function isFilledIn({ form, text, parts }: RuleDraft, place: ExpressionPlace): boolean {
  if (form === "line") return text.trim() !== "";
  return form === "rule" ? !problemIn(text, place) : parts.every((part) => isFilledIn(part, place));
}

/** Undefined while a part is empty, or has an expression whose own editor shows an error. */
export function conditionOf(
  draft: RuleDraft,
  place: ExpressionPlace,
  allowsStale = false,
): Parsed<Condition> | undefined {
  const options = { placeholders: place.skill !== undefined, stale: allowsStale };
  return isFilledIn(draft, place) ? parseCondition(JSON.stringify(dataOf(draft)), options) : undefined;
}

/** From an effect's canonical text. It is empty unless that is a computed effect. */
export function effectDraftOf(item: string | undefined): EffectDraft {
  const { set = "", to = "", each = "", if: condition = "" } = item?.startsWith('{"') ? JSON.parse(item) : {};
  return { key: set, to, each, if: condition, type: "" };
}

/** The canonical text, once the effect has a key and its expressions are sound. */
export function effectTextOf(draft: EffectDraft, skill: Skill | undefined, field: string): string | undefined {
  const [set, to, each, condition] = [draft.key.trim(), draft.to.trim(), draft.each.trim(), draft.if.trim()];
  const problem =
    problemIn(to, placeIn(skill, field, each !== "")) ??
    [each, condition].some((source) => source && problemIn(source, placeIn(skill, field)));
  return set === "" || problem
    ? undefined
    : JSON.stringify({ each: each || undefined, set, to, if: condition || undefined });
}
