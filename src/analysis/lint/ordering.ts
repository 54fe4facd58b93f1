import {
  actionCountOf,
  type Condition,
  costOf,
  type Diagnostic,
  declarationsOf,
  declareSkill,
  doneKey,
  type FactCondition,
  familyOf,
  figure,
  formatCondition,
  inWords,
  isAuditOnly,
  isBuiltInKey,
  isOpenEnded,
  isPlainSkill,
  isRule,
  labelOf,
  mayWrite,
  type Project,
  requiredFactsOf,
  requirementsOf,
  type Skill,
  successEffects,
  usageOf,
} from "../../model";
import { imagine, type PlanResult } from "../../planner";
import { initialWorld, type World } from "../../world";
import { placeIn } from "../sources";
import { isFixed, isSupplied, makes, type Need, overlap, Reach, supplyOf, undoneBy } from "../supply";
import { preconditionsOf } from "./clause-lists";
import { clashIn } from "./clauses";
import { Prover } from "./prover";

/** Beyond this, the allowance would be spent before any search had an answer. */
const MOST_SKILLS = 3000;

const MOST_ACTIONS = 20_000;

/** Whether a key or a family is of undeclared flags that something supplies, and that only plannable skills set outright. */
function isClosedFlag(project: Project, key: string): boolean {
  const isAlike = (other: string): boolean => overlap(familyOf(key), familyOf(other));
  if (isBuiltInKey(key) || !isSupplied(project, familyOf(key))) return false;
  if ([...declarationsOf(project).map((spec) => spec.key), ...project.machines.map(({ name }) => name)].some(isAlike))
    return false;
  return [...project.skills.values()].every((skill) => {
    const written = skill.postconditions.filter((effect) => isAlike(effect.key));
    const isSure = written.length === 0 || (!isAuditOnly(skill) && !written.some(isOpenEnded));
    return isSure && ![...skill.observes, ...skill.onFailure.map((effect) => effect.key)].some(isAlike);
  });
}

/**
 * The project with every excuse granted: conditions that events or a look may supply are dropped, as are those
 * already reported, and effects are sure. What is impossible even here is impossible by the order of steps alone.
 */
function lenient(project: Project, reported: ReadonlySet<Need>): Project {
  const supply = supplyOf(project);
  const isSmall = [...project.skills.values()].every((skill) => actionCountOf(skill) <= MOST_ACTIONS);
  const counts = (condition: FactCondition): boolean => {
    const need = supply.needOf(condition);
    if (!need || need.isFromOutside || reported.has(need)) return false;
    const isSound = (maker: Skill): boolean =>
      !isAuditOnly(maker) &&
      mayWrite(need.spec, maker.name) &&
      successEffects(maker).some(
        (effect) => effect.key === condition.key && !isOpenEnded(effect) && makes(effect, need),
      );
    if (isSmall && need.makers.some(({ parameters }) => parameters.length > 0))
      return isClosedFlag(project, condition.key);
    return usageOf(project).get(condition.key)?.observedBy.length === 0 && need.makers.every(isSound);
  };
  const verdicts = new Map(supply.needs.map((need) => [need, counts(need.condition)]));
  const kept = (conditions: readonly Condition[]): Condition[] =>
    requiredFactsOf(conditions).filter((condition) =>
      isFixed(condition)
        ? verdicts.get(supply.needOf(condition) as Need)
        : isSmall && !("placeholder" in condition) && isClosedFlag(project, condition.key),
    );
  const relax = (skill: Skill): [string, Skill] => {
    const preconditions = clashIn(project, preconditionsOf(skill)) ? [] : kept(skill.preconditions);
    const relaxed = { ...skill, preconditions, confidence: 1, cost: costOf(skill) };
    if (skill.parameters.length === 0 || isSmall) return [skill.name, relaxed];
    // Without its preconditions it would have too many actions, so one that makes nothing of objects stands for them all.
    const postconditions = skill.postconditions.filter((effect) =>
      isPlainSkill(declareSkill("", { postconditions: [effect] })),
    );
    return [
      skill.name,
      { ...relaxed, parameters: [], lets: undefined, observes: [], postconditions, idempotent: true },
    ];
  };
  const skills = new Map([...project.skills.values()].map(relax));
  return { ...project, skills, goal: kept(project.goal), triggers: [], machines: [] };
}

const doneCondition = (name: string): Condition => ({ key: doneKey(name), op: "is" });

