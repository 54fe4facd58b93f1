import {
  type Action,
  type Cause,
  type Condition,
  type Instant,
  isCallOrMessage,
  type Project,
  type Working,
} from "../../model";
import type { Session } from "../../session";
import {
  beliefOf,
  explain,
  isUnchecked,
  type Listener,
  type Note,
  newestOf,
  reduceDraft,
  staleAt,
  type Truth,
  type World,
} from "../../world";

/** A fact that a condition read, and where it came from. */
export interface FactOrigin {
  key: string;
  /** The call, message or report that wrote it last, which it may have lost since. Undefined if none did. */
  writer: { name: string; seq: number; at: Instant } | undefined;
  expiredAt: Instant | undefined;
}

/** One part of a condition. Its own parts follow it, one deeper. */
export interface WorkingLine {
  depth: number;
  text: string;
  /** As JSON. Undefined when it is unknown. */
  value: string | undefined;
  /** Only on the part where an unknown begins. */
  cause: Cause | undefined;
  fact: FactOrigin | undefined;
}

export interface ConditionWorking {
  condition: Condition;
  truth: Truth;
  say: string | undefined;
  /** Empty where an export recorded the verdict and left out what it was reached from. */
  lines: WorkingLine[];
}

/** One list of a skill's conditions, as a call or a message was judged by it. */
export interface SkillWorking {
  skill: string;
  list: "preconditions" | "ensures";
  conditions: ConditionWorking[];
}

/** What led up to a world. Without `clockAt`, a call is dated by its result. */
interface Past {
  notes: readonly Note[];
  clockAt?(seq: number): Instant;
}

const NAME = /^\w+$/;

/** A part that only passes on the value of its one part shares a line with it, as a `let` does with its expression. */
function folded(part: Working): Working {
  const [only] = part.parts;
  if (!only || part.parts.length > 1 || part.key !== undefined || only.value !== part.value) return part;
  if (only.text !== part.text && !NAME.test(part.text)) return part;
  const inner = folded(only);
  return {
    ...inner,
    cause: part.cause ?? inner.cause,
    text: only.text === part.text ? inner.text : `${part.text}: ${inner.text}`,
  };
}

/** A `let` that is used twice is opened once, so that lets built on lets cannot multiply the lines. */
function linesOf(working: Working, originOf: (key: string) => FactOrigin): WorkingLine[] {
  const lines: WorkingLine[] = [];
  const opened = new Set<readonly Working[]>();
  const add = (part: Working, depth: number): void => {
    const { text, value, cause, key, parts } = folded(part);
    const isPassedOn = parts.some((each) => each.cause !== undefined);
    // A record is cited once, however many of its fields are read.
    if (key !== undefined && /^[[{]/.test(value ?? "") && lines.some((line) => line.fact?.key === key)) return;
    const fact = key === undefined ? undefined : originOf(key);
    lines.push({ depth, text, value, cause: isPassedOn ? undefined : cause, fact });
    if (opened.has(parts)) return;
    opened.add(parts);
    for (const each of parts) add(each, depth + 1);
  };
  add(working, 0);
  return lines;
}

/** The notes name the call behind a result, and know of a counter's shifts, which leave its report as it was. */
function originIn(project: Project, world: World, { notes, clockAt }: Past, key: string): FactOrigin {
  const record = world.facts.get(key);
  const report = record?.reports.length ? newestOf(record.reports) : undefined;
  const isStale = record && beliefOf(project, world, key).status === "stale";
  const expiredAt = isStale ? Math.max(...record.reports.map((each) => staleAt(record.spec, each))) : undefined;
  const result = notes.findLast((note) => note.kind === "call-result" && note.keys.includes(key));
  if (result?.kind === "call-result" && result.seq >= (report?.seq ?? 0))
    return {
      key,
      writer: { name: result.skill, seq: result.callSeq, at: clockAt?.(result.callSeq) ?? result.at },
      expiredAt,
    };
  const writer = report && report.seq > 0 ? { name: report.source, seq: report.seq, at: report.at } : undefined;
  return { key, writer, expiredAt };
}

const isOverruled = ({ value = "unknown", cause }: Working, truth: Truth, action: Action | undefined): boolean =>
  action?.recorded !== undefined && (value !== truth || cause?.kind === "withheld");

/** Every condition, met or not, with its parts and their values. */
export function workingOf(
  project: Project,
  world: World,
  past: Past,
  conditions: readonly Condition[],
  action?: Action,
): ConditionWorking[] {
  const origins = new Map<string, FactOrigin>();
  const originOf = (key: string): FactOrigin => {
    if (!origins.has(key)) origins.set(key, originIn(project, world, past, key));
    return origins.get(key) as FactOrigin;
  };
  return explain(project, world, conditions, action).map(({ condition, truth, say, working }) => ({
    condition,
    truth,
    say,
    lines: working && !isOverruled(working, truth, action) ? linesOf(working, originOf) : [],
  }));
}

const EVENTS_PER_READ = 50_000;

/** For each fact, the note of the last call that set it, oldest first. */
async function lastResultsBefore(session: Session, seq: number): Promise<Note[]> {
  const byKey = new Map<string, Note>();
  for (let from = 0; from < seq; from += EVENTS_PER_READ) {
    for (const note of await session.notesOf(from, Math.min(seq, from + EVENTS_PER_READ) - 1)) {
      // Deleted first, so that the map stays in the order of the notes.
      for (const key of note.kind === "call-result" ? note.keys : []) {
        byKey.delete(key);
        byKey.set(key, note);
      }
    }
  }
  return [...new Set(byKey.values())];
}

/** How the call or message at `seq` was judged, found by replaying it. A result stands for its call. */
export async function workingAt(session: Session, seq: number): Promise<SkillWorking[]> {
  const { project, index } = session;
  const callSeq = Math.min(seq, index.partnerOf(seq) ?? seq);
  const event = await session.eventAt(callSeq);
  if (!event || !isCallOrMessage(event) || isUnchecked(project, event)) return [];
  const world = await session.worldAt({ position: callSeq - 1, time: index.clockAt(callSeq - 1) });
  const notes = await lastResultsBefore(session, callSeq);
  const past: Past = { notes, clockAt: (position) => index.clockAt(position) };
  const judged = new Map<string, SkillWorking>();
  const listener: Listener = {
    note: (note) => notes.push(note),
    judging(action, list, judgedSeq) {
      const skill = action.skill.name;
      if (judgedSeq !== callSeq || action.skill[list].length === 0) return;
      // A skill may match several commands of one call. The first that fell short is the one with findings.
      if (judged.get(`${list} ${skill}`)?.conditions.some(({ truth }) => truth !== "true")) return;
      const conditions = workingOf(project, world, past, action.skill[list], action);
      judged.set(`${list} ${skill}`, { skill, list, conditions });
    },
  };
  for await (const events of session.read(callSeq - 1, index.endOf(callSeq)))
    reduceDraft(project, world, events, listener);
  return [...judged.values()];
}
