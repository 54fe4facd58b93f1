import {
  type CallOutcome,
  formatNamedAction,
  GUARD_SOURCE,
  type Instant,
  isBuiltInKey,
  type NamedAction,
  type Project,
  type SkillResult,
  usageOf,
  type WorldEvent,
} from "../../model";
import type { Clocks, Pages, Projection } from "../../session";
import type { LoggedRun } from "../../simulation";
import {
  advanceDraft,
  beliefOf,
  describeInvalidation,
  loggedActionKey,
  type Note,
  type OpenCall,
  type World,
} from "../../world";
import { type Step, stepOfTime, timeOfStep } from "./axis";
import { FactTrack, type FactTrackState } from "./fact-track";
import { MarkTrack, type MarkTrackState } from "./mark-track";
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
  waits: ["plans", "Waits"],
  compactions: ["messages", "Compactions"],
} as const;

const RUN_LANES: readonly Lane[] = [
  { id: "breaches", kind: "findings", name: "What went wrong" },
  { id: "mistakes", kind: "findings", name: "Wrong beliefs" },
];

/** Prefixes of lane ids, most telling first. Beside tool calls, skills say much the same again, so they move down. */
const ORDER = [
  "refused",
  "messages",
  "calls",
  "skills",
  "waits",
  "plans",
  "fact",
  "compactions",
  "trigger",
  "agent",
  "skill",
];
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

/** A wait that the followed plan is in. */
interface OpenWait {
  seq: number;
  until: Instant;
  /** Whether the plan ends with it. */
  isLast: boolean;
}

interface LanesState {
  lanes: ({ lane: Lane; fact: FactTrackState } | { lane: Lane; marks: MarkTrackState })[];
  openSkills: Map<string, number>;
  openPlan: number | undefined;
  openWait: OpenWait | undefined;
}

/** Sorts a log into the timeline's lanes. `clocks` must already cover each event that it is given. */
export class Lanes implements Projection<LanesState> {
  readonly clocks: Clocks;
  truth: TruthLanes | undefined;
  readonly #project: Project;
  readonly #pages: Pages | undefined;
  #draft!: World;
  #blank!: World;
  readonly #facts = new Map<string, FactTrack>();
  readonly #lanes = new Map<string, { lane: Lane; track: FactTrack | MarkTrack }>();
  #openSkills = new Map<string, number>();
  #openPlan: number | undefined;
  #openWait: OpenWait | undefined;

  /** With `pages`, older rows go there, and tracks are to be read in a query of them. */
  constructor(project: Project, clocks: Clocks, pages?: Pages) {
    this.#pages = pages;
    this.#project = project;
    this.clocks = clocks;
  }

