// Lints what rules read. No order of steps follows from such a read, but nothing may supply it, or have its value.
import {
  addTo,
  admitValue,
  type Condition,
  comparedLiteralsOf,
  costExpressionOf,
  type Diagnostic,
  describeValues,
  type Expression,
  expressionsOfEffect,
  familyOf,
  inWords,
  isRule,
  isScratchKey,
  type Lets,
  leavesOf,
  type Place,
  type Project,
  resultLiteralsOf,
  specOf,
  type Value,
} from "../../model";
import { placeIn, type Sources } from "../sources";
import { holdsAtStart, isFixed, isSupplied } from "../supply";
import { type ClauseList, effectListsOf, factUsesIn, needUsesIn, placeOf, usesIn } from "./clause-lists";
import { valueAdvice } from "./clauses";
import { expressionAdvice, likelyKey } from "./producers";
import { missingSkillIn } from "./skill-references";

interface Reader {
  owner: string;
  place: Place;
}

interface Written extends Reader {
  expression: Expression;
  lets: Lets | undefined;
}

/** Every expression of the project, where it is written. */
function expressionsOf(project: Project, lists: readonly ClauseList<Condition>[], sources: Sources): Written[] {
  const inSkills = [...project.skills.values()].flatMap((skill): Written[] => {
    const { name: owner, lets } = skill;
    const named = [...(lets ?? [])].map(([name, expression]) => ({
      expression,
      place: sources.find(placeIn(skill, "let"), name),
    }));
    const computed = effectListsOf(skill)
      .flatMap(usesIn)
      .flatMap((use) => {
        const expressions = use.clause.op === "compute" ? expressionsOfEffect(use.clause) : [];
        return expressions.map((expression) => ({ expression, place: placeOf(use) }));
      });
    const cost = costExpressionOf(skill);
    return [...named, ...computed, ...(cost ? [{ expression: cost, place: placeIn(skill, "cost") }] : [])].map(
      (found) => ({ ...found, owner, lets }),
    );
  });
  const inRules = lists.flatMap(usesIn).flatMap((use) => {
    const { owner, target } = use.list;
    const lets = target?.kind === "skill" ? project.skills.get(owner)?.lets : undefined;
    return leavesOf([use.clause]).flatMap((leaf) =>
      isRule(leaf) ? { expression: leaf.expression, owner, lets, place: placeOf(use) } : [],
    );
  });
  return [...inSkills, ...inRules];
}

function badValue(project: Project, { owner, place }: Reader, key: string, value: Value, does: string): Diagnostic[] {
  const spec = specOf(project, key);
  if (spec.kind !== "declared" || admitValue(spec, value) !== undefined) return [];
  const message = `${owner} ${does} ${JSON.stringify(value)}, but ${key} takes ${describeValues(spec)}`;
  return [{ severity: "error", code: "bad-value", ...place, message, fix: valueAdvice(spec, value).fix }];
}

function badValues(project: Project, expressions: readonly Written[]): Diagnostic[] {
  const compared = expressions.flatMap((written) =>
    comparedLiteralsOf(written.expression, written.lets).flatMap(({ key, value }) =>
      badValue(project, written, key, value, `compares ${key} with`),
    ),
  );
  const given = [...project.skills.values()]
    .flatMap(effectListsOf)
    .flatMap(usesIn)
    .flatMap((use) => {
      const { clause, list } = use;
      return (clause.op === "compute" ? resultLiteralsOf(clause.to) : []).flatMap((value) =>
        badValue(project, { owner: list.owner, place: placeOf(use) }, clause.key, value, `sets ${clause.key} to`),
      );
    });
  return [...compared, ...given];
}

/** The one-line conditions that `findShortages` does not answer for, but for those that are content with nothing. */
function looseReads(project: Project, list: ClauseList<Condition>): [key: string, reader: Reader][] {
  const needs = new Set(needUsesIn(list).map(({ clause }) => clause));
  return factUsesIn(list).flatMap((use): [string, Reader][] => {
    const { clause } = use;
    const isContent = !("placeholder" in clause) && holdsAtStart(project, clause);
    const isLoose = isContent ? expressionAdvice(clause.key) !== undefined : !(needs.has(clause) && isFixed(clause));
    return isLoose && clause.op !== "stale" ? [[familyOf(clause.key), { owner: list.owner, place: placeOf(use) }]] : [];
  });
}

function noProducer(project: Project, key: string, readers: readonly Reader[]): Diagnostic {
  const owners = [...new Set(readers.map(({ owner }) => owner))];
  const reads = `${inWords(owners)} ${owners.length > 1 ? "read" : "reads"} ${key}`;
  const finding = { severity: "warning", ...(readers[0] as Reader).place } as const;
  if (isScratchKey(key)) {
    const message = `${reads}, a model's own note, which no condition can read`;
    return { ...finding, code: "never-runs", message, fix: "Use a declared fact with accepts_inference instead." };
  }
  const [meant, missing] = [likelyKey(project, key), missingSkillIn(project, key)];
  const canJoin = meant !== undefined && !missing && meant.split("*").length === key.split("*").length;
  const usual =
    specOf(project, key).kind === "flag"
      ? "Have a skill set it, or declare it as a fact that events report."
      : "Only skills own this fact: give one of them that effect.";
  return {
    ...finding,
    code: "no-producer",
    message: `${reads}, which nothing supplies`,
    fix: meant
      ? `Did you mean ${meant}?`
      : missing
        ? `There is no skill named ${missing.name}.`
        : (expressionAdvice(key) ?? usual),
    repair: canJoin
      ? { label: `Change to ${meant}`, edits: [{ op: "rename", kind: "fact", name: key, to: meant }] }
      : undefined,
  };
}

/** `reported` are the keys that already have a finding. `misspelt` has both keys of each slip that is found here. */
export function lintRuleReads(
  project: Project,
  lists: readonly ClauseList<Condition>[],
  sources: Sources,
  reported: ReadonlySet<string>,
): { diagnostics: Diagnostic[]; misspelt: string[] } {
  const expressions = expressionsOf(project, lists, sources);
  const readers = new Map<string, Reader[]>();
  for (const written of expressions) for (const { key } of written.expression.facts) addTo(readers, key, written);
  for (const [key, reader] of lists.flatMap((list) => looseReads(project, list))) {
    if (!isScratchKey(key)) addTo(readers, key, reader);
  }
  const unsupplied = [...readers].filter(([key]) => !reported.has(key) && !isSupplied(project, key));
  return {
    diagnostics: [...unsupplied.map(([key, all]) => noProducer(project, key, all)), ...badValues(project, expressions)],
    misspelt: unsupplied.flatMap(([key]) => [likelyKey(project, key) ?? []].flat().flatMap((meant) => [key, meant])),
  };
}
