import {
  addTo,
  asNumber,
  builtInOf,
  type Condition,
  doneKey,
  type Effect,
  type FactCondition,
  type FactSpec,
  failuresKey,
  familyOf,
  formatCondition,
  guardsOf,
  hasPlaceholder,
  isOpenEnded,
  isScratchKey,
  matchesPattern,
  namesIn,
  type Project,
  perProject,
  requiredFactsOf,
  runningKey,
  type Skill,
  satisfies,
  specOf,
  startingValuesOf,
  successEffects,
  unsetValue,
  type Value,
  valueAfter,
  writeOf,
} from "../model";

/** One distinct condition, with who needs it and where it can come from. */
export interface Need {
  condition: FactCondition;
  spec: FactSpec;
  neededBy: Skill[];
  /** Also those whose effect is refused or unsure, since that is reported where it is written. */
  makers: Skill[];
  holdsAtStart: boolean;
  /** Something other than a skill is expected to report the fact. */
  isFromOutside: boolean;
}

interface Supply {
  needs: readonly Need[];
  needOf(condition: Condition): Need | undefined;
  needsOf(skill: Skill): readonly Need[];
  madeBy(skill: Skill): readonly Need[];
  needsOn(key: string): readonly Need[];
}

function isMetBy({ condition, spec }: Pick<Need, "condition" | "spec">, value: Value | undefined): boolean {
  return value !== undefined && spec.kind !== "scratch" && satisfies(condition, value, spec);
}

/** Whether a condition is the same for every action. */
export const isFixed = (condition: FactCondition): boolean =>
  !hasPlaceholder(condition.key) && !("placeholder" in condition);

/** A shift or a computed effect may make anything true. */
export const makes = (effect: Effect, need: Need): boolean =>
  isOpenEnded(effect) || isMetBy(need, valueAfter(effect, need.spec));

/** The conditions that a skill's success leaves untrue. */
export function undoneBy(supply: Supply, skill: Skill): Need[] {
  return successEffects(skill).flatMap((effect) => supply.needsOn(effect.key).filter((need) => !makes(effect, need)));
}

export const isGiven = (need: Need): boolean => need.holdsAtStart || need.isFromOutside;

const doneKeysOf = perProject(({ skills }) => new Set([...skills.keys()].map(doneKey)));

/** By its name as a key spells it: `Make-tea` for `Make tea`. */
export const hasSkillKeyed = (project: Project, name: string): boolean => doneKeysOf(project).has(doneKey(name));

function isFromOutside(project: Project, key: string, { kind, owners }: FactSpec): boolean {
  const builtIn = builtInOf(key);
  if (kind === "flag") return builtIn !== undefined && builtIn.kind !== "done" && hasSkillKeyed(project, builtIn.skill);
  return kind === "machine" || (kind === "declared" && (owners?.some((owner) => !project.skills.has(owner)) ?? true));
}

export function holdsAtStart(project: Project, condition: FactCondition): boolean {
  const [{ key }, spec] = [condition, specOf(project, condition.key)];
  return isMetBy({ condition, spec }, startingValuesOf(project).get(key) ?? unsetValue(spec, key));
}

/** Whether some key fits both. Two patterns share one unless their fixed starts or ends disagree. */
export function overlap(a: string, b: string): boolean {
  const [left, right] = [a.split("*"), b.split("*")];
  if (left.length === 1 || right.length === 1) return matchesPattern(a, b) || matchesPattern(b, a);
  const [head, tail, otherHead, otherTail] = [left[0], left.at(-1), right[0], right.at(-1)] as [
    string,
    string,
    string,
    string,
  ];
  return (
    (head.startsWith(otherHead) || otherHead.startsWith(head)) && (tail.endsWith(otherTail) || otherTail.endsWith(tail))
  );
}

/** The keys and patterns that a skill, the start or an event may give a value. */
const suppliedOf = perProject((project) => {
  const skills = [...project.skills.values()];
  const declared = [...project.facts.values(), ...project.families];
  const keys = new Set([
    ...startingValuesOf(project).keys(),
    ...declared.filter((spec) => isFromOutside(project, spec.key, spec)).map(({ key }) => key),
    ...skills.flatMap((skill) => namesIn([...successEffects(skill), ...skill.onFailure, ...skill.observes])),
    ...skills.flatMap(({ name }) => [runningKey(name), failuresKey(name)]),
  ]);
  return { keys, patterns: [...keys].filter((key) => key.includes("*")) };
});

/** Whether anything gives a value to a key, or to some key of a pattern. */
export function isSupplied(project: Project, key: string): boolean {
  const { keys, patterns } = suppliedOf(project);
  if (isScratchKey(key)) return false;
  return keys.has(key) || (key.includes("*") ? [...keys] : patterns).some((other) => overlap(key, other));
}

