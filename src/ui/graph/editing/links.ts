import {
  doneKey,
  type Effect,
  type FactCondition,
  familyUsageOf,
  formatCondition,
  formatEffect,
  literalOf,
  type Parsed,
  type Project,
  parsed,
  requiredFactsOf,
  type Subject,
  satisfies,
  specOf,
  suppliersOf,
  unreadable,
  usageOf,
  type Value,
} from "../../../model";
import { type Clause, clausesOf, type Diagram, type DiagramEdge, spellClause } from "../diagram/diagram";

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
export function clausesOnKey(project: Project, key: string): { skill: string; clause: Clause }[] {
  const usage = usageOf(project).get(key) ?? familyUsageOf(project).get(key);
  const { neededBy = [], madeBy = [], observedBy = [] } = usage ?? {};
  const ensuring = [...project.skills.values()].flatMap(({ name, ensures }) => (ensures.length > 0 ? name : []));
  return [...new Set([...madeBy, ...observedBy, ...neededBy, ...ensuring])].flatMap((skill) =>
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
    clause.role === "makes" && clause.key === key ? (literalOf(clause.effect) ?? []) : [],
  );
}

function conditionsOn(project: Project, key: string): FactCondition[] {
  const needs = clausesOnKey(project, key).flatMap(({ clause }) => (clause.role === "needs" ? clause.condition : []));
  return requiredFactsOf([...project.goal, ...needs]).filter((condition) => condition.key === key);
}

/** Asks for what some skill makes, if any does. */
export function likelyCondition(project: Project, key: string): FactCondition {
  const { type, values = [], initial } = specOf(project, key);
  const [made] = valuesMade(project, key).filter((value) => typeof value !== "boolean");
  if (type === "number") return made === undefined ? { key, op: ">", value: 0 } : { key, op: ">=", value: made };
  if (made !== undefined) return { key, op: "==", value: made };
  if (type === "list") return { key, op: "==", value: values.find((value) => value !== initial) ?? values[0] ?? "" };
  return type === "text" ? { key, op: "!=", value: "" } : { key, op: "is" };
}

/** Makes what the goal or some skill asks for, if any does. */
function likelyEffect(project: Project, key: string): Effect {
  const spec = specOf(project, key);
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

/** What an arrow from one node to another means. */
export function linkBetween(project: Project, source: Subject, target: Subject): Parsed<NewLink> {
  const family = [source, target].find(({ kind, name }) => kind === "fact" && name.includes("*"));
  if (family) {
    const member = family.name.replaceAll("*", "{argument}");
    return unreadable(
      `${family.name} is a family, so a link must say which member. Write ${member} in the skill's form.`,
    );
  }
  if (target.kind === "skill") {
    const condition: FactCondition =
      source.kind === "skill" ? { key: doneKey(source.name), op: "is" } : likelyCondition(project, source.name);
    return parsed({ skill: target.name, role: "needs", key: condition.key, item: formatCondition(condition) });
  }
  if (source.kind !== "skill") return unreadable("Two facts are linked by a skill that needs one and makes the other.");
  if (specOf(project, target.name).kind === "machine") {
    return unreadable(`${target.name} is the state of a machine, which no skill can set.`);
  }
  return parsed({
    skill: source.name,
    role: "makes",
    key: target.name,
    item: formatEffect(likelyEffect(project, target.name)),
  });
}
