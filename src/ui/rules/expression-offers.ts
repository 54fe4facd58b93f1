// Completes an expression from what the recorded calls held.
import { familyPatternsOf, writtenSpecOf } from "../../app/session/fact-list";
import { describeValues, familyOf, type Project, placeholdersOf, usageOf } from "../../model";
import type { DataShape } from "../../workers/recordings/data-shape";
import type { RecordedData } from "../../workers/recordings/rule-host";
import type { Offer, Offers } from "../editor/offers";
import { keysWith } from "../editor/offers";
import type { ExpressionPlace } from "./drafts";
import { isIdentifier } from "./picked-field";
import { formatArguments, keyingArguments } from "./requirement";

export interface ExpressionContext extends ExpressionPlace {
  project: Project;
  data: RecordedData | undefined;
  /** The list that `item` comes from. */
  each?: string;
}

const VARIABLE_HINTS: Record<string, string> = {
  args: "the call's arguments",
  output: "the call's result",
  text: "the result or message, as text",
  item: "one item of For each",
  now: "the world's clock",
};
const FUNCTIONS = {
  'fact("': "a fact's value",
  'known("': "whether a fact is known",
  "size(": "how many items or characters",
  "has(": "whether a field is there",
  "min(": "the smaller of two numbers",
  "max(": "the larger of two numbers",
  "measureEdit(": "measureEdit(args): an edit's lines of logic, view and wording",
  "timestamp(": "a time, from text",
  "duration(": 'a length of time, such as "24h"',
  "int(": "as a whole number",
  "double(": "as a number",
  "string(": "as text",
};
const LIST_METHODS = {
  "all(": "all(x, test): every item passes",
  "exists(": "exists(x, test): some item passes",
  "exists_one(": "exists_one(x, test): exactly one passes",
  "filter(": "filter(x, test): the items that pass",
  "map(": "map(x, value): a value for each item",
};
const TEXT_METHODS = {
  "contains(": "holds this text",
  "startsWith(": "begins with this text",
  "endsWith(": "ends with this text",
  "matches(": "fits a regular expression",
  "lowerAscii()": "in lower case",
};

const offersOf = (hints: Record<string, string>): Offer[] =>
  Object.entries(hints).map(([word, hint]) => ({ word, hint }));

