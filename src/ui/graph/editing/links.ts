import { writtenSpecOf } from "../../../app/session/fact-list";
import {
  type Axis,
  admitLiteral,
  doneKey,
  type Effect,
  type FactCondition,
  type FactSpec,
  familyOf,
  familyUsageOf,
  fillPattern,
  formatCondition,
  formatEffect,
  groupedKey,
  literalOf,
  objectFamilyOf,
  type Parameter,
  type Parsed,
  type Project,
  parsed,
  placeholdersOf,
  requiredFactsOf,
  type Subject,
  satisfies,
  specOf,
  suppliersOf,
  unreadable,
  usageOf,
  type Value,
} from "../../../model";
import { freeParameterName } from "../../objects/named-objects";
import { clausesOf, spellClause } from "../diagram/clauses";
import type { Clause, Diagram, DiagramEdge } from "../diagram/diagram";

/** One clause of one skill, by where it is, so that it is still found after it has been changed. */
export interface LinkRef {
  skill: string;
  role: Clause["role"];
  index: number;
}

/** The end of a link that exists already. */
export interface LinkEnd {
  subject: Subject;
  isSource: boolean;
}

/** A clause to add to a skill. */
export interface NewLink {
  skill: string;
  role: "needs" | "makes";
  key: string;
  item: string;
  /** What the skill lacks to say which objects the fact is about. */
  parameters: readonly Parameter[];
}

export const FIELDS = {
  needs: "preconditions",
  makes: "postconditions",
  senses: "observes",
  ensures: "ensures",
  costs: "cost",
} as const;

export function itemOf(clause: Clause): string {
  if (clause.role === "senses" || clause.role === "costs") return spellClause(clause);
  return clause.role === "makes" ? formatEffect(clause.effect) : formatCondition(clause.condition);
}

export function clausesOfSkill(project: Project, name: string): Clause[] {
  const skill = project.skills.get(name);
  return skill ? clausesOf(project, skill) : [];
}

export const clauseAt = (project: Project, { skill, role, index }: LinkRef): Clause | undefined =>
  clausesOfSkill(project, skill).find((clause) => clause.role === role && clause.index === index);

/** Every clause, in any skill, that is about a key. */
export function clausesOnKey(project: Project, written: string): { skill: string; clause: Clause }[] {
  const key = groupedKey(project, written);
  const usage = usageOf(project).get(key) ?? familyUsageOf(project).get(key);
  const { neededBy = [], madeBy = [], observedBy = [] } = usage ?? {};
  const ensuring = [...project.skills.values()].flatMap(({ name, ensures }) => (ensures.length > 0 ? name : []));
  const users = objectFamilyOf(project, key)
    ? project.skills.keys()
    : [...madeBy, ...observedBy, ...neededBy, ...ensuring];
  return [...new Set(users)].flatMap((skill) =>
    clausesOfSkill(project, skill).flatMap((clause) =>
      clause.key === key || clause.reads.includes(key) ? { skill, clause } : [],
    ),
  );
}

/** The clause behind an edge. One that a file merely states has none. */
export function linkOf(
  project: Project,
  { nodes }: Diagram,
  { owner, source, target, relation }: DiagramEdge,
): LinkRef | undefined {
  const nameOf = (id: string): string => nodes.get(id)?.name ?? "";
  if (owner) return { skill: nameOf(owner.node), role: owner.clause.role, index: owner.clause.index };
  const { preconditions = [], lets } = (relation === "LEADS_TO" && project.skills.get(nameOf(target))) || {};
  const index = preconditions.findIndex((need) =>
    suppliersOf(project, [need], lets).some(({ name }) => name === nameOf(source)),
  );
  return index < 0 ? undefined : { skill: nameOf(target), role: "needs", index };
}

function valuesMade(project: Project, key: string): Value[] {
  return clausesOnKey(project, key).flatMap(({ clause }) =>
    clause.role === "makes" && clause.key === groupedKey(project, key) ? (literalOf(clause.effect) ?? []) : [],
  );
}

function conditionsOn(project: Project, key: string): FactCondition[] {
  const needs = clausesOnKey(project, key).flatMap(({ clause }) => (clause.role === "needs" ? clause.condition : []));
  return requiredFactsOf([...project.goal, ...needs]).filter(
    (condition) => groupedKey(project, condition.key) === groupedKey(project, key) && !("placeholder" in condition),
  );
}

