// Finds the actions that could give the agent a condition that it lacks.
import {
  type Action,
  actionCountOf,
  actionKey,
  actionsOf,
  addTo,
  argsOf,
  type Condition,
  doneKey,
  familyOf,
  hasPlaceholder,
  isOpenEnded,
  isRule,
  matchesPattern,
  producersOf,
  requiredFactsOf,
  type Skill,
  satisfies,
  specOf,
  stepOf,
  successEffects,
  usageOf,
  valueAfter,
} from "../../model";
import { bindAction, bindCondition, outputKeysOf, transitionsOf } from "../../planner";
import { beliefOf } from "../../world";
import type { Environment } from "./environment";

const MOST_ACTIONS = 50_000;

export class Suppliers {
  /** False when a skill has too many actions to go through. */
  readonly isComplete: boolean;
  readonly #environment: Environment;
  /** The actions of skills with parameters, by each key that they write or look at. */
  readonly #byKey = new Map<string, Action[]>();

  constructor(environment: Environment) {
    this.#environment = environment;
    const skills = [...environment.project.skills.values()].filter(({ parameters }) => parameters.length > 0);
    this.isComplete = skills.every((skill) => actionCountOf(skill) <= MOST_ACTIONS);
    for (const action of this.isComplete ? skills.flatMap((skill) => this.#meantActions(skill)) : []) {
      const { postconditions, observes, name } = action.skill;
      const keys = [...postconditions.map(({ key }) => key), ...observes, doneKey(name)];
      for (const key of new Set(keys)) addTo(this.#byKey, key, action);
    }
  }

  /** Leaves out those that the layout of the world rules out, such as going between rooms with no link. */
  #meantActions(skill: Skill): Action[] {
    const environment = this.#environment;
    const { project } = environment;
    const touched = [...project.skills.values()].flatMap(({ postconditions, observes }) =>
      [...postconditions.map(({ key }) => key), ...observes].map(familyOf),
    );
    const layout = requiredFactsOf(skill.preconditions).filter(
      ({ key }) => hasPlaceholder(key) && !touched.some((pattern) => matchesPattern(pattern, familyOf(key))),
    );
    const isRuledOut = (condition: Condition): boolean =>
      !isRule(condition) &&
      specOf(project, condition.key).kind === "flag" &&
      !environment.holds(condition, "truth") &&
      !environment.holds(condition, "belief") &&
      (environment.writtenBy.truth.get(condition.key) ?? 0) === 0;
    return [...actionsOf(skill)]
      .map(argsOf)
      .filter((args) => !layout.some((condition) => isRuledOut(bindCondition(condition, args ?? {}))))
      .map((args) => bindAction(skill, args));
  }

  /** Those that make it true, with the moves of a machine, and those that look at it while a look may still find it so. */
  of(condition: Condition): Action[] {
    const { project, world } = this.#environment;
    const plain = (skills: readonly Skill[]): Action[] =>
      skills.flatMap((skill) => (skill.parameters.length === 0 ? stepOf(skill) : []));
    const named = (names: readonly string[]): Skill[] => names.flatMap((name) => project.skills.get(name) ?? []);
    return this.#environment.keysRead([condition], "belief").flatMap((key) => {
      const [{ status, value }, spec] = [beliefOf(project, world, key), specOf(project, key)];
      const wasSo =
        status === "stale" && value !== undefined && (isRule(condition) || satisfies(condition, value, spec));
      const hasLooked = ({ skill }: Action): boolean =>
        world.completed.has(skill.name) && (skill.parameters.length === 0 || status !== "unknown");
      const mayFind = (action: Action): boolean =>
        status !== "known" && (wasSo || !hasLooked(action) || world.blocked.has(actionKey(action)));
      const mayMake = ({ skill }: Action): boolean => {
        const effect = successEffects(skill).findLast((each) => each.key === key);
        const after = effect && valueAfter(effect, spec);
        if (!effect || isRule(condition) || isOpenEnded(effect)) return effect !== undefined;
        return after !== undefined && satisfies(condition, after, spec);
      };
      const machine = project.machines.find(({ name }) => name === key);
      if (machine)
        return transitionsOf(machine)
          .map(({ skill }) => stepOf(skill))
          .filter(mayMake);
      const { madeBy = [], observedBy = [] } = usageOf(project).get(key) ?? {};
      const bound = this.#byKey.get(key) ?? [];
      const makers = [
        ...plain(isRule(condition) ? named(madeBy) : producersOf(project, condition)),
        ...bound.filter(mayMake),
      ];
      const lookers = [...plain(named(observedBy)), ...bound.filter(({ skill }) => skill.observes.includes(key))];
      // A skill that takes the fact from its output only looks.
      const changes = (action: Action): boolean => !outputKeysOf(action.skill).includes(key) || mayFind(action);
      return [...makers.filter(changes), ...lookers.filter(mayFind)];
    });
  }
}