/** Blanks what is inside quotes, so that it is not taken for brackets or names. Offsets stay. */
const withoutTexts = (source: string): string =>
  source.replace(
    /(["'])((?:\\.|(?!\1)[^\\])*)(\1?)/gs,
    (_, open, inner, close) => open + " ".repeat(inner.length) + close,
  );

/** Where the bracket opens that closes at the end of `code`. */
function openingOf(code: string): number {
  let depth = 0;
  for (let index = code.length - 1; index >= 0; index--) {
    if (")]".includes(code.charAt(index))) depth += 1;
    else if ("([".includes(code.charAt(index)) && --depth === 0) return index;
  }
  return 0;
}

/** The names that loops bind, each with the text up to the end of its list. */
const loopsIn = (source: string): [name: string, list: string][] =>
  [...withoutTexts(source).matchAll(/\.(?:all|exists|exists_one|filter|map)\(\s*(\w+)\s*,/g)].map((loop) => [
    loop[1] as string,
    source.slice(0, loop.index),
  ]);

/** The shape of the value that `source` ends with, such as `args.flights[0]`. */
function shapeAtEnd(source: string, context: ExpressionContext): DataShape | undefined {
  const code = withoutTexts(source);
  if (/[)\]]$/.test(code)) {
    const opening = openingOf(code);
    const [head, inner] = [source.slice(0, opening), source.slice(opening + 1, -1)];
    const literal = /^\s*(["'])(.*?)\1/.exec(inner)?.[2];
    if (code.endsWith(")")) {
      if (/\bfact$/.test(head)) return context.data?.facts.get(literal ?? "");
      return head.endsWith(".filter") ? shapeAtEnd(head.slice(0, -".filter".length), context) : undefined;
    }
    const holder = shapeAtEnd(head, context);
    return (
      holder?.item ?? (literal === undefined ? [...(holder?.fields.values() ?? [])][0] : holder?.fields.get(literal))
    );
  }
  const head = code.replace(/\w+$/, "");
  const name = code.slice(head.length);
  if (head.endsWith(".")) return shapeAtEnd(source.slice(0, head.length - 1), context)?.fields.get(name);
  const list = loopsIn(source).findLast(([bound]) => bound === name)?.[1];
  if (list !== undefined) return shapeAtEnd(list, context)?.item;
  if (name === "item" && context.each) return shapeAtEnd(context.each.trim(), { ...context, each: undefined })?.item;
  return context.names.includes(name) ? context.data?.variables.get(name) : undefined;
}

function memberOffers(shape: DataShape | undefined): Offer[] {
  const fields = [...(shape?.fields ?? [])].filter(([name]) => isIdentifier(name));
  return [
    ...fields.sort(([, a], [, b]) => b.count - a.count).map(([word, { sample }]) => ({ word, hint: sample })),
    ...offersOf(shape?.type === "list" ? LIST_METHODS : shape?.type === "text" ? TEXT_METHODS : {}),
  ];
}

const argumentSource = (name: string): string => (isIdentifier(name) ? `args.${name}` : `args["${name}"]`);

/** Each finishes the call, with the arguments that key a family where they are known. */
function factOffers({ project, data, names, skill }: ExpressionContext, quote: string): Offer[] {
  const families = [...project.families.map(({ key }) => key), ...familyPatternsOf(project)];
  const ofParameters = keysWith(project, skill?.parameters ?? []).map((key) => ({
    word: `${familyOf(key)}${quote}, ${placeholdersOf(key).map(argumentSource).join(", ")})`,
    hint: describeValues(writtenSpecOf(project, key)),
  }));
  const others = [...new Set([...families, ...usageOf(project).keys()])].map((key) => {
    const keying = data && names.includes("args") ? keyingArguments(project, key, data) : undefined;
    const rest = key.includes("*") ? `, ${keying ? `${formatArguments(keying)})` : ""}` : ")";
    return {
      word: key + quote + rest,
      hint: data?.facts.get(key)?.sample ?? describeValues(writtenSpecOf(project, key)),
    };
  });
  return [...ofParameters, ...others];
}

function nameOffers(before: string, { names, data }: ExpressionContext): Offer[] {
  const hintOf = (name: string): string =>
    Object.hasOwn(VARIABLE_HINTS, name)
      ? String(VARIABLE_HINTS[name])
      : (data?.variables.get(name)?.sample ?? "from let");
  return [
    ...[...new Set(loopsIn(before).map(([name]) => name))].map((word) => ({ word, hint: "one item of the list" })),
    ...names.map((word) => ({ word, hint: hintOf(word) })),
    ...offersOf(FUNCTIONS),
  ];
}

/** What may follow an expression's text up to the cursor. */
export function expressionOffers(before: string, context: ExpressionContext): Offers {
  const matching = (offers: Offer[], typed: string): Offers => {
    const [wanted, from] = [typed.toLowerCase(), before.length - typed.length];
    const rank = ({ word }: Offer): number => (word.toLowerCase().startsWith(wanted) ? 0 : 1);
    const found = offers.filter(({ word }) => word.toLowerCase().includes(wanted) && word !== typed);
    return { from, offers: found.sort((a, b) => rank(a) - rank(b)) };
  };
  const [, quote, key = ""] = /\b(?:fact|known)\(\s*(["'])([^"']*)$/.exec(before) ?? [];
  if (quote) return matching(factOffers(context, quote), key);
  const isInText = (withoutTexts(before).match(/["']/g)?.length ?? 0) % 2 === 1;
  const head = before.replace(/\w+$/, "");
  const typed = before.slice(head.length);
  if (isInText || /^\d/.test(typed)) return matching([], typed);
  const parameters = /(?<![\w.])args\.$/.test(head) ? (context.skill?.parameters ?? []) : [];
  if (parameters.length > 0 && !context.skill?.match)
    return matching(
      parameters.map(({ name, kind = "parameter" }) => ({ word: name, hint: kind })),
      typed,
    );
  const offers = head.endsWith(".") ? memberOffers(shapeAtEnd(head.slice(0, -1), context)) : nameOffers(head, context);
  return matching(offers, typed);
}
