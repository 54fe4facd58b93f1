import type { Project, ToolCallEvent, ToolResultEvent, Value, WorldEvent } from "../../model";
import {
  beliefOf,
  goalOf,
  hasMatch,
  initialWorld,
  isEmptied,
  isUnchecked,
  isUnmet,
  type Listener,
  matchesOf,
  type Note,
  reduceDraft,
  type Unmet,
  unmetOf,
  type World,
} from "../../world";
import type { Coverage } from "./checks";
import {
  byRank,
  chainOf,
  type Deed,
  type Finding,
  linkTo,
  momentOf,
  type Provenance,
  type Run,
  runsOf,
} from "./finding";
import { Retries } from "./retries";
import { type Objection, quoteCall, type Traced, Wording } from "./wording";

type Verdict = Extract<Note, { kind: "call-result" }>;

interface OpenCall {
  event: ToolCallEvent;
  seq: number;
  findings: Finding[];
}

interface HiddenFailure {
  run: Run;
  isPiped: boolean;
  /** The same skill's next success. */
  recovery: Run | undefined;
}

const MOST_OPEN_CALLS = 10_000;

const deedOf = ({ event, seq }: OpenCall): Deed => ({ seq, at: event.at, raw: event.raw, quote: quoteCall(event) });

/** Audits one session as it is read. It keeps what findings need, and not the events. */
export class Auditor {
  /** How many calls each skill stood for. */
  readonly matched = new Map<string, number>();
  readonly coverage: Coverage = { calls: 0, matchedCalls: 0, textlessCalls: 0, emptiedResults: 0 };
  readonly #project: Project;
  readonly #wording: Wording;
  readonly #open = new Map<string | undefined, OpenCall>();
  readonly #provenance = new Map<string, Provenance & { value: Value | undefined }>();
  readonly #lastSuccess = new Map<string, Run>();
  readonly #objections = new Set<Finding>();
  readonly #hidden: HiddenFailure[] = [];
  readonly #retries = new Retries();
  #world: World | undefined;
  /** No recording is read into an empty message, so one marks an export without text. */
  #lastMessage: string | undefined;
  /** Of the event being read. */
  #written: string[] = [];
  #verdicts: Verdict[] = [];

  /** Without times, findings name steps. */
  constructor(project: Project, isTimed: boolean) {
    this.#project = project;
    this.#wording = new Wording(isTimed);
    for (const { name, match } of project.skills.values()) if (match) this.matched.set(name, 0);
  }

  /** Takes the next events of the log, best as light ones. */
  read(events: readonly WorldEvent[]): void {
    if (events[0] === undefined) return;
    this.#world ??= initialWorld(this.#project, events[0].at);
    const world = this.#world;
    let event: WorldEvent;
    let call: OpenCall | undefined;
    const listener: Listener = {
      wrote: (key) => this.#written.push(key),
      note: (note) => {
        if (call && note.kind === "call-check") this.#object(note, call);
        if (call && note.kind === "call-result") this.#record(note, call, event as ToolResultEvent, world);
      },
    };
    for (let index = 0; index < events.length; index++) {
      event = events[index] as WorldEvent;
      const seq = world.position + 1;
      if (event.type === "tool_call") this.#openCall(event, seq);
      if (event.type === "message") this.#lastMessage = event.text;
      call = "call" in event ? this.#open.get(event.call) : undefined;
      reduceDraft(this.#project, world, events, listener, index, index + 1);
      if (call && event.type === "tool_result") this.#closeCall(call, event);
      if (this.#written.length === 0) continue;
      const deed = { seq, at: event.at, raw: event.raw, quote: `${event.type} ${this.#written.join(", ")}` };
      this.#credit({ call: deed, endSeq: seq, skill: undefined, hasFailed: false, evidence: undefined }, world);
    }
  }

  #openCall(event: ToolCallEvent, seq: number): void {
    this.coverage.calls++;
    if (isUnchecked(this.#project, event)) {
      this.coverage.textlessCalls++;
      return;
    }
    this.#open.set(event.call, { event, seq, findings: [] });
    if (this.#open.size > MOST_OPEN_CALLS) this.#open.delete(this.#open.keys().next().value);
    const skills = new Set(matchesOf(this.#project, event).map(({ skill }) => skill));
    for (const skill of skills) this.matched.set(skill, (this.matched.get(skill) ?? 0) + 1);
    if (skills.size > 0) this.coverage.matchedCalls++;
  }

  /** Puts the facts that have just been written down to `run`. */
  #credit(run: Run, world: World): void {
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

  #object(objection: Objection, call: OpenCall): void {
    const { code, skill } = objection;
    const deed = deedOf(call);
    const unmet = this.#traced(objection.reasons.filter(isUnmet));
    const earlier = code === "repeated" ? this.#lastSuccess.get(skill) : undefined;
    const causes = [earlier, ...unmet.flatMap(({ provenance }) => runsOf(provenance))];
    const finding: Finding = {
      ...momentOf(deed),
      code,
      severity: code === "precondition-false" ? "error" : "warning",
      skill,
      keys: unmet.map(({ condition }) => condition.key),
      message: this.#wording.objection(objection, deed, unmet, earlier),
      chain: chainOf(causes, linkTo(deed, `${skill} was called`)),
    };
    call.findings.push(finding);
    this.#objections.add(finding);
  }

  #record(verdict: Verdict, call: OpenCall, result: ToolResultEvent, world: World): void {
    const { skill, seq, evidence: quote, exit } = verdict;
    const evidence = quote === undefined ? undefined : { seq, at: result.at, raw: result.raw, quote };
    const run = { call: deedOf(call), endSeq: seq, skill, hasFailed: verdict.result === "failed", evidence };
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

  #closeCall(call: OpenCall, result: ToolResultEvent): void {
    if (result.outcome === "running") return;
    this.#open.delete(result.call);
    const verdicts = this.#verdicts.splice(0);
    for (const finding of call.findings) {
      // `runs` is about what happened: a push that was refused or rejected pushed nothing.
      const isAboutRuns = this.#project.skills.get(finding.skill ?? "")?.match?.runs !== undefined;
      const wentThrough = verdicts.some(({ skill, result }) => skill === finding.skill && result === "success");
      if (isAboutRuns && !wentThrough) this.#objections.delete(finding);
    }
    if (result.outcome === "refused") return;
    const hasFailed = result.outcome === "failed" || verdicts.some(({ result }) => result === "failed");
    this.#retries.add(call.event, () => deedOf(call), result, hasFailed);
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
      ...momentOf(calls.at(-1) as Deed),
      code: "repeated-failure",
      severity: "warning",
      skill: undefined,
      keys: [],
      message: this.#wording.repeatedFailure(calls[0] as Deed, count),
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
      ...this.#objections,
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
