import {
  addTo,
  isBuiltInKey,
  keysOf,
  matchesPattern,
  type Project,
  summarizeValue,
  summarizeValueBeside,
  type WorldEvent,
} from "../../model";
import type { Session } from "../../session";
import type { Belief, Note } from "../../world";
import { type FactChange, factChanges } from "../fact-changes";
import { type EventExcerpt, excerptOfEvent } from "./excerpt";

export type Speaker = "user" | "assistant" | "system" | "world";

/** One row of the conversation. It goes by the number of its event. */
export interface Entry extends EventExcerpt {
  /** Where the playhead rests on it: after its result, if that is folded in. */
  position: number;
  /** The events that have no row but this one. */
  covers: number[];
  /** For a call, its latest result. For a result that came too late to be folded in, its call. */
  partner: EventExcerpt | undefined;
  /** Why a guard that only watched would have refused the call. */
  objection: string | undefined;
  speaker: Speaker;
  /** The row before has another speaker, or belongs to another agent. */
  opensTurn: boolean;
  /** The first few facts that it changed, with their values in short, and how many there were. */
  changes: FactChange[];
  changeCount: number;
  notes: Note[];
}

/** A result this near its call, with only calls between them, is folded into the call's row. */
const REACH = 32;
const MOST_CHANGES = 4;
const MOST_NOTES = 20;

export const agentOf = (event: WorldEvent): string | undefined => ("agent" in event ? event.agent : undefined);

const ACTS: readonly WorldEvent["type"][] = [
  "tool_result",
  "start",
  "skill",
  "plan",
  "answer",
  "infer",
  "writeback",
  "refusal",
  "objection",
];

function speakerOf(event: WorldEvent): Speaker {
  if (event.type === "message") return event.role;
  if (event.type === "tool_call") return event.via === "user" ? "user" : "assistant";
  if (event.type === "compaction" || event.type === "prompt") return "system";
  return ACTS.includes(event.type) ? "assistant" : "world";
}

/** A stretch of the log, and which of its events have a row. */
class Stretch {
  readonly #session: Session;
  readonly #from: number;
  readonly #events: WorldEvent[] = [];
  readonly #notes = new Map<number, Note[]>();

  constructor(session: Session, from: number) {
    this.#session = session;
    this.#from = from;
  }

