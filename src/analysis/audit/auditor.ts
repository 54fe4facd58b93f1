import {
  addTo,
  type Project,
  type ToolCallEvent,
  type ToolResultEvent,
  type Value,
  type WorldEvent,
} from "../../model";
import type { Projection } from "../../session";
import {
  beliefOf,
  goalOf,
  hasMatch,
  isEmptied,
  isUnchecked,
  isUnmet,
  type Note,
  type OpenCall,
  type Unmet,
  unmetOf,
  type World,
} from "../../world";
import type { Coverage } from "./checks";
import {
  byRank,
  chainOf,
  type Finding,
  linkTo,
  momentOf,
  type Provenance,
  type QuotedEvent,
  runsOf,
  type SkillRun,
} from "./finding";
import { Retries } from "./retries";
import { type Objection, quoteCall, type Traced, Wording } from "./wording";

type Verdict = Extract<Note, { kind: "call-result" }>;

type Call = Pick<OpenCall, "event" | "seq">;

interface HiddenFailure {
  run: SkillRun;
  isPiped: boolean;
  /** The same skill's next success. */
  recovery: SkillRun | undefined;
}

interface AuditState {
  matched: Map<string, number>;
  coverage: Coverage;
  provenance: Map<string, Provenance & { value: Value | undefined }>;
  lastSuccess: Map<string, SkillRun>;
  objections: Map<number, Finding[]>;
  hidden: HiddenFailure[];
  retries: ReturnType<Retries["save"]>;
  lastMessage: string | undefined;
}

const quotedCall = ({ event, seq }: Call): QuotedEvent => ({
  seq,
  at: event.at,
  raw: event.raw,
  quote: quoteCall(event),
});

/** Audits one session as it is read. It keeps what findings need, and not the events. */
export class Auditor implements Projection<AuditState> {
  /** How many calls each skill stood for. */
  matched = new Map<string, number>();
  coverage: Coverage = { calls: 0, matchedCalls: 0, textlessCalls: 0, emptiedResults: 0 };
  readonly #project: Project;
  readonly #wording: Wording;
  #provenance: AuditState["provenance"] = new Map();
  #lastSuccess = new Map<string, SkillRun>();
  /** By the number of the call that they are about. */
  #objections = new Map<number, Finding[]>();
  #hidden: HiddenFailure[] = [];
  readonly #retries = new Retries();
  #world: World | undefined;
  /** No recording is read into an empty message, so one marks an export without text. */
  #lastMessage: string | undefined;
  /** Of the event being read. */
  #written: string[] = [];
  #verdicts: Verdict[] = [];
  #event: WorldEvent | undefined;
  #call: Call | undefined;

  /** Without times, findings name steps. */
  constructor(project: Project, isTimed: boolean) {
    this.#project = project;
    this.#wording = new Wording(isTimed);
    for (const { name, match } of project.skills.values()) if (match) this.matched.set(name, 0);
  }

  start(world: World): void {
    this.#world = world;
  }

  save(): AuditState {
    return {
      matched: this.matched,
      coverage: this.coverage,
      provenance: this.#provenance,
      lastSuccess: this.#lastSuccess,
      objections: this.#objections,
      hidden: this.#hidden,
      retries: this.#retries.save(),
      lastMessage: this.#lastMessage,
    };
  }

  restore(state: AuditState): void {
    this.matched = state.matched;
    this.coverage = state.coverage;
    this.#provenance = state.provenance;
    this.#lastSuccess = state.lastSuccess;
    this.#objections = state.objections;
    this.#hidden = state.hidden;
    this.#retries.restore(state.retries);
    this.#lastMessage = state.lastMessage;
  }

  before(event: WorldEvent, seq: number, answered: OpenCall | undefined): void {
    if (event.type === "message") this.#lastMessage = event.text;
    const call = event.type === "tool_call" ? { event, seq } : answered;
    this.#event = event;
    this.#call = call && !isUnchecked(this.#project, call.event) ? call : undefined;
  }

  wrote(key: string): void {
    this.#written.push(key);
  }