/** Making the step wait for the last one that needs what it undoes, if the goal can still be reached that way. */
function waitRepair(project: Project, skill: Skill, plan: PlanResult, prover: Prover): Diagnostic["repair"] {
  const harmed = new Set(
    undoneBy(supplyOf(project), skill).flatMap(({ neededBy }) => neededBy.map(({ name }) => name)),
  );
  const first = plan.steps.findLast((step) => step.skill !== skill.name && harmed.has(step.skill))?.skill;
  if (first === undefined) return undefined;
  const waiting = { ...skill, preconditions: [...skill.preconditions, doneCondition(first)] };
  const mended = { ...project, skills: new Map(project.skills).set(skill.name, waiting) };
  const stillWorks = [project.goal, waiting.preconditions].every(
    (goal) => prover.search(mended, initialWorld(mended, 0), goal)?.status === "solved",
  );
  if (!stillWorks) return undefined;
  return {
    label: `Run it after ${first}`,
    edits: [{ op: "add-item", kind: "skill", name: skill.name, field: "preconditions", item: doneKey(first) }],
  };
}

/** The questions that the search left open. */
interface Unchecked {
  isGoalOpen: boolean;
  /** Skills that may lead to a dead end. */
  harmful: Set<string>;
  /** Skills that may never run. */
  waiting: Set<string>;
}

/** Finds skills that put the goal out of reach, by trying each harmful one as soon as it can run. */
function deadEnds(
  project: Project,
  plan: PlanResult,
  prover: Prover,
  unchecked: Unchecked,
  written = project,
): Diagnostic[] {
  const [supply, start] = [supplyOf(project), initialWorld(project, 0)];
  const goal = new Set(requiredFactsOf(project.goal).map(supply.needOf));
  return [...project.skills.values()].flatMap((skill): Diagnostic[] => {
    // A lenient project has lost the rules that may hold a skill back.
    const asWritten = written.skills.get(skill.name) as Skill;
    if (
      isAuditOnly(asWritten) ||
      asWritten.parameters.length > 0 ||
      (written !== project && requirementsOf(asWritten.preconditions).some(isRule))
    )
      return [];
    function search(world: () => World, conditions: readonly Condition[]): PlanResult | undefined {
      const result = prover.isSpent ? undefined : prover.search(project, world(), conditions);
      if (!result) unchecked.harmful.add(skill.name);
      return result;
    }
    const undone = undoneBy(supply, skill).filter(
      (need) => goal.has(need) || need.neededBy.some((other) => other !== skill),
    );
    const approach = undone.length > 0 ? search(() => start, skill.preconditions) : undefined;
    if (approach?.status !== "solved") return [];
    const after = search(() => imagine(project, start, [...approach.steps, { skill: skill.name }]), project.goal);
    if (after?.status !== "unreachable") return [];
    if (search(() => imagine(project, start, approach.steps), project.goal)?.status !== "solved") return [];
    const lost = undone.find(({ condition }) => after.missing.includes(formatCondition(condition)));
    // What events report may well come back, unless the project says how it starts.
    if (undone.every((need) => need.isFromOutside && (need !== lost || need.spec.initial === undefined))) return [];
    const { condition } = lost ?? (undone[0] as Need);
    const index = skill.postconditions.findIndex(({ key }) => key === condition.key);
    return [
      {
        severity: "warning",
        code: "dead-end",
        ...placeIn(skill, `postconditions.${index}`),
        message: `${skill.name} can run too early: it undoes ${formatCondition(condition)}, and then no plan reaches the goal`,
        fix: "Give it a precondition that holds it back, or add a skill that restores what it undoes.",
        repair: waitRepair(project, skill, plan, prover),
      },
    ];
  });
}

/** Skills whose conditions can each be made, but never all at once. Those that only wait for such a skill are spared. */
function neverRuns(project: Project, prover: Prover, unchecked: Unchecked): Diagnostic[] {
  const [supply, start] = [supplyOf(project), initialWorld(project, 0)];
  const [runs, stuck] = [new Set<string>(), new Set<Skill>()];
  const isCutOff = (need: Need): boolean => !need.holdsAtStart && need.makers.every((maker) => stuck.has(maker));
  return [...new Reach(project).skills].flatMap((skill): Diagnostic[] => {
    const needs = supply.needsOf(skill);
    if (needs.some(isCutOff)) stuck.add(skill);
    if (stuck.has(skill) || skill.parameters.length > 0 || needs.length < 2 || runs.has(skill.name)) return [];
    const result = prover.search(project, start, skill.preconditions);
    if (!result) unchecked.waiting.add(skill.name);
    for (const step of result?.steps ?? []) {
      runs.add(step.skill);
      unchecked.waiting.delete(step.skill);
    }
    if (result?.status !== "unreachable") return [];
    stuck.add(skill);
    const texts = inWords(skill.preconditions.map(labelOf));
    const message = `${skill.name} can never run: no order of the skills makes ${texts} true at the same time`;
    const fix = "Drop one of these preconditions, or add a skill that restores what is undone on the way.";
    return [{ severity: "warning", code: "never-runs", ...placeIn(skill, "preconditions"), message, fix }];
  });
}