  start(world: World, notes: readonly Note[]): void {
    this.#draft = world;
    this.#blank = { ...world, facts: new Map() };
    for (const note of notes) this.note(note);
    for (const key of this.#project.facts.keys()) this.#fact(key);
    for (const key of world.facts.keys()) this.wrote(key, 0);
    for (const key of usageOf(this.#project).keys()) if (!isBuiltInKey(key)) this.#fact(key);
  }

  save(): LanesState {
    const lanes = [...this.#lanes.values()].map(({ lane, track }) =>
      track instanceof FactTrack ? { lane, fact: track.save() } : { lane, marks: track.save() },
    );
    return { lanes, openSkills: this.#openSkills, openPlan: this.#openPlan, openWait: this.#openWait };
  }

  restore({ lanes, openSkills, openPlan, openWait }: LanesState): void {
    this.#facts.clear();
    this.#lanes.clear();
    for (const saved of lanes) {
      const { id, kind, name, subject } = saved.lane;
      if ("fact" in saved) this.#fact(name).restore(saved.fact);
      else this.#marks(id, kind, name, subject).restore(saved.marks);
    }
    [this.#openSkills, this.#openPlan, this.#openWait, this.truth] = [openSkills, openPlan, openWait, undefined];
  }

  /** The lanes of a simulated run's hidden world, to be set as `truth` once all of its log has been read. */
  truthOf(run: LoggedRun): TruthLanes {
    return new TruthLanes(this.#project, this.clocks, run, (key) => this.#fact(key), this.#facts.keys());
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
    const track = new FactTrack(
      this.#project,
      this.clocks,
      key,
      beliefOf(this.#project, this.#blank, key),
      this.#pages,
    );
    const [id, kind] = [`fact:${key}`, isBuiltInKey(key) ? "built-in" : "facts"] as const;
    this.#facts.set(key, track);
    this.#lanes.set(id, { lane: { id, kind, name: key, subject: { kind: "fact", id: key } }, track });
    return track;
  }

  #marks(id: string, kind: LaneKind, name: string, subject?: Lane["subject"]): MarkTrack {
    const held = this.#lanes.get(id)?.track;
    if (held instanceof MarkTrack) return held;
    const track = new MarkTrack(this.clocks, this.#pages && { pages: this.#pages, name: id });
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
    return at < this.clocks.clockAt(seq) ? Math.max(seq - 1, stepOfTime(this.clocks, at)) : seq;
  }

  wrote(key: string, seq: number): void {
    const draft = this.#draft;
    const belief = beliefOf(this.#project, draft, key);
    this.#fact(key).write(this.#stepOf(seq, draft.clock), draft.clock, belief, draft.facts.get(key));
  }

  /** Ends the wait at `step`, or where its time was up if that is earlier. */
  #endWait(step: Step): void {
    const wait = this.#openWait;
    if (!wait) return;
    this.#openWait = undefined;
    const isOver = wait.until <= timeOfStep(this.clocks, step);
    const end = isOver ? Math.min(step, stepOfTime(this.clocks, wait.until)) : step;
    this.#whole("waits").close(wait.seq, end, MARK.plain);
    if (isOver && wait.isLast) this.#endPlan(end, MARK.good);
  }

  #endPlan(step: Step, flags: number): void {
    this.#endWait(step);
    if (this.#openPlan !== undefined) this.#whole("plans").close(this.#openPlan, step, flags);
    this.#openPlan = undefined;
  }

  note(note: Note): void {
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

  #readSkill(action: NamedAction, result: SkillResult | undefined, seq: number): void {
    if (!this.#project.skills.has(action.skill)) return;
    const [key, name] = [loggedActionKey(this.#project, action), formatNamedAction(this.#project, action)];
    const started = this.#openSkills.get(key);
    const flags = result ? OUTCOMES[result] : MARK.open;
    for (const track of this.#skillTracks(action.skill)) {
      if (started !== undefined) track.close(started, seq, flags);
      if (started === undefined || !result) track.add(seq, result ? seq : UNENDED, flags, name);
    }
    if (result) this.#openSkills.delete(key);
    else this.#openSkills.set(key, seq);
  }

  before(event: WorldEvent, seq: number, call: OpenCall | undefined): void {
    const isWatched = event.type === "objection" && event.call !== undefined;
    if (isWatched) this.#whole("refused").add(seq, seq, MARK.warn, "would have been refused");
    else if (event.type === "objection" || (event.type === "tool_result" && event.source === GUARD_SOURCE))
      this.#whole("refused").add(seq, seq, MARK.bad, "refused by the guard");
    if (event.type === "message") {
      this.#agentOr("messages", event.agent).add(seq, seq, event.role === "user" ? MARK.accent : MARK.plain);
    } else if (event.type === "prompt" || event.type === "answer" || event.type === "refusal") {
      this.#whole("messages").add(seq, seq, { prompt: MARK.accent, answer: MARK.plain, refusal: MARK.bad }[event.type]);
    } else if (event.type === "compaction") this.#whole("compactions").add(seq, seq, MARK.accent, "summarised");
    else if (event.type === "tool_call") this.#agentOr("calls", event.agent).add(seq, seq, MARK.open);
    else if (event.type === "tool_result" && call) {
      this.#agentOr("calls", call.event.agent).close(call.seq, seq, OUTCOMES[event.outcome]);
    } else if (event.type === "start") this.#readSkill(event, undefined, seq);
    else if (event.type === "skill") this.#readSkill(event, event.result, seq);
    else if (event.type === "plan") {
      // The old plan may expire on the way to this event, and the new one may be void at once.
      advanceDraft(this.#project, this.#draft, event.at, this);
      this.#endPlan(seq, MARK.plain);
      this.#whole("plans").add(seq, UNENDED, MARK.accent);
      this.#openPlan = seq;
    }
  }

  after(event: WorldEvent, seq: number): void {
    const { plan, clock } = this.#draft;
    const isStep = (event.type === "start" || event.type === "skill") && this.#project.skills.has(event.skill);
    if (this.#openWait && (clock >= this.#openWait.until || (isStep && plan?.isStepRunning) || event.type === "skill"))
      this.#endWait(seq);
    if (!plan || this.#openPlan === undefined || !(isStep || event.type === "plan")) return;
    const next = plan.event.steps[plan.stepsDone];
    const until = plan.since + ((next ? next.wait_ms : plan.event.final_wait_ms) ?? 0);
    if (until > clock && !plan.isStepRunning) {
      if (this.#openWait) return;
      const name = next ? `before ${formatNamedAction(this.#project, next)}` : "until the goal holds";
      this.#whole("waits").add(seq, UNENDED, MARK.open, name);
      this.#openWait = { seq, until, isLast: !next };
    } else if (!next && isStep) this.#endPlan(seq, MARK.good);
  }
}
