import {
  admitLiteral,
  allStates,
  asNumber,
  declareFact,
  describeValues,
  EVENT_KINDS,
  type EventField,
  type FactCondition,
  namesIn,
  type Pattern,
  type Project,
  parseCondition,
  parseDuration,
  parseEffect,
  parseFactCondition,
  parseKey,
  parseLiteral,
  ruleNameOf,
  STAMP_FIELDS,
  satisfies,
  specOf,
} from "../../model";
import type { Names } from "../scenario/names";
import { type Field, mismatch, oneOf, positiveInteger, text } from "../syntax/field";
import { didYouMean } from "../syntax/findings";
import { numbersToTry } from "./satisfiable";

/** A field of an event or a note. `listed` is one of the names that the project has for something. */
type Form = EventField | { form: "listed"; what: string; among(project: Project): string[] };
type Kinds = Readonly<Record<string, Readonly<Record<string, Form>>>>;

const words = (...all: string[]): Form => ({ form: "choice", words: all });
const prose: Form = { form: "label", of: "source" };
const seq: Form = { form: "number", isWhole: true, least: 0 };
const skill: Form = { form: "name", of: "skill" };
const listed = (what: string, among: (project: Project) => string[]): Form => ({ form: "listed", what, among });
const trigger = listed("trigger", ({ triggers }) => triggers.map(({ name }) => name));
const rule = listed("rule", ({ skills }) =>
  [...skills.values()].flatMap(({ preconditions, ensures }) =>
    [...preconditions, ...ensures].flatMap((each) => ruleNameOf(each) ?? []),
  ),
);
const machine = listed("machine", ({ machines }) => machines.map(({ name }) => name));
const state = listed("state", ({ machines }) =>
  machines.flatMap(({ states }) => allStates(states)).map(({ path }) => path),
);

/** The fields of the reducer's notes that a pattern can compare. */
const NOTE_KINDS: Kinds = {
  rejected: {
    reason: words("not-owner", "bad-value", "inference-refused", "unknown-skill"),
    message: prose,
    effect: { form: "effect" },
  },
  violation: { skill, reasons: prose },
  "call-check": {
    code: words(
      "precondition-false",
      "precondition-unknown",
      "postcondition-false",
      "postcondition-unknown",
      "repeated",
    ),
    skill,
    rule,
    callSeq: seq,
  },
  "call-result": {
    skill,
    callSeq: seq,
    result: words("success", "failed", "unknown"),
    keys: { form: "key" },
    evidence: prose,
    exit: words("own", "piped", "later"),
  },
  fired: { trigger, wake: listed("woken module", ({ triggers }) => triggers.map(({ wake }) => wake)) },
  "goal-popped": { trigger },
  transition: { machine, from: state, to: state, cause: prose },
  cycle: { machines: machine, message: prose },
  "plan-invalidated": { planSeq: seq, text: prose },
};

/** An open log holds no more of a text than this. */
const LONGEST_TEXT = 200;

type Bound = FactCondition & { value: number };

/** Reads `0.7`, or any comparison that a condition can make with a number, such as `>= 0.7`. */
function parseBound(typed: string): Bound | undefined {
  const read = parseFactCondition(`number ${/^\s*[<>=!]/.test(typed) ? "" : "=="}${typed}`);
  if (!read.ok || !("value" in read.value) || typeof read.value.value === "boolean") return undefined;
  const value = asNumber(read.value.value);
  return value === undefined ? undefined : { ...read.value, value };
}

const isWithin = (bound: Bound, value: number): boolean => satisfies(bound, value, declareFact(bound.key));

/** The text that a field is then compared with, or why nothing could ever match it. */
type Verdict = { wanted: string; keys?: string[] } | { problem: string; fix?: string | undefined };

function judgeNumber(typed: string, range: { isWhole?: boolean; least?: number; most?: number }): Verdict {
  const bound = parseBound(typed);
  if (!bound) return { problem: "takes a number", fix: 'Write one, or a bound such as ">= 0.7".' };
  const { isWhole, least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY } = range;
  const isPossible = numbersToTry([bound.value, least, most]).some(
    (value) => value >= least && value <= most && (!isWhole || Number.isInteger(value)) && isWithin(bound, value),
  );
  const ends = [range.least !== undefined && ` from ${least}`, range.most !== undefined && ` up to ${most}`];
  const problem = `takes a ${isWhole ? "whole " : ""}number${ends.filter(Boolean).join("")}`;
  return isPossible ? { wanted: typed } : { problem };
}

function judgeValue(typed: string, key: string | undefined, project: Project): Verdict {
  const spec = key === undefined ? undefined : specOf(project, key);
  if (!spec || spec.type === "any" || spec.type === "text") return { wanted: typed };
  if (spec.type === "number") return judgeNumber(typed, {});
  const bound = parseBound(typed);
  if (bound && spec.values?.some((value) => typeof value === "number" && isWithin(bound, value)))
    return { wanted: typed };
  const admitted = admitLiteral(spec, parseLiteral(typed));
  if (admitted !== undefined) return { wanted: String(admitted) };
  return { problem: `of ${key} takes ${describeValues(spec)}`, fix: didYouMean(typed, spec.values?.map(String) ?? []) };
}

