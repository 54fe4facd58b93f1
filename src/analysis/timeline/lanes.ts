import { type CallOutcome, type Instant, isBuiltInKey, type SkillResult, usageOf, type WorldEvent } from "../../model";
import { loggedRun } from "../../simulation";
import {
  advanceDraft,
  beliefOf,
  describeInvalidation,
  initialWorld,
  type Listener,
  type Note,
  type Replay,
  reduceDraft,
  type World,
} from "../../world";
import { type Step, stepOfTime } from "./axis";
import { FactTrack } from "./fact-track";
import { MarkTrack } from "./mark-track";
import { MARK, type Track } from "./piece";
import { TruthLanes } from "./truth-lanes";

export type LaneKind =
  "findings" | "messages" | "calls" | "skills" | "plans" | "triggers" | "facts" | "truth" | "built-in";

export interface Lane {
  id: string;
  kind: LaneKind;
  name: string;
  /** What choosing the lane selects. */
  subject?: { kind: "fact" | "skill" | "trigger"; id: string };
}

const WHOLE_LANES = {
  refused: ["findings", "Refused"],
  messages: ["messages", "Messages"],
  calls: ["calls", "Tool calls"],
  skills: ["skills", "Skills"],
  plans: ["plans", "Plans"],
  compactions: ["messages", "Compactions"],
} as const;

const RUN_LANES: readonly Lane[] = [
  { id: "breaches", kind: "findings", name: "What went wrong" },
  { id: "mistakes", kind: "findings", name: "Wrong beliefs" },
];

/** Prefixes of lane ids, most telling first. Beside tool calls, skills say much the same again, so they move down. */
const ORDER = ["refused", "messages", "calls", "skills", "plans", "fact", "compactions", "trigger", "agent", "skill"];
const OUTCOMES: Record<CallOutcome | SkillResult, number> = {
  succeeded: MARK.good,
  success: MARK.good,
  failed: MARK.bad,
  refused: MARK.warn,
  partial: MARK.warn,
  running: MARK.open,
  unknown: MARK.plain,
};
const UNENDED = Number.POSITIVE_INFINITY;

/** Sorts a log into lanes. It reads each event once, so a growing log costs only its new events. */
export class Lanes {
  readonly replay: Replay;
  readonly #draft: World;
  readonly #blank: World;
  readonly #facts = new Map<string, FactTrack>();
  readonly #lanes = new Map<string, { lane: Lane; track: Track }>();
  readonly #openCalls = new Map<string, { track: MarkTrack; seq: number }>();
  readonly #openSkills = new Map<string, number>();
  #openPlan: number | undefined;
  #truth: TruthLanes | undefined;
  readonly #listener: Listener = { wrote: (key, seq) => this.#wrote(key, seq), note: (note) => this.#note(note) };

  constructor(replay: Replay) {
    this.replay = replay;
    const { project } = replay;
    this.#draft = initialWorld(project, replay.clockAt(0), { note: this.#listener.note });
    this.#blank = { ...this.#draft, facts: new Map() };
    for (const key of project.facts.keys()) this.#fact(key);
    for (const key of this.#draft.facts.keys()) this.#wrote(key, 0);
    for (const key of usageOf(project).keys()) if (!isBuiltInKey(key)) this.#fact(key);
  }

  get position(): number {
    return this.#draft.position;
  }

  /** Of a simulated run, once all of it has been read. */
  get truth(): TruthLanes | undefined {
    if (this.position < this.replay.events.length || !loggedRun(this.replay)) return undefined;
    this.#truth ??= new TruthLanes(this.replay, (key) => this.#fact(key), this.#facts.keys());
    return this.#truth;
  }

  track(id: string): Track | undefined {
    return this.#lanes.get(id)?.track ?? this.truth?.tracks.get(id);
  }

  factTrack(key: string): FactTrack | undefined {
    return this.#facts.get(key);
  }

  /** The first moment after `time` at which a fact goes stale, given every report that has been read. */
  nextExpiry(time: Instant): { key: string; at: Instant } | undefined {
    let next: { key: string; at: Instant } | undefined;
    for (const [key, { stale }] of this.#facts) {
      const at = stale.nextAfter(time);
      if (at < (next?.at ?? Number.POSITIVE_INFINITY)) next = { key, at };
    }
    return next;
  }

  list(): Lane[] {
    const tracks = this.truth?.tracks;
    const rankOf = ({ id, kind, name }: Lane): number => {
      if (kind === "facts" && tracks?.has(`mistakes:${name}`)) return ORDER.indexOf("skills") + 0.5;
      if (kind === "built-in") return ORDER.length;
      if (id === "skills" && this.#lanes.has("calls")) return ORDER.length - 1.5;
      return ORDER.indexOf(id.split(":", 1)[0] as string);
    };
    const ranked = [...this.#lanes.values()].map(({ lane }) => {
      const isSilent = lane.kind === "facts" && !this.#draft.facts.has(lane.name);
      return { lane, rank: rankOf(lane) + (isSilent ? 0.5 : 0) };
    });
    const withTruth = ({ lane }: { lane: Lane }): Lane[] => {
      const id = `truth:${lane.name}`;
      const hasTruth = lane.kind === "facts" && tracks?.has(id);
      return hasTruth ? [lane, { ...lane, id, kind: "truth", name: `really ${lane.name}` }] : [lane];
    };
    return [
      ...RUN_LANES.filter(({ id }) => tracks?.has(id)),
      ...ranked.sort((a, b) => a.rank - b.rank).flatMap(withTruth),
    ];
  }

  #fact(key: string): FactTrack {
    const held = this.#facts.get(key);
    if (held) return held;
    const track = new FactTrack(this.replay, key, beliefOf(this.replay.project, this.#blank, key));
    const [id, kind] = [`fact:${key}`, isBuiltInKey(key) ? "built-in" : "facts"] as const;
    this.#facts.set(key, track);
    this.#lanes.set(id, { lane: { id, kind, name: key, subject: { kind: "fact", id: key } }, track });
    return track;
  }

  #marks(id: string, kind: LaneKind, name: string, subject?: Lane["subject"]): MarkTrack {
    const held = this.#lanes.get(id)?.track;
    if (held instanceof MarkTrack) return held;
    const track = new MarkTrack(this.replay);
    this.#lanes.set(id, { lane: { id, kind, name, subject }, track });
    return track;
  }

  #whole(id: keyof typeof WHOLE_LANES): MarkTrack {
    return this.#marks(id, WHOLE_LANES[id][0], WHOLE_LANES[id][1]);
  }

