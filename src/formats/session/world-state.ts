import {
  type Diagnostic,
  formatBytes,
  formatCondition,
  formatInstant,
  type Instant,
  LIMITS,
  labelOf,
  type Parsed,
  parseCondition,
  parsed,
  parseInstant,
  parseKey,
  type RestoreEvent,
  SKILL_RESULTS,
  type SkillRecord,
  unreadable,
} from "../../model";
import { statedEdge } from "../ctxfst/entity-graph";
import { condition, key } from "../project/clauses";
import { listOf, looseWordsOf, readFields, valuesOf, wordsOf } from "../syntax/collections";
import { type Field, identifier, mismatch, oneOf, parsedText, text } from "../syntax/field";
import { Findings } from "../syntax/findings";
import { readJsonTree } from "../syntax/json-tree";

const instant = parsedText(parseInstant, "bad-time", {});
const RECORD_FIELDS = { skill: identifier, timestamp: instant, result: oneOf(SKILL_RESULTS), summary: text };

/** The short form gives only a name. */
const skillRecord: Field<Omit<SkillRecord, "at"> & { at?: Instant }> = {
  schema: {},
  read(node, name, findings) {
    const entries = node.kind === "map" ? node.entries : [{ key: "skill", line: node.line, node }];
    const { values, unsound } = readFields(entries, RECORD_FIELDS, findings);
    const { skill, timestamp, result = "success", summary = "" } = values;
    if (unsound.includes("skill") || unsound.includes("result")) return undefined;
    if (skill === undefined) return findings.error(node.line, "missing-field", `an item of ${name} names no skill`);
    return { skill, at: timestamp, result, summary };
  },
};

const subgraph: Field<RestoreEvent["subgraph"]> = {
  schema: {},
  read(node, name, findings) {
    if (node.kind !== "map") return mismatch(node, name, "a map with nodes and edges", findings);
    const { values } = readFields(node.entries, { nodes: listOf(identifier), edges: listOf(statedEdge) }, findings);
    return { nodes: valuesOf(values.nodes), edges: valuesOf(values.edges) };
  },
};

const STATE_FIELDS = {
  session_id: text,
  goal: wordsOf(condition(), "allow"),
  active_states: looseWordsOf(key),
  completed_skills: listOf(skillRecord),
  blocked_by: looseWordsOf(identifier),
  current_subgraph: subgraph,
  created_at: instant,
  updated_at: instant,
};

export const isWorldState = (head: string): boolean =>
  /^\s*[{/]/.test(head) && /"(active_?states|completed_?skills|current_?subgraph|blocked_?by)"\s*:/i.test(head);

export function readWorldState(
  path: string,
  bytes: Uint8Array,
  encoding?: string,
): Parsed<{ events: RestoreEvent[]; diagnostics: Diagnostic[] }> {
  if (bytes.length > LIMITS.wholeRecordingBytes) {
    return unreadable(`the world state is larger than the limit of ${formatBytes(LIMITS.wholeRecordingBytes)}`);
  }
  const findings = new Findings(path);
  const text = findings.decode(bytes, encoding);
  const tree = text === undefined ? undefined : readJsonTree(text, findings);
  if (tree?.kind !== "map") {
    const fault = findings.diagnostics.find(({ severity }) => severity === "error");
    return unreadable(fault ? `line ${fault.line}: ${fault.message}` : "a world state must be a JSON object");
  }
  const { values, lines } = readFields(tree.entries, STATE_FIELDS, findings);
  if ((lines.active_states ?? lines.completed_skills ?? lines.blocked_by) === undefined) {
    return unreadable("the world state has no active_states");
  }
  const { session_id, created_at, updated_at, current_subgraph } = values;
  const completed = valuesOf(values.completed_skills);
  const at = updated_at ?? completed.reduce((latest, record) => Math.max(latest, record.at ?? latest), created_at ?? 0);
  const goal = valuesOf(values.goal).map(formatCondition);
  const event: RestoreEvent = {
    at,
    type: "restore",
    active_states: valuesOf(values.active_states),
    records: [
      ...completed.map((record) => ({ ...record, at: record.at ?? at })),
      ...valuesOf(values.blocked_by).map((skill): SkillRecord => ({ skill, at, result: "failed", summary: "" })),
    ],
    ...(goal.length > 0 && { goal }),
    ...(current_subgraph && { subgraph: current_subgraph }),
    ...(session_id !== undefined && { session_id }),
    ...(created_at !== undefined && { created_at }),
  };
  return parsed({ events: [event], diagnostics: findings.diagnostics });
}

/** Python's `fromisoformat` reads `Z` only from version 3.11. */
const pythonTime = (at: Instant): string => formatInstant(at).replace("Z", "+00:00");

function labelOfText(text: string): string {
  const condition = parseCondition(text);
  return condition.ok ? labelOf(condition.value) : text;
}

function describeGoalLoss(goal: readonly string[], kept: string): string[] {
  if (goal.length === 1 && goal[0] === kept) return [];
  const actual = goal.length === 0 ? "this session has no goal" : `this goal is ${goal.map(labelOfText).join(", ")}`;
  return [`A CtxFST goal is one key, but ${actual}. ${kept ? `Only ${kept} was written.` : "It was left empty."}`];
}

export function writeWorldState(state: RestoreEvent): { text: string; warnings: string[] } {
  const goal = state.goal ?? [];
  const goalKey = goal.find((typed) => parseKey(typed).ok) ?? "";
  const file = {
    session_id: state.session_id ?? "",
    goal: goalKey,
    active_states: state.active_states,
    completed_skills: state.records.map(({ skill, at, result, summary }) => ({
      skill,
      timestamp: pythonTime(at),
      result,
      summary,
    })),
    current_subgraph: { nodes: state.subgraph?.nodes ?? [], edges: state.subgraph?.edges ?? [] },
    created_at: pythonTime(state.created_at ?? state.at),
    updated_at: pythonTime(state.at),
  };
  return { text: `${JSON.stringify(file, null, 2)}\n`, warnings: describeGoalLoss(goal, goalKey) };
}
