import {
  addTo,
  type Diagnostic,
  type FactCondition,
  formatCondition,
  inWords,
  isDoneKey,
  type Project,
  type ProjectEdit,
  spread,
  startingValuesOf,
  usageOf,
} from "../../model";
import { byPlace } from "../sources";
import { isGiven, isSupplied, type Need, Reach, supplyOf } from "../supply";
import { isGoal, oncePerTemplate, placeOf, removal, rewriting, type Use } from "./clause-lists";
import { fitsItsFact } from "./clauses";
import { nearKeys } from "./near-keys";
import { missingSkillIn } from "./skill-references";
import { upstreamFirst } from "./upstream-first";

type Advice = Pick<Diagnostic, "fix" | "repair">;

interface Shortages {
  diagnostics: Diagnostic[];
  /** The conditions at the root of them. With these taken as true, every skill is in reach. */
  roots: ReadonlySet<Need>;
  /** Both keys of each misspelling that was reported. */
  misspelt: ReadonlySet<string>;
  /** The keys of the conditions that have no producer. */
  unmadeKeys: ReadonlySet<string>;
}

const textOf = ({ condition }: Need): string => formatCondition(condition);

/** The key that one which nothing supplies was probably meant to be. */
export function likelyKey(project: Project, key: string): string | undefined {
  const exists = (other: string): boolean => project.facts.has(other) || isSupplied(project, other);
  const missing = missingSkillIn(project, key);
  if (missing) return missing.meant;
  return exists(key) ? undefined : nearKeys(project, key).find(exists);
}

