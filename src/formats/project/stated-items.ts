// Reads `goal` and `initial`, whose items may hold `{kind}`, and writes them out for each object.
import {
  admitLiteral,
  admitValue,
  type Condition,
  conditionsFor,
  describeValues,
  type Effect,
  effectsFor,
  kindsIn,
  type Objects,
  type Parsed,
  type Project,
  parsed,
  parseEffect,
  parseKey,
  specOf,
  unreadable,
  type Value,
} from "../../model";
import type { Located } from "../syntax/collections";
import { type Field, parsedText } from "../syntax/field";
import { didYouMean, type Findings } from "../syntax/findings";
import type { Node } from "../syntax/tree";
import { condition } from "./clauses";
import { kindChecker, positionOfText } from "./object-fields";

/** An item with what it was read from, so that a later check can point into it. */
export interface Stated<T> {
  item: T;
  node: Node;
}

const stated = <T>(field: Field<T>): Field<Stated<T>> => ({
  schema: field.schema,
  read(node, name, findings) {
    const item = field.read(node, name, findings);
    return item === undefined ? undefined : { item, node };
  },
});

function parseStart(text: string): Parsed<Effect> {
  const effect = parseEffect(text, { placeholders: true });
  if (!text.includes("=")) {
    const key = parseKey(text, { placeholders: true });
    if (key.ok) return parsed({ key: key.value, op: "set", value: true });
    const isNegated = effect.ok && effect.value.op === "set";
    return isNegated ? unreadable(`"${text}" is not a key: write ${effect.value.key} = false`) : key;
  }
  if (!effect.ok || effect.value.op === "set" || (effect.value.op === "copy" && !effect.value.sign)) return effect;
  return unreadable(`"${text}" gives no value to start with: write key, or key = value`);
}

export const goalItem = stated(condition({ kinds: true }));
export const initialItem = stated(parsedText(parseStart, "bad-key", { type: "string", minLength: 1 }));

/** The items whose kinds exist, as far as the limit allows. */
export function soundItems<T extends Condition | Effect>(
  items: readonly Located<Stated<T>>[],
  objects: Objects,
  section: string,
  findings: Findings,
): Stated<T>[] {
  const isSound = kindChecker(objects, section, findings);
  return items.flatMap(({ value }) =>
    isSound(kindsIn(value.item), (kind) => positionOfText(value.node, `{${kind}}`)) ? value : [],
  );
}

export const goalFor = (objects: Objects, items: readonly Stated<Condition>[]): Condition[] =>
  items.flatMap(({ item }) => conditionsFor(objects, item));

/** A later item overrules an earlier one, so that one object can differ from its kind. */
export function initialFor(
  declared: Project,
  items: readonly Stated<Effect>[],
  findings: Findings,
): Pick<Project, "initial" | "initialValues"> {
  const values = new Map<string, Value>();
  for (const { item, node } of items) {
    for (const effect of effectsFor(declared.objects, item)) {
      const { key, value } = effect as Effect & { op: "set" };
      const spec = specOf(declared, key);
      const admitted = value === true ? admitValue(spec, value) : admitLiteral(spec, value);
      if (admitted !== undefined && spec.kind !== "machine" && (value !== true || admitted === true)) {
        values.set(key, admitted);
        continue;
      }
      const [problem, fix] =
        spec.kind === "machine"
          ? ["is the state of a machine", "Set initial in the machine."]
          : value === true
            ? [`takes ${describeValues(spec)}, so it cannot be true at the start`, `Write ${item.key} = VALUE.`]
            : [
                `takes ${describeValues(spec)}, not ${value}`,
                didYouMean(String(value), spec.values?.map(String) ?? []),
              ];
      findings.error(node.line, "bad-value", `${key} ${problem}`, fix);
      break;
    }
  }
  const entries = [...values];
  return {
    initial: entries.filter(([, value]) => value === true).map(([key]) => key),
    initialValues: new Map(entries.filter(([, value]) => value !== true)),
  };
}