function undoesSomething(project: Project): boolean {
  const supply = supplyOf(project);
  return [...project.skills.values()].some((skill) => undoneBy(supply, skill).length > 0);
}

const hasParameters = ({ skills }: Project): boolean =>
  [...skills.values()].some(({ parameters }) => parameters.length > 0);

function lintGoal(project: Project, relaxed: Project, prover: Prover, unchecked: Unchecked): Diagnostic[] {
  const asWritten = prover.search(project, initialWorld(project, 0), project.goal);
  if (asWritten?.status === "solved")
    return asWritten.steps.length > 0 ? deadEnds(project, asWritten, prover, unchecked) : [];
  const plan = prover.search(relaxed, initialWorld(relaxed, 0), relaxed.goal);
  if (plan?.status === "solved")
    return plan.steps.length > 0 ? deadEnds(relaxed, plan, prover, unchecked, project) : [];
  unchecked.isGoalOpen = !plan;
  if (!plan || !project.goalPlace) return [];
  if (hasParameters(project)) {
    const message = `the goal cannot be reached: no order of actions makes ${inWords(plan.missing)} true`;
    const fix = "Check that initial has every fact that the actions need, and that each object is of the right kind.";
    return [{ severity: "error", code: "unreachable-goal", ...project.goalPlace, message, fix }];
  }
  const message = `the goal cannot be reached: steps undo what others need (${inWords(plan.missing)}), in every order`;
  const fix = "Add a skill that restores what is undone, or let a skill run again with idempotent: true.";
  return [{ severity: "error", code: "unreachable-goal", ...project.goalPlace, message, fix }];
}

/** Reports what the search left open, since silence would pass for a clean result. */
function notChecked(project: Project, cause: string, questions: readonly string[]): Diagnostic[] {
  const place = project.goalPlace ?? project.skills.values().next().value?.place;
  if (!place || questions.length === 0) return [];
  const message = `not checked, because ${cause}: ${questions.join("; ")}`;
  const fix = "Ask the planner, which searches for longer: worldbench plan, with --goal for a skill's preconditions.";
  return [{ severity: "info", code: "not-checked", ...place, message, fix }];
}

const GOAL_QUESTION = "whether some order of steps reaches the goal, and whether a skill leads to a dead end";

/** Finds faults of order, which take a search. It runs only where some skill undoes what is needed, or has parameters. */
export function lintOrdering(project: Project, reported: ReadonlySet<Need>, checksGoal: boolean): Diagnostic[] {
  if (!undoesSomething(project) && !hasParameters(project)) return [];
  const hasGoal = checksGoal && project.goal.length > 0;
  if (project.skills.size > MOST_SKILLS) {
    const questions = [...(hasGoal ? [GOAL_QUESTION] : []), "whether each skill can ever run"];
    return notChecked(project, `the project has over ${figure(MOST_SKILLS)} skills`, questions);
  }
  const [prover, relaxed] = [new Prover(project), lenient(project, reported)];
  const unchecked: Unchecked = { isGoalOpen: false, harmful: new Set(), waiting: new Set() };
  const found = [
    ...(hasGoal ? lintGoal(project, relaxed, prover, unchecked) : []),
    ...neverRuns(relaxed, prover, unchecked),
  ];
  const { isGoalOpen, harmful, waiting } = unchecked;
  const questions = [
    ...(isGoalOpen ? [GOAL_QUESTION] : []),
    ...(harmful.size > 0 ? [`whether ${inWords([...harmful])} can lead to a dead end`] : []),
    ...(waiting.size > 0 ? [`whether ${inWords([...waiting])} can ever run`] : []),
  ];
  return [...found, ...notChecked(project, "the search ran out", questions)];
}