/** For a key such as `args.amount`, which is an expression that lacks its `rule:`. */
export const expressionAdvice = (key: string): string | undefined =>
  /^(?:args|output)[.[]|^\w+\(/.test(key)
    ? `${key} is read as a fact's key. For an expression, write rule: before it.`
    : undefined;

function startsTrue({ key }: FactCondition): Diagnostic["repair"] {
  const edit: ProjectEdit = { op: "add-item", kind: "world", name: "", field: "initial", item: key };
  return { label: `Start with ${key} true`, edits: [edit] };
}

function adviceFor(project: Project, { condition, spec }: Need, uses: readonly Use<FactCondition>[]): Advice {
  const meant = likelyKey(project, condition.key);
  if (meant) return { fix: `Did you mean ${meant}?`, repair: rewriting(uses, { ...condition, key: meant }) };
  const missing = missingSkillIn(project, condition.key);
  if (missing) {
    const edits = uses.flatMap((use) => removal(use)?.edits ?? []);
    const repair = edits.length === uses.length ? { label: `Remove ${formatCondition(condition)}`, edits } : undefined;
    return { fix: `There is no skill named ${missing.name}.`, repair };
  }
  const asExpression = expressionAdvice(condition.key);
  if (asExpression) return { fix: asExpression };
  if (spec.kind !== "flag") return { fix: "Only skills own this fact: give one of them that effect." };
  if (uses.every(({ list }) => isGoal(list))) return { fix: "Add it to the postconditions of the skill that does it." };
  const fix = "Have a skill make it, list it under initial, or declare it as a fact that events report.";
  if (condition.op === "is" && uses[0]?.list.target?.kind === "skill") return { fix, repair: startsTrue(condition) };
  // Declaring a key that skills already write could make their values wrong.
  if (usageOf(project).get(condition.key)?.madeBy.length || startingValuesOf(project).has(condition.key))
    return { fix };
  const kind = "value" in condition ? typeof condition.value : "boolean";
  const fields = { type: kind === "string" ? "text" : kind };
  return {
    fix,
    repair: { label: "Declare the fact", edits: [{ op: "add", kind: "fact", name: condition.key, fields }] },
  };
}

function noProducer(project: Project, need: Need, uses: readonly Use<FactCondition>[]): Diagnostic[] {
  const first = uses.find(({ list }) => !isGoal(list));
  if (!first) return [];
  const owners = [...new Set(uses.map(({ list }) => list.owner))];
  const message = `nothing makes ${textOf(need)} true, so ${inWords(owners)} ${owners.length > 1 ? "wait" : "waits"} until an event reports it`;
  return [{ severity: "warning", code: "no-producer", ...placeOf(first), message, ...adviceFor(project, need, uses) }];
}

/** Finds a loop of conditions, by following what each waits for until one repeats. */
function loopFrom(start: Need, reach: Reach): Need[] {
  const path = new Set<Need>();
  let need = start;
  for (; !path.has(need); need = reach.behind(need)[0] ?? need) path.add(need);
  return [...path].slice([...path].indexOf(need));
}

function cycle(loop: readonly Need[], usesOf: (need: Need) => Use<FactCondition>[]): Diagnostic[] {
  const links = loop.flatMap((need, index) => {
    const waiter = loop.at(index - 1)?.makers[0]?.name;
    const use = usesOf(need).find(({ list }) => list.target?.kind === "skill" && list.owner === waiter);
    return use ? [{ use, text: `${waiter} needs ${textOf(need)} from ${need.makers[0]?.name}` }] : [];
  });
  const [use] = links.map((link) => link.use).sort((a, b) => byPlace(placeOf(a), placeOf(b)));
  if (!use) return [];
  const isOrdering = use.clause.op !== "is" || isDoneKey(use.clause.key);
  return [
    {
      severity: "error",
      code: "dependency-cycle",
      ...placeOf(use),
      message: `a loop with no way in: ${inWords(links.map(({ text }) => text))}`,
      fix: "Remove one of these preconditions, or make one of them true at the start.",
      repair: isOrdering ? removal(use) : startsTrue(use.clause),
    },
  ];
}

/** Conditions that nothing supplies, loops with no way in, and a goal that lies behind either. */
export function findShortages(project: Project, uses: readonly Use<FactCondition>[]): Shortages {
  const supply = supplyOf(project);
  const byNeed = new Map<Need | undefined, Use<FactCondition>[]>();
  for (const use of uses) addTo(byNeed, supply.needOf(use.clause), use);
  const usesOf = (need: Need): Use<FactCondition>[] => byNeed.get(need) ?? [];

  const reach = new Reach(project);
  const unfit = new Set(supply.needs.filter(({ condition, spec }) => !fitsItsFact(condition, spec)));
  reach.assume(unfit);
  const blocked = uses.flatMap((use) => {
    const need = isGoal(use.list) ? supply.needOf(use.clause) : undefined;
    return need && !reach.needs.has(need) ? [{ use, need, behind: [...spread([need], (at) => reach.behind(at))] }] : [];
  });

  const unmade = supply.needs.filter((need) => !isGiven(need) && need.makers.length === 0 && !unfit.has(need));
  const reported = unmade.filter(({ spec }) => spec.kind !== "scratch");
  const diagnostics = reported.flatMap((need) => noProducer(project, need, usesOf(need)));
  const roots = new Set([...unfit, ...unmade]);
  reach.assume(unmade);

  const isOut = (need: Need): boolean => !reach.needs.has(need);
  const feeds = (need: Need): Need[] => need.neededBy.flatMap(supply.madeBy).filter(isOut);
  for (const need of upstreamFirst(supply.needs.filter(isOut), feeds)) {
    if (!isOut(need)) continue;
    const loop = loopFrom(need, reach);
    diagnostics.push(...cycle(loop, usesOf));
    const knot = [...spread([need], (at) => reach.behind(at))];
    for (const tied of knot) roots.add(tied);
    reach.assume(knot);
  }

  for (const { use, need, behind } of oncePerTemplate(blocked)) {
    const causes = behind.filter((other) => roots.has(other)).map(textOf);
    const isUnmade = need.makers.length === 0;
    const cause = isUnmade
      ? "no skill makes it true"
      : `the way there needs ${inWords(causes)}, which nothing can make true`;
    diagnostics.push({
      severity: "error",
      code: "unreachable-goal",
      ...placeOf(use),
      message: `the goal ${textOf(need)} cannot be reached: ${cause}`,
      ...(isUnmade
        ? adviceFor(project, need, usesOf(need))
        : { fix: "Supply that, or declare it if events report it." }),
    });
  }
  const misspelt = reported.flatMap(({ condition }) => {
    const meant = likelyKey(project, condition.key);
    return meant ? [condition.key, meant] : [];
  });
  return {
    diagnostics,
    roots,
    misspelt: new Set(misspelt),
    unmadeKeys: new Set(reported.map(({ condition }) => condition.key)),
  };
}