  #agentOr(id: "calls" | "messages", agent: string | undefined): MarkTrack {
    return agent === undefined ? this.#whole(id) : this.#marks(`agent:${agent}`, "calls", `↳ ${agent}`);
  }

  #skillTracks(name: string): MarkTrack[] {
    return [this.#whole("skills"), this.#marks(`skill:${name}`, "skills", name, { kind: "skill", id: name })];
  }

  /** What time alone brought about comes before the event that it is reported with. */
  #stepOf(seq: number, at: number): Step {
    return at < this.replay.clockAt(seq) ? Math.max(seq - 1, stepOfTime(this.replay, at)) : seq;
  }

  #wrote(key: string, seq: number): void {
    const draft = this.#draft;
    const belief = beliefOf(this.replay.project, draft, key);
    this.#fact(key).write(this.#stepOf(seq, draft.clock), draft.clock, belief, draft.facts.get(key));
  }

  #endPlan(step: Step, flags: number): void {
    if (this.#openPlan !== undefined) this.#whole("plans").close(this.#openPlan, step, flags);
    this.#openPlan = undefined;
  }

  #note(note: Note): void {
    const step = this.#stepOf(note.seq, note.at);
    if (note.kind === "rejected") this.#whole("refused").add(step, step, MARK.bad, note.reason);
    else if (note.kind === "violation") this.#whole("refused").add(step, step, MARK.warn, "ran past the gate");
    else if (note.kind === "fired") {
      const { trigger: id, wake } = note;
      this.#marks(`trigger:${id}`, "triggers", id, { kind: "trigger", id }).add(
        step,
        step,
        MARK.accent,
        `woke ${wake}`,
      );
    } else if (note.kind === "call-result") {
      for (const track of this.#skillTracks(note.skill))
        track.add(note.callSeq, step, OUTCOMES[note.result], note.skill);
    } else if (note.kind === "plan-invalidated" && note.planSeq === this.#openPlan) {
      this.#endPlan(step, MARK.plain);
      this.#whole("plans").add(step, step, MARK.warn, describeInvalidation(note.invalidation));
    }
  }

  #reduceTo(position: number): void {
    reduceDraft(this.replay.project, this.#draft, this.replay.events, this.#listener, this.position, position);
  }

  #readSkill(name: string, result: SkillResult | undefined, seq: number): void {
    if (!this.replay.project.skills.has(name)) return;
    const started = this.#openSkills.get(name);
    const flags = result ? OUTCOMES[result] : MARK.open;
    for (const track of this.#skillTracks(name)) {
      if (started !== undefined) track.close(started, seq, flags);
      if (started === undefined || !result) track.add(seq, result ? seq : UNENDED, flags, name);
    }
    if (result) this.#openSkills.delete(name);
    else this.#openSkills.set(name, seq);
    if (this.#openPlan === undefined) return;
    this.#reduceTo(seq);
    const { plan } = this.#draft;
    if (plan && plan.stepsDone >= plan.event.steps.length) this.#endPlan(seq, MARK.good);
  }

  #read(event: WorldEvent, seq: number): void {
    if (event.type === "message") {
      this.#agentOr("messages", event.agent).add(seq, seq, event.role === "user" ? MARK.accent : MARK.plain);
    } else if (event.type === "prompt" || event.type === "answer" || event.type === "refusal") {
      this.#whole("messages").add(seq, seq, { prompt: MARK.accent, answer: MARK.plain, refusal: MARK.bad }[event.type]);
    } else if (event.type === "compaction") this.#whole("compactions").add(seq, seq, MARK.accent, "summarised");
    else if (event.type === "tool_call") {
      const track = this.#agentOr("calls", event.agent);
      track.add(seq, seq, MARK.open);
      this.#openCalls.set(event.call, { track, seq });
    } else if (event.type === "tool_result" && event.call !== undefined) {
      const open = this.#openCalls.get(event.call);
      open?.track.close(open.seq, seq, OUTCOMES[event.outcome]);
      if (event.outcome !== "running") this.#openCalls.delete(event.call);
    } else if (event.type === "start") this.#readSkill(event.skill, undefined, seq);
    else if (event.type === "skill") this.#readSkill(event.skill, event.result, seq);
    else if (event.type === "plan") {
      // The old plan may expire on the way to this event, and the new one may be void at once.
      this.#reduceTo(seq - 1);
      advanceDraft(this.replay.project, this.#draft, event.at, this.#listener);
      this.#endPlan(seq, MARK.plain);
      this.#whole("plans").add(seq, UNENDED, MARK.accent);
      this.#openPlan = seq;
    }
  }

  /** Reads at most `count` more events, and says whether that was the last of them. */
  readOn(count: number): boolean {
    const { events } = this.replay;
    const [from, to] = [this.position, Math.min(events.length, this.position + count)];
    for (let index = from; index < to; index++) this.#read(events[index] as WorldEvent, index + 1);
    this.#reduceTo(to);
    return to === events.length;
  }
}