/** Spares a fact with thousands of values from testing each effect against each `==`. */
const slot = (key: string, value: Value | undefined): string =>
  value === undefined ? key : `${key} ${asNumber(value) ?? value}`;

export const supplyOf = perProject((project): Supply => {
  const byText = new Map<string, Need>();
  const [byKey, bySlot] = [new Map<string, Need[]>(), new Map<string, Need[]>()];
  const [needed, made] = [new Map<Skill, Need[]>(), new Map<Skill, Need[]>()];

  const note = (condition: FactCondition): Need => {
    const [{ key }, text] = [condition, formatCondition(condition)];
    const known = byText.get(text);
    if (known) return known;
    const spec = specOf(project, key);
    const fromOutside = condition.op === "stale" || isFromOutside(project, key, spec);
    const need: Need = {
      condition,
      spec,
      neededBy: [],
      makers: [],
      holdsAtStart: holdsAtStart(project, condition),
      isFromOutside: fromOutside,
    };
    byText.set(text, need);
    addTo(byKey, key, need);
    addTo(bySlot, slot(key, condition.op === "==" ? condition.value : undefined), need);
    return need;
  };
  const keysLike = (key: string): string[] =>
    hasPlaceholder(key) ? [...byKey.keys()].filter((other) => matchesPattern(familyOf(key), other)) : [key];
  const metBy = (effect: Effect): Need[] => {
    if (hasPlaceholder(effect.key)) return keysLike(effect.key).flatMap((key) => metBy({ ...effect, key }));
    if (isOpenEnded(effect)) return byKey.get(effect.key) ?? [];
    const spec = byKey.get(effect.key)?.[0]?.spec;
    if (!spec) return [];
    const value = valueAfter(effect, spec);
    // A slip in the value is reported where it is written, and not again by all who wait for the right one.
    if (value === undefined) return writeOf(effect, spec).kind === "bad-value" ? (byKey.get(effect.key) ?? []) : [];
    const candidates = [effect.key, slot(effect.key, value)].flatMap((name) => bySlot.get(name) ?? []);
    return candidates.filter((need) => isMetBy(need, value));
  };

  for (const skill of project.skills.values()) {
    const needs = [...new Set(requiredFactsOf(skill.preconditions).filter(isFixed).map(note))];
    for (const need of needs) need.neededBy.push(skill);
    needed.set(skill, needs);
  }
  const watched = project.triggers.flatMap(({ when, goal }) => [...when, ...goal]);
  requiredFactsOf([...project.goal, ...watched, ...project.machines.flatMap(guardsOf).flat()]).forEach(note);
  for (const skill of project.skills.values()) {
    const written = [...successEffects(skill), ...skill.onFailure].flatMap(metBy);
    const needs = [
      ...new Set([...written, ...skill.observes.flatMap(keysLike).flatMap((key) => byKey.get(key) ?? [])]),
    ];
    for (const need of needs) need.makers.push(skill);
    made.set(skill, needs);
  }
  return {
    needs: [...byText.values()],
    needOf: (condition) => byText.get(formatCondition(condition)),
    needsOf: (skill) => needed.get(skill) ?? [],
    madeBy: (skill) => made.get(skill) ?? [],
    needsOn: (key) => byKey.get(key) ?? [],
  };
});

/** What can be had if nothing is ever undone. Whatever is not reached here is out of reach for certain. */
export class Reach {
  readonly needs = new Set<Need>();
  /** In the order in which they can first run. */
  readonly skills = new Set<Skill>();
  readonly #supply: Supply;
  readonly #waiting = new Map<Skill, number>();

  constructor(project: Project) {
    this.#supply = supplyOf(project);
    for (const skill of project.skills.values()) {
      if (this.#supply.needsOf(skill).length === 0) this.skills.add(skill);
    }
    this.assume([...this.#supply.needs.filter(isGiven), ...[...this.skills].flatMap(this.#supply.madeBy)]);
  }

  assume(needs: Iterable<Need>): void {
    const queue = [...needs];
    for (const need of queue) {
      if (this.needs.has(need)) continue;
      this.needs.add(need);
      for (const skill of need.neededBy) {
        const left = (this.#waiting.get(skill) ?? this.#supply.needsOf(skill).length) - 1;
        this.#waiting.set(skill, left);
        if (left > 0) continue;
        this.skills.add(skill);
        for (const next of this.#supply.madeBy(skill)) queue.push(next);
      }
    }
  }

  /** What the makers of a condition are still waiting for. */
  behind(need: Need): Need[] {
    return need.makers.flatMap(this.#supply.needsOf).filter((other) => !this.needs.has(other));
  }
}
