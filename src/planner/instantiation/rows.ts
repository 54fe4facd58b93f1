// A skill's actions as rows of object numbers, and the way back from a row to an action.
import {
  type Action,
  type Args,
  type Condition,
  type Effect,
  type FactCondition,
  isRule,
  keyOfAction,
  leavesOf,
  type Parameter,
  placeholdersOf,
  readsOfExpression,
  type Skill,
  stepOf,
  type Value,
} from "../../model";
import { argumentNamed, bindCondition, bindEffect } from "../bind";
import { perChoice, type Row } from "./join";

/** The number of the parameter that a placeholder's path names, or -1. */
export const slotOf = (parameters: readonly Parameter[], path: string): number =>
  parameters.findIndex(({ name }) => name === argumentNamed(path));

/** The parameters among some paths. `*` stands for all of them. */
export const slotsOf = (parameters: readonly Parameter[], paths: readonly string[]): number[] =>
  paths.includes("*")
    ? [...parameters.keys()]
    : [...new Set(paths.map((path) => slotOf(parameters, path)))].filter((slot) => slot >= 0);

export const pathsOf = (clause: FactCondition | Effect): string[] =>
  "placeholder" in clause && clause.placeholder !== undefined
    ? [...placeholdersOf(clause.key), clause.placeholder]
    : placeholdersOf(clause.key);

export const pathsIn = (condition: Condition): string[] =>
  leavesOf([condition]).flatMap((leaf) => (isRule(leaf) ? [] : pathsOf(leaf)));

export function argsAt(parameters: readonly Parameter[], row: Row): Args {
  const args: Record<string, Value> = {};
  for (let slot = 0; slot < parameters.length; slot++) {
    const { name, values } = parameters[slot] as Parameter;
    args[name] = values[row[slot] as number] as Value;
  }
  return args;
}

/** Gives a name from `let` its value for some arguments, if it has one that no plan can change. */
export type Constants = Map<string, (args: Args) => Value | undefined>;

/** Makes actions as `bindAction` does, with the constants filled in too. They share each clause that they fill in alike. */
export function actionMaker(skill: Skill, constants: Constants): (row: Row) => Action {
  const { parameters, lets } = skill;
  const sizes = parameters.map(({ values }) => values.length);
  function binder<T>(paths: readonly string[], bind: (args: Args) => T): (row: Row) => T {
    const named = [...(lets ?? [])].filter(([name]) => constants.has(name) && paths.includes(name));
    const read = named.flatMap(([, expression]) => [...readsOfExpression(expression, lets).args]);
    return perChoice(sizes, slotsOf(parameters, [...paths, ...read]), (row) => {
      const args = argsAt(parameters, row);
      if (named.length === 0) return bind(args);
      return bind({
        ...Object.fromEntries(
          named.map(([name]) => [name, constants.get(name)?.(args)]).filter(([, value]) => value !== undefined),
        ),
        ...args,
      });
    });
  }
  const needs = skill.preconditions.map((need) => binder(pathsIn(need), (args) => bindCondition(need, args)));
  const effects = skill.postconditions.map((effect) => binder(pathsOf(effect), (args) => bindEffect(effect, args)));
  const looks = skill.observes.map((key) => binder(placeholdersOf(key), (args) => keyOfAction(key, { args })));
  return (row) => {
    const preconditions = needs.map((bind) => bind(row));
    const postconditions = effects.map((bind) => bind(row));
    const observes = looks.length === 0 ? skill.observes : looks.map((bind) => bind(row));
    return stepOf({ ...skill, preconditions, postconditions, observes }, argsAt(parameters, row));
  };
}
