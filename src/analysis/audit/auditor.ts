import {
  type Action,
  addTo,
  type EventOf,
  familyOf,
  type GoalDigest,
  isCallOrMessage,
  isWarning,
  keysOf,
  matchesPattern,
  type Project,
  ruleNameOf,
  type Skill,
  successEffects,
  type ToolCallEvent,
  type ToolResultEvent,
  type WorldEvent,
} from "../../model";
import type { Projection } from "../../session";
import {
  hasMatch,
  isEmptied,
  isUnchecked,
  isUnmet,
  type Note,
  type OpenCall,
  unmetGoalOf,
  type World,
} from "../../world";
import { groupByCause } from "./causes";
import { type Coverage, canBeBroken } from "./checks";
import { FactSources, type Traced } from "./fact-sources";
import { figuresOf, type JudgedCounts, type RuleFigures } from "./figures";
import { byRank, chainOf, type Finding, linkTo, momentOf, type QuotedEvent, runsOf, type SkillRun } from "./finding";
import { HiddenFailures, isHidden } from "./hidden-failures";
import { Mending } from "./mending";
import { NearMisses } from "./near-misses";
import { Retries } from "./retries";
import { weigh } from "./seriousness";
import { type Objection, quoteCall, quoteMessage, Wording } from "./wording";

type Verdict = Extract<Note, { kind: "call-result" }>;

/** A call or a message. */
interface Call {
  event: ToolCallEvent | EventOf<"message">;
  seq: number;
}

interface AuditState {
  matched: Map<string, number>;
  coverage: Coverage;
  judged: JudgedCounts;
  judgedCommands: Map<number, [keyof JudgedCounts, string][]>;
  provenance: FactSources["byKey"];
  lastSuccess: Map<string, SkillRun>;
  objections: Map<number, Finding[]>;
  hidden: HiddenFailures["standing"];
  nearMisses: NearMisses["state"];
  mending: Mending["state"];
  retries: ReturnType<Retries["save"]>;
  lastMessage: string | undefined;
  goalDigest: GoalDigest | undefined;
}

const quotedCall = ({ event, seq }: Call): QuotedEvent => ({
  seq,
  at: event.at,
  raw: event.raw,
  quote: event.type === "message" ? quoteMessage(event) : quoteCall(event),
});

/** A rule may read thousands of facts in a loop. It stops at the one that decides it, so the last are cited. */
const MOST_CITED_FACTS = 20;
const citedRuns = (unmet: readonly Traced[]): (SkillRun | undefined)[] =>
  unmet.flatMap(({ sources }) => sources.slice(-MOST_CITED_FACTS).flatMap(runsOf));

function goalHearsMessages({ goal, skills, triggers, machines }: Project): boolean {
  const heard = [...skills.values()].filter(({ match }) => match?.message).flatMap(successEffects);
  const isRead = (key: string): boolean => keysOf(goal).some((read) => matchesPattern(familyOf(key), read));
  return triggers.length + machines.length > 0 || heard.some(({ key }) => isRead(key));
}

function count(counts: Map<string, number>, name: string, by = 1): void {
  counts.set(name, (counts.get(name) ?? 0) + by);
}

/** Audits one session as it is read. It keeps what findings need, and not the events. */
export class Auditor implements Projection<AuditState> {
  /** How many calls or messages each skill stood for. */
  matched = new Map<string, number>();
  coverage: Coverage = {
    calls: 0,
    matchedCalls: 0,
    matchedMessages: 0,
    checks: 0,
    textlessCalls: 0,
    emptiedResults: 0,
  };
  readonly #project: Project;
  readonly #wording: Wording;
  readonly #sources = new FactSources();
  #judged: JudgedCounts = { preconditions: new Map(), ensures: new Map() };
  /** What has been judged of each open call by skills with `runs`, which may match it many times or not count at all. */
  #judgedCommands: AuditState["judgedCommands"] = new Map();
  #lastSuccess = new Map<string, SkillRun>();
  /** By the number of the call that they are about. */
  #objections = new Map<number, Finding[]>();
  readonly #hidden = new HiddenFailures();
  readonly #nearMisses: NearMisses;
  readonly #mending = new Mending();
  readonly #retries = new Retries();
  #world: World | undefined;
  /** No recording is read into an empty message, so one marks an export without text. */
  #lastMessage: string | undefined;
  #goalDigest: GoalDigest | undefined;
  /** Of the event being read. */
  #written: string[] = [];
  #verdicts: Verdict[] = [];
  #event: WorldEvent | undefined;
  #call: Call | undefined;
  #action: Action | undefined;

