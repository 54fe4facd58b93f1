// Which actions a skill with parameters has. Facts are followed forward as if no step undid another, and joined with
// the skills' conditions, so the work follows what can happen and not the number of combinations.
import {
  type Action,
  addTo,
  admitLiteral,
  type Condition,
  declareFact,
  doneKey,
  type Effect,
  type FactCondition,
  familyOf,
  hasPlaceholder,
  isRule,
  leavesOf,
  type Parameter,
  type Project,
  placeholdersOf,
  plainOf,
  readsOfConditions,
  readsOfExpression,
  requiredFactsOf,
  requirementsOf,
  runningKey,
  type Skill,
  satisfies,
  specOf,
  stepOf,
  type Value,
} from "../../model";
import { check, judge, Scope, type World } from "../../world";
import { bindEffect } from "../bind";
import { KeySet } from "../key-set";
import type { PlanLimit } from "../plan";
import { knownValueOf } from "../predicted-value";
import { mayLapse } from "../timed";
import { type Filter, Join, perChoice, type Row } from "./join";
import { keyReader } from "./key-template";
import { actionMaker, argsAt, type Constants, pathsIn, pathsOf, slotOf, slotsOf } from "./rows";

const MOST_ACTIONS = 1_000_000;
/** Rows that a skill's join may visit for each action allowed, and what judging one condition counts as. */
const EFFORT = { perAction: 50, ofJudging: 40 };

/** Only for a machine does a condition depend on its fact's rules, and a machine is taken to be in every state. */
const ANY_FACT = declareFact("*", { type: "any" });

/** A value that a fact can have. `undefined` stands for all of them. */
type Listener = (key: string, value: Value | undefined) => void;

/** One skill's actions so far. */
interface Instances {
  skill: Skill;
  rows: Row[];
  effort: number;
  /** How many of the rows have had their effects followed. */
  followed: number;
  writers: ((row: Row) => unknown)[];
}

const isBindable = (parameters: readonly Parameter[], paths: readonly string[]): boolean =>
  paths.every((path) => slotOf(parameters, path) >= 0);

function inOrder(a: Row, b: Row): number {
  for (let slot = 0; slot < a.length; slot++) if (a[slot] !== b[slot]) return (a[slot] as number) - (b[slot] as number);
  return 0;
}

/** The numbers of the objects that make a condition true of a value, when each in turn is compared with it. */
function comparer({ values }: Parameter, condition: FactCondition): (value: Value | undefined) => number[] {
  const all = [...values.keys()];
  const names = values.every((object) => typeof object === "string") && new Map(all.map((at) => [values[at], [at]]));
  return (value) => {
    if (value === undefined) return all;
    if (names && condition.op === "==" && typeof value === "string") return names.get(value) ?? [];
    return all.filter((at) => satisfies({ ...condition, value: values[at] } as FactCondition, value, ANY_FACT));
  };
}

class Reachability {
  readonly #instances: Instances[];
  /** Set once there are too many actions, or too many to try. */
  culprit: Skill | undefined;
  readonly #project: Project;
  readonly #world: World;
  readonly #most: number;
  readonly #isUsable: ((action: Action) => boolean) | undefined;
  /** What steps or time may change. */
  readonly #changing: KeySet;
  /** The families whose members are named only when a step runs. */
  readonly #unnamed: KeySet;
  /** What one-line conditions ask about. */
  readonly #awaited: KeySet;
  readonly #busy = new Set<Instances>();
  readonly #byKey = new Map<string, Listener[]>();
  readonly #byTemplate: Listener[] = [];
  readonly #reached = new Map<string, Set<Value | undefined>>();
  readonly #news: { key: string; value: Value | undefined }[] = [];
  readonly #joins: Join[] = [];
  #count = 0;