const judgeWord = (typed: string, all: readonly string[], problem = `takes one of ${all.join(", ")}`): Verdict =>
  all.includes(typed) ? { wanted: typed } : { problem, fix: didYouMean(typed, all) };

/** `key` is the fact that the pattern names, if it names one. */
function judge(field: Form, typed: string, key: string | undefined, project: Project): Verdict {
  switch (field.form) {
    case "list":
      return judge(field.item, typed, key, project);
    case "choice":
      return judgeWord(typed, field.words);
    case "boolean":
      return judgeWord(typed, ["true", "false"]);
    case "listed":
      return judgeWord(typed, field.among(project), `takes a ${field.what} of the project`);
    case "name":
      if (field.of !== "skill") return { wanted: typed };
      return judgeWord(typed, [...project.skills.keys()], "takes a skill of the project");
    case "number":
      return judgeNumber(typed, field);
    case "instant":
      return judgeNumber(typed, {});
    case "duration":
      return parseDuration(typed).ok ? { wanted: typed } : { problem: "takes a duration, such as 10s" };
    case "key": {
      const read = parseKey(typed);
      return read.ok ? { wanted: read.value, keys: [read.value] } : { problem: "takes a fact's key" };
    }
    case "condition":
    case "effect": {
      const read = (field.form === "effect" ? parseEffect : parseCondition)(typed);
      return read.ok ? { wanted: typed, keys: namesIn([read.value]) } : { problem: `takes one ${field.form}` };
    }
    case "value":
    case "reported-value":
      return judgeValue(typed, key, project);
    case "private-text":
      return typed.length <= LONGEST_TEXT
        ? { wanted: typed }
        : { problem: `takes at most ${LONGEST_TEXT} characters in a pattern` };
    case "map":
    case "arguments":
    case "record":
    case "likelihood":
    case "private-data":
    case "raw-span":
      return { problem: "holds a map", fix: "A pattern compares only words and numbers." };
    default:
      return { wanted: typed };
  }
}

/** Refuses a pattern that nothing of `kinds` could ever match, since its step could never be finished. */
const pattern = (names: Names, what: string, sortedBy: string, kinds: Kinds): Field<Pattern> => ({
  schema: { type: "object", properties: { [sortedBy]: { enum: Object.keys(kinds) }, times: positiveInteger.schema } },
  read(node, name, findings) {
    const sorts = Object.keys(kinds);
    if (node.kind !== "map") return mismatch(node, name, `a map, such as { ${sortedBy}: ${sorts[0]} }`, findings);
    const nodeOf = (wanted: string) => node.entries.find(({ key }) => key === wanted)?.node;
    const [sortNode, timesNode, keyNode] = [nodeOf(sortedBy), nodeOf("times"), nodeOf("key")];
    const sort = sortNode && oneOf(sorts).read(sortNode, sortedBy, findings);
    if (sortNode && sort === undefined) return undefined;
    const times = (timesNode && positiveInteger.read(timesNode, "times", findings)) ?? 1;
    const found: Pattern = { fields: sort === undefined ? {} : { [sortedBy]: sort }, times };
    const factKey = keyNode?.kind === "scalar" ? keyNode.text.trim() : undefined;
    // Each field narrows the kinds that could match, so that one kind must fit them all.
    let tables = sort === undefined ? Object.values(kinds) : [kinds[sort] ?? {}];
    for (const { key, line, node: value } of node.entries) {
      const typed = key === sortedBy || key === "times" ? undefined : text.read(value, key, findings);
      if (typed === undefined) continue;
      const having = tables.filter((table) => Object.hasOwn(table, key));
      const verdicts = having.map((table) => judge(table[key] as Form, typed, factKey, names.project));
      const verdict = verdicts.find((each) => "wanted" in each) ?? verdicts[0];
      if (!verdict) {
        const known = [...new Set(tables.flatMap(Object.keys))];
        const fix = didYouMean(key, [sortedBy, "times", ...known]) ?? `Its fields are ${known.join(", ")}.`;
        findings.error(line, "bad-field", `no ${sort ?? "such"} ${what} has a field named ${key}`, fix);
      } else if ("problem" in verdict) {
        findings.error(line, "bad-field", `${key} ${verdict.problem}, so ${typed} can never match`, verdict.fix);
      } else {
        tables = having.filter((_, index) => "wanted" in (verdicts[index] ?? {}));
        found.fields[key] = verdict.wanted;
        const bound = parseBound(verdict.wanted);
        if (bound) found.bounds = { ...found.bounds, [key]: bound };
        names.conditions(verdict.keys?.map((each) => ({ value: { key: each, op: "stale" }, line })));
      }
    }
    return found;
  },
});

const withShared = (kinds: Kinds, shared: Kinds[string]): Kinds =>
  Object.fromEntries(Object.entries(kinds).map(([sort, fields]) => [sort, { ...shared, ...fields }]));

export const eventPattern = (names: Names): Field<Pattern> =>
  pattern(names, "event", "type", withShared(EVENT_KINDS, STAMP_FIELDS));

export const notePattern = (names: Names): Field<Pattern> =>
  pattern(names, "note", "kind", withShared(NOTE_KINDS, { seq, at: STAMP_FIELDS.at }));