  /** Without times, findings name steps. */
  constructor(project: Project, isTimed: boolean) {
    this.#project = project;
    this.#wording = new Wording(isTimed);
    this.#nearMisses = new NearMisses(project, (key) => this.#sources.byKey.get(key));
    for (const { name, match } of project.skills.values()) if (match) this.matched.set(name, 0);
  }

  start(world: World): void {
    this.#world = world;
  }

  save(): AuditState {
    return {
      matched: this.matched,
      coverage: this.coverage,
      judged: this.#judged,
      judgedCommands: this.#judgedCommands,
      provenance: this.#sources.byKey,
      lastSuccess: this.#lastSuccess,
      objections: this.#objections,
      hidden: this.#hidden.standing,
      nearMisses: this.#nearMisses.state,
      mending: this.#mending.state,
      retries: this.#retries.save(),
      lastMessage: this.#lastMessage,
      goalDigest: this.#goalDigest,
    };
  }

  restore(state: AuditState): void {
    this.matched = state.matched;
    this.coverage = state.coverage;
    this.#judged = state.judged;
    this.#judgedCommands = state.judgedCommands;
    this.#sources.byKey = state.provenance;
    this.#lastSuccess = state.lastSuccess;
    this.#objections = state.objections;
    this.#hidden.standing = state.hidden;
    this.#nearMisses.state = state.nearMisses;
    this.#mending.state = state.mending;
    this.#retries.restore(state.retries);
    this.#lastMessage = state.lastMessage;
    this.#goalDigest = state.goalDigest;
  }

