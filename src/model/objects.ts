// Kinds of objects, and `{kind}` in facts, `initial` and goals, where it stands for each object of the kind.
import { type Condition, isRule, leavesOf } from "./condition";
import type { Effect } from "./effect";
import { asPlaceholder, escapeForKey, fillPlaceholders, placeholdersOf } from "./placeholder";
import { formatLiteral, type Value } from "./value";

/** The objects of each kind, in file order. An object may be of several kinds. */
export type Objects = ReadonlyMap<string, readonly Value[]>;

/** One object for each use of a kind. A kind that a key names twice is used twice, which gives every pair. */
type Choice = ReadonlyMap<string, readonly Value[]>;
type Clause = { key: string; placeholder?: string };

function usesIn(clauses: readonly Clause[]): string[] {
  const counts = new Map<string, number>();
  for (const { key, placeholder } of clauses) {
    const kinds = placeholdersOf(key);
    for (const kind of placeholder === undefined ? kinds : [...kinds, placeholder])
      counts.set(kind, Math.max(counts.get(kind) ?? 1, kinds.filter((each) => each === kind).length));
  }
  return [...counts].flatMap(([kind, count]) => Array<string>(count).fill(kind));
}

/** The kinds that a key, a condition or an effect names, once for each object that it needs. */
export function kindsIn(item: string | Condition | Effect): string[] {
  if (typeof item === "string") return placeholdersOf(item);
  return usesIn("key" in item ? [item] : leavesOf([item]).flatMap((leaf) => (isRule(leaf) ? [] : leaf)));
}

/** How many items one with these kinds stands for. */
export const countFor = (objects: Objects, kinds: readonly string[]): number =>
  kinds.reduce((count, kind) => count * (objects.get(kind)?.length ?? 0), 1);

/** Every way to give each use of a kind an object. */
export const choicesOf = (objects: Objects, kinds: readonly string[]): Choice[] =>
  kinds.reduce<Choice[]>(
    (choices, kind) =>
      choices.flatMap((choice) =>
        (objects.get(kind) ?? []).map((object) => new Map(choice).set(kind, [...(choice.get(kind) ?? []), object])),
      ),
    [new Map()],
  );

function keyFor(template: string, choice: Choice): string {
  const seen: string[] = [];
  return fillPlaceholders(template, (kind) => {
    const object = choice.get(kind)?.[seen.filter((each) => each === kind).length];
    seen.push(kind);
    return escapeForKey(String(object));
  });
}

/** A key, or a one-line condition or effect, cut where it has a kind as its value. */
function clauseOf(line: string): Clause {
  const [, key = line, placeholder] = /^(.*[=<>]\s*)\{([^{}\s]+)\}\s*$/s.exec(line) ?? [];
  return { key, placeholder };
}

/** As `kindsIn`, for lines that are not read yet, and that all take the same objects. */
export const kindsInLines = (lines: readonly string[]): string[] => usesIn(lines.map(clauseOf));

/** A line with objects in place of its kinds. One that is only a kind becomes the object itself. */
export function fillKinds(line: string, choice: Choice): Value {
  const objectOf = (kind: string): Value => choice.get(kind)?.[0] as Value;
  const [whole, { key, placeholder }] = [asPlaceholder(line), clauseOf(line)];
  if (whole !== undefined) return objectOf(whole);
  return keyFor(key, choice) + (placeholder === undefined ? "" : formatLiteral(objectOf(placeholder)));
}

function conditionFor(condition: Condition, choice: Choice): Condition {
  if (isRule(condition)) {
    const say = condition.say && fillPlaceholders(condition.say, (kind) => choice.get(kind)?.[0]?.toString());
    const rule = say ? { ...condition, say } : condition;
    return rule.op === "rule"
      ? rule
      : { ...rule, conditions: rule.conditions.map((each) => conditionFor(each, choice)) };
  }
  const key = keyFor(condition.key, choice);
  if (!("placeholder" in condition)) return { ...condition, key };
  return { key, op: condition.op, value: choice.get(condition.placeholder as string)?.[0] as Value };
}

/** The keys that `at:{parcel}` stands for, each with its objects in the order of the key. */
export function keysFor(objects: Objects, template: string): { key: string; objects: Value[] }[] {
  const [head = "", ...tails] = fillPlaceholders(template, () => "{").split("{");
  return placeholdersOf(template).reduce<{ key: string; objects: Value[] }[]>(
    (starts, kind, index) => {
      const parts = (objects.get(kind) ?? []).map((object) => ({ object, text: escapeForKey(String(object)) }));
      return starts.flatMap((start) =>
        parts.map(({ object, text }) => ({
          key: start.key + text + tails[index],
          objects: [...start.objects, object],
        })),
      );
    },
    [{ key: head, objects: [] }],
  );
}

/** A condition is repeated whole, so `any` of two conditions on `{parcel}` must hold for each parcel. */
export function conditionsFor(objects: Objects, condition: Condition): Condition[] {
  const kinds = kindsIn(condition);
  return kinds.length === 0 ? [condition] : choicesOf(objects, kinds).map((choice) => conditionFor(condition, choice));
}

export function effectsFor(objects: Objects, effect: Effect): Effect[] {
  const kinds = kindsIn(effect);
  if (kinds.length === 0) return [effect];
  return choicesOf(objects, kinds).map((choice) => {
    const key = keyFor(effect.key, choice);
    if (effect.op !== "copy") return { ...effect, key };
    const value = choice.get(effect.placeholder)?.[0] as Value;
    return effect.sign ? { key, op: "shift", by: effect.sign * Number(value) } : { key, op: "set", value };
  });
}