  note(note: Note): void {
    const [call, world] = [this.#call, this.#world as World];
    if (call && note.kind === "call-check") this.#object(note, call);
    if (call && note.kind === "call-result") this.#record(note, call, this.#event as ToolResultEvent, world);
  }

  after(event: WorldEvent, seq: number): void {
    const world = this.#world as World;
    if (event.type === "tool_call") this.#countCall(event, world);
    if (this.#call && event.type === "tool_result") this.#closeCall(this.#call, event);
    if (this.#written.length === 0) return;
    const quoted = { seq, at: event.at, raw: event.raw, quote: `${event.type} ${this.#written.join(", ")}` };
    this.#credit({ call: quoted, endSeq: seq, skill: undefined, hasFailed: false, evidence: undefined }, world);
  }

  #countCall(event: ToolCallEvent, world: World): void {
    this.coverage.calls++;
    if (isUnchecked(this.#project, event)) this.coverage.textlessCalls++;
    const skills = new Set(world.calls.get(event.call)?.matches.map(({ skill }) => skill));
    for (const skill of skills) this.matched.set(skill, (this.matched.get(skill) ?? 0) + 1);
    if (skills.size > 0) this.coverage.matchedCalls++;
  }

  /** Records which call last wrote each fact, so that a finding can cite it. */
  #credit(run: SkillRun, world: World): void {
    for (const key of this.#written.splice(0)) {
      const { value } = beliefOf(this.#project, world, key);
      const held = this.#provenance.get(key);
      const isSame = held !== undefined && held.value === value;
      const since = isSame ? held : { before: held?.latest, first: run, count: 0 };
      this.#provenance.set(key, {
        before: since.before,
        first: since.first,
        latest: run,
        count: since.count + 1,
        value,
      });
    }
  }

  #traced(unmet: readonly Unmet[]): Traced[] {
    return unmet.map((item) => ({ ...item, provenance: this.#provenance.get(item.condition.key) }));
  }

  #object(objection: Objection, call: Call): void {
    const { code, skill } = objection;
    const quoted = quotedCall(call);
    const unmet = this.#traced(objection.reasons.filter(isUnmet));
    const earlier = code === "repeated" ? this.#lastSuccess.get(skill) : undefined;
    const causes = [earlier, ...unmet.flatMap(({ provenance }) => runsOf(provenance))];
    const finding: Finding = {
      ...momentOf(quoted),
      code,
      severity: code === "precondition-false" ? "error" : "warning",
      skill,
      keys: unmet.map(({ condition }) => condition.key),
      message: this.#wording.objection(objection, quoted, unmet, earlier),
      chain: chainOf(causes, linkTo(quoted, `${skill} was called`)),
    };
    addTo(this.#objections, call.seq, finding);
  }

  #record(verdict: Verdict, call: Call, result: ToolResultEvent, world: World): void {
    const { skill, seq, evidence: quote, exit } = verdict;
    const evidence = quote === undefined ? undefined : { seq, at: result.at, raw: result.raw, quote };
    const run = { call: quotedCall(call), endSeq: seq, skill, hasFailed: verdict.result === "failed", evidence };
    this.#verdicts.push(verdict);
    const readsOutput = this.#project.skills.get(skill)?.match?.failsIf !== undefined;
    if (readsOutput && isEmptied(result, this.#lastMessage)) this.coverage.emptiedResults++;
    this.#credit(run, world);
    if (run.hasFailed) {
      const isHidden = result.outcome === "succeeded" && exit !== "own";
      if (isHidden) this.#hidden.push({ run, isPiped: exit === "piped", recovery: undefined });
      return;
    }
    const sinceSeq = this.#lastSuccess.get(skill)?.call.seq ?? 0;
    const newer = this.#hidden.slice(this.#hidden.findLastIndex((hidden) => hidden.run.call.seq < sinceSeq) + 1);
    for (const hidden of newer) if (hidden.run.skill === skill) hidden.recovery ??= run;
    this.#lastSuccess.set(skill, run);
    if (verdict.keys.length > 0) this.#retries.startOver();
  }

  #closeCall(call: Call, result: ToolResultEvent): void {
    if (result.outcome === "running") return;
    const verdicts = this.#verdicts.splice(0);
    const standing = this.#objections.get(call.seq)?.filter((finding) => {
      // `runs` is about what happened: a push that was refused or rejected pushed nothing.
      const isAboutRuns = this.#project.skills.get(finding.skill ?? "")?.match?.runs !== undefined;
      const wentThrough = verdicts.some(({ skill, result }) => skill === finding.skill && result === "success");
      return !isAboutRuns || wentThrough;
    });
    if (standing) this.#objections.set(call.seq, standing);
    if (result.outcome === "refused") return;
    const hasFailed = result.outcome === "failed" || verdicts.some(({ result }) => result === "failed");
    this.#retries.add(call.event, () => quotedCall(call), result, hasFailed);
  }

  #hiddenFailures(): Finding[] {
    return this.#hidden.map(({ run, isPiped, recovery }) => ({
      ...momentOf(run.call),
      code: "hidden-failure",
      severity: recovery ? "info" : "warning",
      skill: run.skill,
      keys: [],
      message: this.#wording.hiddenFailure(run, isPiped, recovery),
      chain: chainOf([run, recovery]),
    }));
  }

  #repeatedFailures(): Finding[] {
    return this.#retries.found.map(({ calls, count }) => ({
      ...momentOf(calls.at(-1) as QuotedEvent),
      code: "repeated-failure",
      severity: "warning",
      skill: undefined,
      keys: [],
      message: this.#wording.repeatedFailure(calls[0] as QuotedEvent, count),
      chain: calls.map((call, index) => linkTo(call, index === 0 ? "failed" : "failed again")),
    }));
  }

  #unmetGoal(): Finding[] {
    const [project, world] = [this.#project, this.#world];
    // An unchecked call may be the one that met the goal.
    if (!world || this.coverage.textlessCalls > 0) return [];
    const unmet = this.#traced(
      unmetOf(project, world, goalOf(project, world)).filter(({ truth }) => truth === "false"),
    );
    if (unmet.length === 0) return [];
    const cause = unmet.find(({ provenance }) => provenance)?.provenance?.latest;
    return [
      {
        ...momentOf(cause?.call ?? { seq: world.position, at: world.clock, raw: undefined }),
        code: "goal-unmet",
        severity: "warning",
        skill: cause?.skill,
        keys: unmet.map(({ condition }) => condition.key),
        message: this.#wording.unmetGoal(unmet),
        chain: chainOf(unmet.flatMap(({ provenance }) => runsOf(provenance))),
      },
    ];
  }

  /** As if the session ended here, worst first. */
  findings(): Finding[] {
    const { audit } = this.#project;
    return [
      ...[...this.#objections.values()].flat(),
      ...(audit.includes("goal-unmet") ? this.#unmetGoal() : []),
      ...(audit.includes("hidden-failure") ? this.#hiddenFailures() : []),
      ...(audit.includes("repeated-failure") ? this.#repeatedFailures() : []),
    ].sort((a, b) => byRank(a, b) || a.seq - b.seq);
  }

  /** The findings that the page gives, wherever it counts them. Only tool calls under a `match` are audited there. */
  listedFindings(): Finding[] {
    return this.coverage.calls > 0 && hasMatch(this.#project) ? this.findings() : [];
  }
}
