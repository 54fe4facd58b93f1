import {
  type Condition,
  countFor,
  type Diagnostic,
  type Effect,
  effectLabelOf,
  type FactCondition,
  formatCondition,
  formatEffect,
  guardsOf,
  isEffect,
  isRule,
  kindsIn,
  labelOf,
  leavesOf,
  namesIn,
  type Place,
  type Project,
  type ProjectEdit,
  referenceListsOf,
  requiredFactsOf,
  type Skill,
  type Subject,
  skillReferences,
  TRIGGER_FIELDS,
} from "../../model";
import { placeIn, type Sources } from "../sources";

type Item = Condition | Effect;

/** A list of conditions or effects, as it stands in a file. */
export interface ClauseList<Clause> {
  /** Completes "… needs x". */
  owner: string;
  clauses: readonly Clause[];
  format(clause: Clause): string;
  placeOf(index: number): Place;
  /** Undefined where no edit can reach the list. */
  target: (Subject & { field: string }) | undefined;
  /** Whose list it is. */
  skill?: Skill;
  /** For a goal: the condition with `{kind}` that an item was written out from. No edit can reach such an item. */
  templateOf?(index: number): Condition | undefined;
}

/** One item of such a list, or a part of the rule that is the item. */
export interface Use<Clause> {
  list: ClauseList<Item>;
  index: number;
  clause: Clause;
}

export const usesIn = <Clause extends Item>(list: ClauseList<Clause>): Use<Clause>[] =>
  list.clauses.map((clause, index) => ({ list, index, clause }));

/** Every one-line condition of a list, also within its rules. */
export const factUsesIn = (list: ClauseList<Condition>): Use<FactCondition>[] =>
  usesIn(list).flatMap((use) => leavesOf([use.clause]).flatMap((clause) => (isRule(clause) ? [] : { ...use, clause })));

/** Those of them that must hold for something to go ahead. */
export const needUsesIn = (list: ClauseList<Condition>): Use<FactCondition>[] =>
  list.skill && list.target?.field !== "preconditions"
    ? []
    : usesIn(list).flatMap((use) => requiredFactsOf([use.clause]).map((clause) => ({ ...use, clause })));

/** Keeps one of those that come from the same `{kind}` condition, so that a fault is told once and not for each object. */
export function oncePerTemplate<Found extends { use: Use<Item> }>(found: readonly Found[]): Found[] {
  const told = new Set<Condition>();
  return found.filter(({ use: { list, index } }) => {
    const template = list.templateOf?.(index);
    return !template || (!told.has(template) && told.add(template));
  });
}

export const placeOf = <Clause>({ list, index }: Use<Clause>): Place => list.placeOf(index);

function listOf<Clause>(
  skill: Skill,
  field: string,
  clauses: readonly Clause[],
  format: (clause: Clause) => string,
): ClauseList<Clause> {
  const target = { kind: "skill", name: skill.name, field } as const;
  return { owner: skill.name, clauses, format, placeOf: (index) => placeIn(skill, `${field}.${index}`), target, skill };
}

export const preconditionsOf = (skill: Skill): ClauseList<Condition> =>
  listOf(skill, "preconditions", skill.preconditions, formatCondition);

export const effectListsOf = (skill: Skill): ClauseList<Effect>[] =>
  skillReferences(skill).flatMap(({ kind, field, items }) =>
    kind === "effect" ? listOf(skill, field, items, formatEffect) : [],
  );

export const isGoal = ({ target }: ClauseList<Item>): boolean => target?.kind === "world";

/** Every list whose conditions must hold together: of skills, triggers, machines and the goal. */
export function conditionListsOf(project: Project, sources: Sources): ClauseList<Condition>[] {
  const inWorldFile = (
    owner: string,
    clauses: readonly Condition[],
    start: Place,
    target?: Subject & { field: string },
    templates: readonly (Condition | undefined)[] = [],
  ): ClauseList<Condition> => ({
    owner,
    clauses,
    format: formatCondition,
    target,
    templateOf: (index) => templates[index],
    placeOf(index) {
      const condition = templates[index] ?? (clauses[index] as Condition);
      const exact = sources.find(start, formatCondition(condition));
      return exact === start ? sources.find(start, namesIn([condition])[0] ?? "") : exact;
    },
  });
  const { skills, triggers, machines, goal, goalPlace, objects, stated } = project;
  const templates = stated.goal.flatMap((condition) => {
    const kinds = kindsIn(condition);
    return kinds.length === 0 ? undefined : Array<Condition>(countFor(objects, kinds)).fill(condition);
  });
  return [
    ...[...skills.values()].flatMap((skill) =>
      skillReferences(skill).flatMap(({ kind, field, items }) =>
        kind === "condition" ? listOf(skill, field, items, formatCondition) : [],
      ),
    ),
    ...triggers.flatMap((trigger) =>
      referenceListsOf(TRIGGER_FIELDS, trigger).flatMap(({ kind, field, items }) => {
        const { name, place } = trigger;
        return kind === "condition"
          ? inWorldFile(`the trigger ${name}`, items, place, { kind: "trigger", name, field })
          : [];
      }),
    ),
    ...machines.flatMap((machine) =>
      guardsOf(machine).map((when) => inWorldFile(`the machine ${machine.name}`, when, machine.place)),
    ),
    ...(goalPlace
      ? [inWorldFile("the goal", goal, goalPlace, { kind: "world", name: "", field: "goal" }, templates)]
      : []),
  ];
}

/** Offers nothing for a part of a rule. */
export function removal({ list, index, clause }: Use<Item>): Diagnostic["repair"] {
  if (!list.target || list.templateOf?.(index) || list.clauses[index] !== clause) return undefined;
  const label = `Remove ${clauseLabelOf(clause)}`;
  return { label, edits: [{ op: "remove-item", ...list.target, item: list.format(clause) }] };
}

function replaced(item: Item, parts: ReadonlySet<Item>, meant: Item): Item {
  if (parts.has(item)) return meant;
  if (!("conditions" in item)) return item;
  return { ...item, conditions: item.conditions.map((each) => replaced(each, parts, meant) as Condition) };
}

/** Rewrites every one of the uses, or offers nothing. */
export function rewriting<Clause extends Item>(uses: readonly Use<Clause>[], meant: Clause): Diagnostic["repair"] {
  if (uses.some(({ list, index }) => !list.target || list.templateOf?.(index))) return undefined;
  const parts = new Set<Item>(uses.map(({ clause }) => clause));
  const edits = uses.flatMap(({ list, index }, at): ProjectEdit[] => {
    const { target, format, clauses } = list;
    const item = clauses[index] as Item;
    if (!target || (uses[at - 1]?.list === list && uses[at - 1]?.index === index)) return [];
    return [{ op: "replace-item", ...target, item: format(item), replacement: format(replaced(item, parts, meant)) }];
  });
  return { label: `Change to ${clauseLabelOf(meant)}`, edits };
}

export const clauseLabelOf = (item: Item): string => (isEffect(item) ? effectLabelOf(item) : labelOf(item));
