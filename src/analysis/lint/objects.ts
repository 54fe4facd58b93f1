// Finds objects that do not fit where they are used.
import {
  admitLiteral,
  type Diagnostic,
  describeValues,
  type Effect,
  escapeForKey,
  type FactCondition,
  familyOf,
  formatEffect,
  hasPlaceholder,
  inWords,
  isRule,
  isShift,
  leavesOf,
  matchesPattern,
  movedKey,
  nearestName,
  objectNamesOf,
  type Project,
  placeholdersOf,
  readsOfConditions,
  type Skill,
  usageOf,
} from "../../model";
import { placeIn, type Sources } from "../sources";
import { clauseLabelOf, effectListsOf, factUsesIn, placeOf, preconditionsOf, type Use, usesIn } from "./clause-lists";
import { parameterAt, sharedSpecOf } from "./instances";

function emptyKinds(skill: Skill): Diagnostic[] {
  return skill.parameters
    .filter(({ values }) => values.length === 0)
    .slice(0, 1)
    .map(({ kind }) => ({
      severity: "warning",
      code: "never-runs",
      ...placeIn(skill, "for"),
      message: `${skill.name} can never run: the kind ${kind} has no objects`,
      fix: `List them under objects.`,
    }));
}

/** A parameter that is given to a fact, or compared with one, that does not take its objects. */
function foreignValues(project: Project, skill: Skill): Diagnostic[] {
  const guarded = readsOfConditions(skill.preconditions, skill.lets).args;
  const uses: Use<FactCondition | Effect>[] = [
    ...factUsesIn(preconditionsOf(skill)),
    ...effectListsOf(skill).flatMap(usesIn),
  ];
  return uses.flatMap((use): Diagnostic[] => {
    const { clause } = use;
    const parameter = "placeholder" in clause ? parameterAt(skill, clause.placeholder) : undefined;
    const spec = parameter && sharedSpecOf(project, skill, clause.key);
    if (!parameter || spec?.kind !== "declared" || (clause.op === "copy" && isShift(clause))) return [];
    const foreign = parameter.values.filter((value) => admitLiteral(spec, value) === undefined).map(String);
    const isHopeless = foreign.length === parameter.values.length;
    // A precondition may keep the other objects away.
    if (foreign.length === 0 || (!isHopeless && (clause.op !== "copy" || guarded.has(parameter.name)))) return [];
    const says = `${skill.name} says ${clauseLabelOf(clause)}`;
    return [
      {
        severity: isHopeless ? "error" : "warning",
        code: "bad-value",
        ...placeOf(use),
        message: `${says}, but ${clause.key} takes ${describeValues(spec)}, not ${inWords(foreign)}`,
        fix: parameter.kind
          ? `Declare the fact with values: ${parameter.kind}, or change the parameter's kind.`
          : "Change the parameter's list, or the fact's values.",
      },
    ];
  });
}

/** The patterns of the keys that objects are filled into, each with only parameters in it. */
function familiesOf(project: Project): Set<string> {
  const ofSkills = [...project.skills.values()].flatMap((skill) =>
    [...leavesOf(skill.preconditions), ...skill.postconditions].flatMap((clause) => {
      if ("key" in clause)
        return placeholdersOf(clause.key).every((path) => parameterAt(skill, path)) ? clause.key : [];
      const reads = isRule(clause) ? clause.expression.facts : [];
      return reads.flatMap(({ key, paths }) =>
        paths.every((path) => parameterAt(skill, path)) && paths.length === key.split("*").length - 1
          ? key.replaceAll("*", "{_}")
          : [],
      );
    }),
  );
  return new Set([...project.stated.templates.map(({ key }) => key), ...ofSkills].filter(hasPlaceholder).map(familyOf));
}

/** In `link:hall:studdy` a slip makes a fact that no action reads, and the plan is quietly worse or missing. */
function unknownObjects(project: Project, sources: Sources, worldFile: string | undefined): Diagnostic[] {
  const families = [...familiesOf(project)];
  const objects = new Set([...objectNamesOf(project)].map(escapeForKey));
  const names = [...objects];
  /** Where an object may hold the text between two places, a key cannot be cut into its objects for sure. */
  const isClear = (family: string): boolean =>
    family
      .split("*")
      .slice(1, -1)
      .every((between) => !names.some((name) => name.includes(between)));
  const unclear = new Set(families.filter((family) => !isClear(family)));
  const goal = leavesOf(project.goal).flatMap((leaf) => ("key" in leaf ? leaf.key : []));
  return project.stated.initial.flatMap((effect): Diagnostic[] => {
    const { key } = effect;
    const { neededBy = [], triggers = [], machines = [] } = usageOf(project).get(key) ?? {};
    const isRead = neededBy.length + triggers.length + machines.length > 0 || goal.includes(key);
    if (worldFile === undefined || hasPlaceholder(key) || isRead || project.facts.has(key)) return [];
    const fitting = families.filter((family) => matchesPattern(family, key));
    const strangers = fitting.map((family) => {
      const parts = movedKey(key, family, `${"*\n".repeat(family.split("*").length - 1)}`)
        .trimEnd()
        .split("\n");
      return unclear.has(family) ? undefined : parts.find((part) => !objects.has(part));
    });
    const [stranger] = strangers;
    if (stranger === undefined || strangers.includes(undefined)) return [];
    const near = nearestName(stranger, names);
    const item = formatEffect(effect);
    const replacement = formatEffect({ ...effect, key: key.replace(stranger, () => near ?? "") });
    return [
      {
        severity: "warning",
        code: "unknown-object",
        ...sources.find({ file: worldFile, line: 1 }, key),
        message: `initial has ${key}, which no action reads: there is no object named ${stranger}`,
        fix: near ? `Did you mean ${near}?` : `Add ${stranger} to a kind under objects.`,
        repair:
          near === undefined
            ? undefined
            : {
                label: `Change to ${replacement}`,
                edits: [{ op: "replace-item", kind: "world", name: "", field: "initial", item, replacement }],
              },
      },
    ];
  });
}

export const lintObjects = (project: Project, sources: Sources, worldFile: string | undefined): Diagnostic[] => [
  ...[...project.skills.values()]
    .filter(({ parameters }) => parameters.length > 0)
    .flatMap((skill) => [...emptyKinds(skill), ...foreignValues(project, skill)]),
  ...(objectNamesOf(project).size > 0 ? unknownObjects(project, sources, worldFile) : []),
];