  before(event: WorldEvent, seq: number, answered: OpenCall | undefined): void {
    if (event.type === "message") this.#lastMessage = event.text;
    // The user may have changed something, or asked for another try.
    if (event.type === "message" && event.role === "user") this.#retries.startOver();
    const call = isCallOrMessage(event) ? { event, seq } : answered;
    this.#event = event;
    this.#goalDigest = event.goal_digest;
    this.#call = call && !isUnchecked(this.#project, call.event) ? call : undefined;
    if (!call || answered || this.#call) return;
    // Version 0.1 emptied messages but kept the calls, so the goal can still be judged unless messages decide it.
    const isOnlyEmptied = event.type === "message" && !event.call_digest && !goalHearsMessages(this.#project);
    this.coverage[isOnlyEmptied ? "emptiedResults" : "textlessCalls"]++;
  }

  judging(action: Action, list: keyof JudgedCounts, callSeq: number): void {
    const { skill } = action;
    this.#action = action;
    this.#nearMisses.judging(action);
    if (!canBeBroken(skill)) return;
    if (skill.match?.runs !== undefined) {
      if (this.#judgedCommands.get(callSeq)?.some((done) => done[0] === list && done[1] === skill.name)) return;
      addTo(this.#judgedCommands, callSeq, [list, skill.name]);
    }
    if (skill[list].length > 0 || (!skill.idempotent && skill.statesIdempotent)) this.coverage.checks++;
    count(this.#judged[list], skill.name);
  }

  wrote(key: string): void {
    this.#written.push(key);
    this.#nearMisses.wrote(key);
  }

  note(note: Note): void {
    const [call, world] = [this.#call, this.#world as World];
    if (call) this.#nearMisses.note(note, world);
    if (call && note.kind === "call-check") this.#object(note, call);
    if (!call || note.kind !== "call-result") return;
    if (this.#event?.type === "tool_result") this.#record(note, call, this.#event, world);
    else this.#recordMessage(note, call, world);
  }

  after(event: WorldEvent, seq: number): void {
    const world = this.#world as World;
    if (event.type === "tool_call") this.#countCall(event, world);
    if (this.#call && event.type === "tool_result") this.#closeCall(this.#call, event);
    if (this.#written.length > 0) this.#creditEvent(event, seq, world);
    this.#nearMisses.after(world);
  }

  #creditEvent(event: WorldEvent, seq: number, world: World): void {
    const quoted = { seq, at: event.at, raw: event.raw, quote: `${event.type} ${this.#written.join(", ")}` };
    this.#credit({ call: quoted, endSeq: seq, skill: undefined, hasFailed: false, evidence: undefined }, world);
  }

  #countCall(event: ToolCallEvent, world: World): void {
    this.coverage.calls++;
    const skills = new Set(world.calls.get(event.call)?.matches.map(({ skill }) => skill));
    for (const skill of skills) count(this.matched, skill);
    if (skills.size > 0) this.coverage.matchedCalls++;
  }

  #credit(run: SkillRun, world: World): void {
    this.#mending.after(this.#project, world, this.#written, run);
    for (const key of this.#written.splice(0)) {
      this.#sources.credit(this.#project, world, key, run);
      if (this.#sources.byKey.get(key)?.latest.castsDoubt) this.#hidden.doubt(key);
    }
  }

  #object(objection: Objection, call: Call): void {
    const { code, skill, rule } = objection;
    const [quoted, isMessage] = [quotedCall(call), call.event.type === "message"];
    const unmet = this.#sources.trace(objection.reasons.filter(isUnmet));
    const earlier = code === "repeated" ? this.#lastSuccess.get(objection.identity ?? skill) : undefined;
    const isError = unmet.some(({ truth, condition }) => truth === "false" && !isWarning(condition));
    const own = linkTo(quoted, `${skill} ${isMessage ? "matched" : "was called"}`);
    // Nobody was at fault where it is only the recording that does not settle it.
    const isUnsettled =
      unmet.length > 0 &&
      unmet.every(
        ({ truth, sources }) =>
          truth === "unknown" && sources.some(({ latest }) => latest.isUnsettled || latest.castsDoubt),
      );
    const keys = [...new Set(unmet.flatMap(({ keys }) => keys))];
    const finding: Finding = {
      seq: quoted.seq,
      at: quoted.at,
      raw: quoted.raw,
      code,
      severity: isError ? "error" : isUnsettled ? "info" : "warning",
      skill,
      rule,
      keys,
      causes: keys.length === 0 && rule ? [JSON.stringify([skill, rule])] : this.#sources.causesOf(keys),
      occurrences: [],
      message: this.#wording.objection(objection, quoted, isMessage, unmet, earlier),
      chain: chainOf([earlier, ...citedRuns(unmet)], own),
    };
    const weighed = weigh(finding, this.#project, this.#world as World, this.#action as Action, this.#wording);
    addTo(this.#objections, call.seq, weighed);
    this.#mending.watch(weighed, unmet);
  }

  #noteSuccess({ skill, identity }: Verdict, run: SkillRun): void {
    this.#lastSuccess.set(skill, run);
    if (identity !== undefined) this.#lastSuccess.set(identity, run);
  }

  #recordMessage(verdict: Verdict, message: Call, world: World): void {
    const { skill, seq } = verdict;
    const run = {
      call: quotedCall(message),
      endSeq: seq,
      skill,
      hasFailed: false,
      isMessage: true,
      evidence: undefined,
    };
    count(this.matched, skill);
    this.coverage.matchedMessages++;
    this.#credit(run, world);
    this.#noteSuccess(verdict, run);
  }

  #record(verdict: Verdict, call: Call, result: ToolResultEvent, world: World): void {
    const { skill, seq, evidence: quote, exit, keys } = verdict;
    const evidence = quote === undefined ? undefined : { seq, at: result.at, raw: result.raw, quote };
    const hasFailed = verdict.result === "failed";
    const isUnsettled = !hasFailed && verdict.result !== "success";
    const run = { call: quotedCall(call), endSeq: seq, skill, hasFailed, isUnsettled, evidence };
    this.#verdicts.push(verdict);
    const declared = this.#project.skills.get(skill) as Skill;
    if (declared.match?.failsIf !== undefined && isEmptied(result, this.#lastMessage)) this.coverage.emptiedResults++;
    this.#credit(run, world);
    if (run.hasFailed) {
      if (isHidden(declared, exit, result))
        this.#hidden.standing.push({ run, exit, keys, causes: this.#sources.causesOf(keys) });
      return;
    }
    this.#hidden.mend(run);
    if (!isUnsettled || verdict.presumed) this.#noteSuccess(verdict, run);
  }

  #closeCall(call: Call, result: ToolResultEvent): void {
    if (result.outcome === "running") return;
    const verdicts = this.#verdicts.splice(0);
    // `runs` is about what happened: a push that was refused or rejected pushed nothing.
    for (const [list, skill] of this.#judgedCommands.get(call.seq) ?? []) {
      if (verdicts.some((verdict) => verdict.skill === skill && (verdict.result === "success" || verdict.presumed)))
        continue;
      count(this.#judged[list], skill, -1);
      const standing = this.#objections.get(call.seq)?.filter((finding) => finding.skill !== skill);
      if (standing) this.#objections.set(call.seq, standing);
    }
    this.#judgedCommands.delete(call.seq);
    const hasFailed =
      result.outcome === "failed" || result.outcome === "refused" || verdicts.some(({ result }) => result === "failed");
    if (!hasFailed && verdicts.some(({ keys }) => keys.length > 0)) this.#retries.startOver();
    this.#retries.add(call.event as ToolCallEvent, () => quotedCall(call), result, hasFailed);
  }

  #unmetGoal(): Finding[] {
    const [project, world] = [this.#project, this.#world];
    // An unchecked call may be the one that met the goal.
    if (!world || this.coverage.textlessCalls > 0) return [];
    const unmet = this.#sources.trace(unmetGoalOf(project, world, this.#goalDigest));
    return [...new Set(unmet.map(({ condition }) => ruleNameOf(condition)))].map((rule) => {
      const group = unmet.filter(({ condition }) => ruleNameOf(condition) === rule);
      const cause = group.flatMap(({ sources }) => sources)[0]?.latest;
      const keys = [...new Set(group.flatMap(({ keys }) => keys))];
      return {
        ...momentOf(cause?.call ?? { seq: world.position, at: world.clock, raw: undefined }),
        code: "goal-unmet",
        severity: "warning",
        skill: cause?.skill,
        rule,
        keys,
        causes: this.#sources.causesOf(keys),
        occurrences: [],
        message: this.#wording.unmetGoal(group),
        chain: chainOf(citedRuns(group)),
      };
    });
  }

  /** How each of the project's rules has fared so far. */
  figures(): RuleFigures[] {
    return figuresOf(this.#project, this.#judged, [...this.#objections.values()].flat());
  }

  /** As if the session ended here, worst first. */
  findings(): Finding[] {
    const { audit, findings: grouping } = this.#project;
    const all = [
      ...[...this.#objections.values()]
        .flat()
        .map((finding) => this.#mending.mark(this.#nearMisses.mark(finding, this.#wording), this.#wording)),
      ...(audit.includes("goal-unmet") ? this.#unmetGoal() : []),
      ...(audit.includes("hidden-failure") ? this.#hidden.findings(this.#wording) : []),
      ...this.#retries.findings(this.#wording).filter(({ code }) => audit.some((check) => check === code)),
    ];
    return (grouping === "by-cause" ? groupByCause(all) : all).sort((a, b) => byRank(a, b) || a.seq - b.seq);
  }

  /** The findings that the page gives, wherever it counts them. Only a recording that the skills speak of has any. */
  listedFindings(): Finding[] {
    const { calls, matchedCalls, matchedMessages } = this.coverage;
    return matchedCalls + matchedMessages > 0 || (calls > 0 && hasMatch(this.#project)) ? this.findings() : [];
  }
}
