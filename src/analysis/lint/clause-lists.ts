import {
  type Condition,
  type Diagnostic,
  type Effect,
  formatCondition,
  formatEffect,
  guardsOf,
  namesIn,
  type Place,
  type Project,
  type ProjectEdit,
  referenceListsOf,
  type Skill,
  type Subject,
  skillReferences,
  TRIGGER_FIELDS,
} from "../../model";
import { placeIn, type Sources } from "../sources";

/** A list of conditions or effects, as it stands in a file. */
export interface ClauseList<Clause> {
  /** Completes "… needs x". */
  owner: string;
  clauses: readonly Clause[];
  format(clause: Clause): string;
  placeOf(index: number): Place;
  /** Undefined where no edit can reach the list. */
  target: (Subject & { field: string }) | undefined;
}

/** One item of such a list. */
export interface Use<Clause> {
  list: ClauseList<Clause>;
  index: number;
  clause: Clause;
}

export const usesIn = <Clause>(list: ClauseList<Clause>): Use<Clause>[] =>
  list.clauses.map((clause, index) => ({ list, index, clause }));

export const placeOf = <Clause>({ list, index }: Use<Clause>): Place => list.placeOf(index);

function listOf<Clause>(
  skill: Skill,
  field: string,
  clauses: readonly Clause[],
  format: (clause: Clause) => string,
): ClauseList<Clause> {
  const target = { kind: "skill", name: skill.name, field } as const;
  return { owner: skill.name, clauses, format, placeOf: (index) => placeIn(skill, `${field}.${index}`), target };
}

export const preconditionsOf = (skill: Skill): ClauseList<Condition> =>
  listOf(skill, "preconditions", skill.preconditions, formatCondition);

export const effectListsOf = (skill: Skill): ClauseList<Effect>[] =>
  skillReferences(skill).flatMap(({ kind, field, items }) =>
    kind === "effect" ? listOf(skill, field, items, formatEffect) : [],
  );

export const isGoal = ({ target }: ClauseList<Condition>): boolean => target?.kind === "world";

/** Every list whose conditions must hold together: of skills, triggers, machines and the goal. */
export function conditionListsOf(project: Project, sources: Sources): ClauseList<Condition>[] {
  const inWorldFile = (
    owner: string,
    clauses: readonly Condition[],
    start: Place,
    target?: Subject & { field: string },
  ): ClauseList<Condition> => ({
    owner,
    clauses,
    format: formatCondition,
    target,
    placeOf(index) {
      const condition = clauses[index] as Condition;
      const exact = sources.find(start, formatCondition(condition));
      return exact === start ? sources.find(start, namesIn([condition])[0] ?? "") : exact;
    },
  });
  const { skills, triggers, machines, goal, goalPlace } = project;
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
    ...(goalPlace ? [inWorldFile("the goal", goal, goalPlace, { kind: "world", name: "", field: "goal" })] : []),
  ];
}

export function removal<Clause>({ list, clause }: Use<Clause>): Diagnostic["repair"] {
  const item = list.format(clause);
  return list.target && { label: `Remove ${item}`, edits: [{ op: "remove-item", ...list.target, item }] };
}

/** Rewrites every one of the uses, or offers nothing. */
export function rewriting<Clause>(uses: readonly Use<Clause>[], meant: Clause): Diagnostic["repair"] {
  const edits = uses.flatMap(({ list: { target, format }, clause }): ProjectEdit[] =>
    target ? [{ op: "replace-item", ...target, item: format(clause), replacement: format(meant) }] : [],
  );
  return edits.length === uses.length ? { label: `Change to ${uses[0]?.list.format(meant)}`, edits } : undefined;
}