/** Asks for what some skill makes, if any does. */
export function likelyCondition(project: Project, key: string): FactCondition {
  const { type, values = [], initial } = writtenSpecOf(project, key);
  const [made] = valuesMade(project, key).filter((value) => typeof value !== "boolean");
  if (type === "number") return made === undefined ? { key, op: ">", value: 0 } : { key, op: ">=", value: made };
  if (made !== undefined) return { key, op: "==", value: made };
  if (type === "list") return { key, op: "==", value: values.find((value) => value !== initial) ?? values[0] ?? "" };
  return type === "text" ? { key, op: "!=", value: "" } : { key, op: "is" };
}

/** Makes what the goal or some skill asks for, if any does. */
function likelyEffect(project: Project, key: string): Effect {
  const spec = writtenSpecOf(project, key);
  const conditions = conditionsOn(project, key);
  const named = conditions.flatMap((condition) => ("value" in condition ? condition.value : []));
  const candidates = {
    boolean: [true],
    any: [...named, true],
    list: (spec.values ?? []).toSorted((a, b) => Number(a === spec.initial) - Number(b === spec.initial)),
    number: [...named.flatMap((value) => [Number(value), Number(value) + 1, Number(value) - 1]), 1],
    text: [...named, "done"],
    record: [...named, true],
  }[spec.type] as Value[];
  const wanted = candidates.find((value) => conditions.some((condition) => satisfies(condition, value, spec)));
  return { key, op: "set", value: wanted ?? candidates[0] ?? true };
}

/** The parameters that can stand as a fact's value: those with an object that it takes. */
export const parametersFor = (spec: FactSpec, parameters: readonly Parameter[]): Parameter[] =>
  parameters.filter(({ values }) => values.some((value) => admitLiteral(spec, value) !== undefined));

/** The objects that a fact's name leaves open. A fact that is being added names their kinds. */
function axesOf(project: Project, name: string): readonly Axis[] | undefined {
  if (name.includes("*")) return objectFamilyOf(project, name)?.axes;
  return placeholdersOf(name).map((kind) => ({ kinds: [kind], objects: project.objects.get(kind) ?? [] }));
}

/** A parameter for each axis: one that the skill has where that fits, else a new one. */
function chooseParameters(axes: readonly Axis[], own: readonly Parameter[]): Parameter[] {
  const chosen: Parameter[] = [];
  for (const { kinds, objects } of axes) {
    const free = own.filter((parameter) => !chosen.includes(parameter));
    const fitting =
      free.find(({ kind }) => kind !== undefined && kinds.includes(kind)) ??
      free.find(({ values }) => values.some((value) => objects.includes(value)));
    const taken = [...own, ...chosen].map(({ name }) => name);
    chosen.push(fitting ?? { name: freeParameterName(taken, kinds[0] ?? "object"), kind: kinds[0], values: objects });
  }
  return chosen;
}

function linkToFact(project: Project, skill: string, role: NewLink["role"], name: string): Parsed<NewLink> {
  const axes = axesOf(project, name);
  if (!axes) {
    const member = name.replaceAll("*", "{argument}");
    return unreadable(`${name} is a family, so a link must say which member. Write ${member} in the skill's form.`);
  }
  const own = project.skills.get(skill)?.parameters ?? [];
  const chosen = chooseParameters(axes, own);
  const key = fillPattern(
    familyOf(name),
    chosen.map((parameter) => `{${parameter.name}}`),
  );
  const spec = writtenSpecOf(project, key);
  const spare = spec.type === "list" ? parametersFor(spec, own).filter((each) => !chosen.includes(each)) : [];
  // Of `from` and `to`, a skill needs the first and makes the last.
  const operand = spare.at(role === "needs" ? 0 : -1);
  const item = operand
    ? `${key} ${role === "needs" ? "==" : "="} {${operand.name}}`
    : role === "needs"
      ? formatCondition(likelyCondition(project, key))
      : formatEffect(likelyEffect(project, key));
  return parsed({ skill, role, key, item, parameters: chosen.filter((parameter) => !own.includes(parameter)) });
}

/** What an arrow from one node to another means. */
export function linkBetween(project: Project, source: Subject, target: Subject): Parsed<NewLink> {
  if (source.kind === "skill" && target.kind === "skill") {
    const key = doneKey(source.name);
    return parsed({ skill: target.name, role: "needs", key, item: key, parameters: [] });
  }
  if (target.kind === "skill") return linkToFact(project, target.name, "needs", source.name);
  if (source.kind !== "skill") return unreadable("Two facts are linked by a skill that needs one and makes the other.");
  if (specOf(project, target.name).kind === "machine") {
    return unreadable(`${target.name} is the state of a machine, which no skill can set.`);
  }
  return linkToFact(project, source.name, "makes", target.name);
}
