import {
  admitLiteral,
  type Condition,
  type Expression,
  isRule,
  keysOf,
  type Lets,
  leavesOf,
  type Project,
  specOf,
  type Value,
} from "../model";
import { beliefOf, type World } from "../world";
import { sampleValues } from "./witness";

const LITERAL = /"([^"\\]*)"|'([^'\\]*)'|-?\b\d+(?:\.\d+)?/g;
const MOST_HINTS = 6;
const MOST_GUESSES = 24;

const literalsIn = ({ source }: Expression): Value[] =>
  [...source.matchAll(LITERAL)].map(([number, double, single]) => double ?? single ?? Number(number));

/** The values that a condition mentions, and those of the facts that it reads. */
export function hintsIn(project: Project, world: World, condition: Condition, lets?: Lets): Value[] {
  const keys = keysOf([condition], lets);
  const literals = leavesOf([condition]).flatMap((leaf) =>
    isRule(leaf) ? literalsIn(leaf.expression) : "value" in leaf && !leaf.placeholder ? leaf.value : [],
  );
  return [
    ...[...literals, ...[...(lets?.values() ?? [])].flatMap(literalsIn)].filter(
      (hint) => !keys.includes(hint as string),
    ),
    ...keys.flatMap((key) => beliefOf(project, world, key).value ?? []),
  ];
}

/** Values worth trying for a fact that expressions read. Only for a fact with a list of values are they all. */
export function guessesFor(project: Project, world: World, key: string, hints: readonly Value[]): readonly Value[] {
  const spec = specOf(project, key);
  if (spec.values) return spec.values;
  const { value: last } = beliefOf(project, world, key);
  if (spec.type === "record") return [last ?? "{}"];
  const fitting = [...new Set(hints.flatMap((hint) => admitLiteral(spec, hint) ?? []))].slice(0, MOST_HINTS);
  // A counter that steps use up must start well above any threshold.
  const ample = admitLiteral(spec, 10 * Math.max(1, ...fitting.filter((hint) => typeof hint === "number")));
  const samples = sampleValues(
    spec,
    fitting.map((value) => ({ key, op: "==", value })),
  );
  return [...new Set([last ?? [], fitting, ample ?? [], samples].flat())].slice(0, MOST_GUESSES);
}