  async readTo(to: number): Promise<this> {
    for await (const events of this.#session.read(this.#from, to)) this.#events.push(...events);
    for (const note of await this.#session.notesOf(this.#from + 1, to)) addTo(this.#notes, note.seq, note);
    return this;
  }

  notesOf(seq: number): Note[] {
    return this.#notes.get(seq) ?? [];
  }

  at(seq: number): WorldEvent | undefined {
    return this.#events[seq - this.#from - 1];
  }

  /** The call whose row shows this result, or this objection of a guard that only watched. */
  foldedInto(seq: number): number | undefined {
    const result = this.at(seq);
    const previous = this.at(seq - 1);
    if (result?.type === "objection" && previous?.type === "tool_call" && previous.call === result.call) return seq - 1;
    const callSeq = this.#session.index.partnerOf(seq);
    if (result?.type !== "tool_result" || callSeq === undefined || seq - callSeq > REACH) return undefined;
    for (let between = callSeq + 1; between < seq; between++) {
      const event = this.at(between);
      if (!event || !/^(tool_|model_|objection)/.test(event.type) || agentOf(event) !== agentOf(result))
        return undefined;
    }
    return callSeq;
  }

  /** Bookkeeping has no row, unless something came of it. */
  isQuiet(seq: number): boolean {
    const [event, next] = [this.at(seq), this.at(seq + 1)];
    const endsAtOnce = event?.type === "start" && next?.type === "skill" && next.skill === event.skill;
    const isBookkeeping = event?.type === "tick" || event?.type === "model_call" || endsAtOnce;
    return isBookkeeping && this.notesOf(seq).length === 0;
  }

  hasRow(seq: number): boolean {
    return this.at(seq) !== undefined && !this.isQuiet(seq) && this.foldedInto(seq) === undefined;
  }

  /** An event, the results that are folded into it, and the bookkeeping up to the next row. */
  coveredBy(seq: number): number[] {
    const covered = [seq];
    let isBeforeNextRow = true;
    for (let later = seq + 1; later <= seq + REACH && this.at(later); later++) {
      isBeforeNextRow &&= !this.hasRow(later);
      if (this.foldedInto(later) === seq || (isBeforeNextRow && this.isQuiet(later))) covered.push(later);
    }
    return covered;
  }

  opensTurn(seq: number): boolean {
    let earlier = seq - 1;
    while (earlier >= seq - REACH && !this.hasRow(earlier)) earlier--;
    const [event, before] = [this.at(seq) as WorldEvent, this.at(earlier)];
    return !before || speakerOf(before) !== speakerOf(event) || agentOf(before) !== agentOf(event);
  }
}

const builtInsRead = new WeakMap<Project, string[]>();

/** Every success sets its skill's `done:` fact, which is news only where a condition reads it. */
function isNews(project: Project, key: string): boolean {
  if (!isBuiltInKey(key)) return true;
  const read =
    builtInsRead.get(project) ??
    [...project.skills.values()].flatMap(({ preconditions, lets }) => keysOf(preconditions, lets)).filter(isBuiltInKey);
  builtInsRead.set(project, read);
  return read.some((pattern) => matchesPattern(pattern, key));
}

function inShort({ key, before, after }: FactChange): FactChange {
  const short = (belief: Belief, summary: typeof summarizeValueBeside): Belief =>
    typeof belief.value === "string" ? { ...belief, value: summary(belief.value, before.value) } : belief;
  return { key, before: short(before, summarizeValue), after: short(after, summarizeValueBeside) };
}

/**
 * The rows of the events from `firstSeq` to `lastSeq`. They are worked out from that part of the log alone, so the
 * conversation keeps no index, however long the session is.
 */
export async function conversationEntries(session: Session, firstSeq: number, lastSeq: number): Promise<Entry[]> {
  const { project, index } = session;
  const last = Math.min(lastSeq, index.length);
  const stretch = await new Stretch(session, Math.max(0, firstSeq - 1 - 2 * REACH)).readTo(last + REACH + 1);
  const changed = await factChanges(session, firstSeq, last + REACH);
  const excerpt = async (seq: number): Promise<EventExcerpt> =>
    excerptOfEvent(stretch.at(seq) ?? ((await session.eventAt(seq)) as WorldEvent), seq);

  async function entryOf(seq: number): Promise<Entry> {
    const own = await excerpt(seq);
    const covers = stretch.coveredBy(seq);
    const next = stretch.at(seq + 1);
    const endSeq = index.endOf(seq);
    const partnerSeq = endSeq > seq ? endSeq : index.partnerOf(seq);
    const all = changed.get(endSeq) ?? (await factChanges(session, endSeq, endSeq)).get(endSeq) ?? [];
    const changes = all.filter(({ key }) => isNews(project, key));
    return {
      ...own,
      position: covers.findLast((each) => stretch.at(each)?.type === "tool_result") ?? seq,
      covers,
      partner: partnerSeq === undefined ? undefined : await excerpt(partnerSeq),
      objection: next?.type === "objection" && covers.includes(seq + 1) ? next.text : undefined,
      speaker: speakerOf(own.event),
      opensTurn: stretch.opensTurn(seq),
      changes: changes.slice(0, MOST_CHANGES).map(inShort),
      changeCount: changes.length,
      notes: covers.flatMap((each) => stretch.notesOf(each).slice(-MOST_NOTES)),
    };
  }

  const seqs = Array.from({ length: last - firstSeq + 1 }, (_, offset) => firstSeq + offset);
  const rows = seqs.filter((seq) => stretch.hasRow(seq));
  // A long run of ticks still gets a row now and then, so that a screen is never filled by reading the whole log.
  if (rows.length === 0 && last === lastSeq) rows.push(last);
  const entries: Entry[] = [];
  for (const seq of rows) entries.push(await entryOf(seq));
  return entries;
}