  /** Without `followsEffects`, it finds the actions whose conditions may hold at once. */
  constructor(
    project: Project,
    world: World,
    skills: readonly Skill[],
    {
      most,
      followsEffects,
      isUsable,
    }: { most: number; followsEffects: boolean; isUsable?: (action: Action) => boolean },
  ) {
    this.#project = project;
    this.#world = world;
    this.#most = most;
    this.#isUsable = isUsable;
    const acting = followsEffects ? skills : [];
    const machines = project.machines.map(({ name }) => name);
    const writtenBy = ({ postconditions, observes }: Skill): string[] => [
      ...postconditions.map(({ key }) => key),
      ...observes,
    ];
    const builtIns = acting.flatMap(({ name }) => [doneKey(name), runningKey(name)]);
    this.#changing = new KeySet([...acting.flatMap(writtenBy).map(familyOf), ...builtIns, ...machines]);
    this.#unnamed = new KeySet(
      acting.flatMap((skill) =>
        writtenBy(skill)
          .filter((key) => !isBindable(skill.parameters, placeholdersOf(key)))
          .map(familyOf),
      ),
    );
    this.#awaited = new KeySet(
      acting.flatMap(({ preconditions }) => requiredFactsOf(preconditions).map(({ key }) => familyOf(key))),
    );
    this.#instances = skills.map((skill) => this.#instancesOf(skill, followsEffects));
    for (const name of machines) this.#reach(name, undefined);
    for (const key of world.facts.keys()) {
      const value = knownValueOf(project, world, key);
      if (value !== null) this.#reach(key, value);
    }
    this.#spread();
    for (const join of this.#joins) join.start();
    while (!this.culprit && this.#follow()) this.#spread();
  }

  #reach(key: string, value: Value | undefined): void {
    const values = this.#reached.get(key) ?? new Set();
    if (values.has(value) || values.has(undefined)) return;
    this.#reached.set(key, values.add(value));
    this.#news.push({ key, value });
  }

  /** Takes the effects of the actions that are new. True if they bring anything. */
  #follow(): boolean {
    for (const instances of this.#busy) {
      const { rows, writers } = instances;
      for (; instances.followed < rows.length; instances.followed++)
        for (let at = 0; at < writers.length; at++) writers[at]?.(rows[instances.followed] as Row);
    }
    this.#busy.clear();
    return this.#news.length > 0;
  }

  #spread(): void {
    const listeners = this.#byTemplate;
    for (const { key, value } of this.#news) {
      if (this.culprit) return;
      for (const hear of this.#byKey.get(key) ?? []) hear(key, value);
      for (let at = 0; at < listeners.length; at++) (listeners[at] as Listener)(key, value);
    }
    this.#news.length = 0;
  }

  #write(effect: Effect): void {
    const { key } = effect;
    if (hasPlaceholder(key)) return;
    if (effect.op !== "set") this.#reach(key, undefined);
    else this.#reach(key, admitLiteral(specOf(this.#project, key), effect.value) ?? effect.value);
  }

  /** Whether the facts that meet a condition can be listed: they can if a fact that was never set does not. */
  #isJoinable({ parameters }: Skill, condition: Condition): condition is FactCondition {
    if (isRule(condition) || !isBindable(parameters, pathsOf(condition))) return false;
    if (this.#unnamed.overlaps(familyOf(condition.key))) return false;
    const compared =
      "value" in condition && condition.placeholder && parameters[slotOf(parameters, condition.placeholder)];
    const holdsOf = (unset: Value): boolean =>
      compared ? comparer(compared, condition)(unset).length > 0 : satisfies(condition, unset, ANY_FACT);
    return !holdsOf(false) && !holdsOf(0);
  }

  #listen({ parameters }: Skill, condition: FactCondition, add: (row: Row) => void): void {
    const rowsOf = keyReader(parameters, condition.key);
    const slot = "value" in condition && condition.placeholder ? slotOf(parameters, condition.placeholder) : -1;
    const objectsFor = slot < 0 ? undefined : comparer(parameters[slot] as Parameter, condition);
    const [head = ""] = condition.key.split("{", 1);
    const hear: Listener = (key, value) => {
      if (!key.startsWith(head) || (!objectsFor && value !== undefined && !satisfies(condition, value, ANY_FACT)))
        return;
      for (const row of rowsOf(key)) {
        if (!objectsFor) add(row);
        else
          for (const object of objectsFor(value))
            if ([-1, object].includes(row[slot] as number)) add(row.with(slot, object));
      }
    };
    if (hasPlaceholder(condition.key)) this.#byTemplate.push(hear);
    else addTo(this.#byKey, condition.key, hear);
  }

  /** A condition that nothing can change is judged at once. Any other that cannot be joined is taken to come true. */
  #filtersOf(instances: Instances, condition: Condition, sizes: readonly number[]): Filter[] {
    const { skill } = instances;
    const { parameters, lets } = skill;
    const { keys, variables, args } = readsOfConditions([condition], lets);
    const expressions = [
      ...leavesOf([condition]).flatMap((leaf) => (isRule(leaf) ? leaf.expression : [])),
      ...(lets?.values() ?? []),
    ];
    const asksIfKnown = expressions.some(({ source }) => /\bknown\b/.test(source));
    if (variables.has("now") || asksIfKnown || keys.some((key) => this.#changing.overlaps(key))) return [];
    const slots = slotsOf(parameters, [...args, ...pathsIn(condition)]);
    const passes = perChoice(sizes, slots, (row) => {
      instances.effort += EFFORT.ofJudging;
      const scope = new Scope(this.#project, this.#world, stepOf(skill, argsAt(parameters, row)));
      return judge(scope, condition).truth === "true";
    });
    return [{ slots, passes }];
  }

  /** The names from `let` that depend only on arguments, and on facts that neither steps nor time change. */
  #constantsOf(skill: Skill): Constants {
    const [project, world] = [this.#project, this.#world];
    const mayChange = (key: string): boolean => this.#changing.overlaps(key) || mayLapse({ project, world }, key);
    const constants: Constants = new Map();
    for (const [name, expression] of skill.lets ?? []) {
      const { keys, variables } = readsOfExpression(expression, skill.lets);
      if ([...variables].some((variable) => variable !== "args") || keys.some(mayChange)) continue;
      constants.set(name, (args) => {
        const value = plainOf(new Scope(project, world, stepOf(skill, args)).lookUp(name).value);
        return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)
          ? (value as Value)
          : undefined;
      });
    }
    return constants;
  }

  actions(fillsConstants: boolean): Action[] {
    return this.#instances.flatMap(({ skill, rows }) => {
      if (skill.parameters.length === 0) return stepOf(skill);
      return rows.sort(inOrder).map(actionMaker(skill, fillsConstants ? this.#constantsOf(skill) : new Map()));
    });
  }

  #instancesOf(skill: Skill, followsEffects: boolean): Instances {
    const { parameters } = skill;
    const sizes = parameters.map(({ values }) => values.length);
    const instances: Instances = { skill, rows: [], effort: 0, followed: 0, writers: [] };
    const looks = skill.observes.map((key): Effect => ({ key, op: "copy", placeholder: "output.value" }));
    instances.writers = [...skill.postconditions, ...looks]
      .filter((effect) => followsEffects && effect.op !== "forget" && this.#awaited.overlaps(familyOf(effect.key)))
      .map((effect) =>
        perChoice(sizes, slotsOf(parameters, pathsOf(effect)), (row) => {
          this.#write(bindEffect(effect, argsAt(parameters, row)));
          return true;
        }),
      );
    const found = (row: Row): void => {
      if (this.#isUsable?.(stepOf(skill, argsAt(parameters, row))) === false) return;
      if (instances.followed === instances.rows.length) this.#busy.add(instances);
      if (instances.rows.push(row) === 1 && followsEffects) this.#reach(doneKey(skill.name), true);
      if (++this.#count > this.#most)
        this.culprit = this.#instances.reduce((most, other) =>
          other.rows.length > most.rows.length ? other : most,
        ).skill;
    };
    const mayGoOn = (): boolean => {
      if (++instances.effort > EFFORT.perAction * MOST_ACTIONS) this.culprit = skill;
      return !this.culprit;
    };
    const requirements = requirementsOf(skill.preconditions);
    const joined = requirements.filter((condition) => this.#isJoinable(skill, condition));
    const filters = requirements.flatMap((condition) =>
      joined.includes(condition as FactCondition) ? [] : this.#filtersOf(instances, condition, sizes),
    );
    const tables = joined.map((condition) => slotsOf(parameters, pathsOf(condition)));
    const join = new Join(sizes, tables, filters, found, mayGoOn);
    for (const [table, condition] of joined.entries()) this.#listen(skill, condition, (row) => join.add(table, row));
    this.#joins.push(join);
    return instances;
  }
}

/**
 * The actions of these skills that some steps may lead to, in the order of the skills and their objects, and bound as
 * by `bindAction`. A skill without parameters is always among them, so that a plan can say why it is of no use.
 */
export function reachableActions(
  project: Project,
  world: World,
  skills: readonly Skill[],
  isUsable: ((action: Action) => boolean) | undefined,
): Action[] | PlanLimit {
  const options = { most: MOST_ACTIONS, followsEffects: true, isUsable };
  const reachability = new Reachability(project, world, skills, options);
  const { culprit } = reachability;
  return culprit ? { kind: "actions", skill: culprit.name, most: MOST_ACTIONS } : reachability.actions(true);
}

/** The actions of a skill that pass the gate now, bound as by `bindAction`. It stops looking at about `most`. */
export function readyActions(project: Project, world: World, skill: Skill, most = 10_000): Action[] {
  const isUsable = (action: Action): boolean => check(project, world, action).allowed;
  if (skill.parameters.length === 0) return [stepOf(skill)].filter(isUsable);
  return new Reachability(project, world, [skill], { most, followsEffects: false, isUsable }).actions(false);
}
