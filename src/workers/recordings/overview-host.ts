import {
  Auditor,
  countSkillCalls,
  type RatedSummary,
  type RuleRow,
  ruleRowsOf,
  type SkillCalls,
  type SkillUse,
  skillUseOf,
  summaryOf,
} from "../../analysis";
import { readProject } from "../../formats";
import { isCallOrMessage, type Project, type ProjectFile } from "../../model";
import { Fold } from "../../session";
import type { SessionRow } from "../../store";
import type { LogReader, ProjectLogs } from "./log-reader";

export interface Overview {
  rules: RuleRow[];
  /** By the ids of the project's recordings. */
  sessions: Map<string, RatedSummary>;
}

const PROGRESS_EVERY_MS = 100;

/** Audits all of the open project's recordings. Under unchanged rules, only what is new is read. */
export class OverviewHost {
  readonly #reader: LogReader;
  #builtIn: Project | undefined;
  #audits = { rulesKey: "", bySession: new Map<string, { length: number; summary: RatedSummary }>() };
  /** Of the session that was audited last. One that is followed is that session again and again. */
  #lastFold: { id: string; fold: Fold<Auditor> } | undefined;
  #uses = {
    rulesKey: "",
    bySession: new Map<string, { length: number; counts: SkillCalls; hasConversation: boolean }>(),
  };
  readonly #asked = { overview: 0, skillUse: 0 };

  constructor(reader: LogReader) {
    this.#reader = reader;
  }

  /** Gives whether no later question of this kind has come. */
  #takeTurn(kind: "overview" | "skillUse"): () => boolean {
    const turn = ++this.#asked[kind];
    return () => turn === this.#asked[kind];
  }

  async #audit(
    logs: ProjectLogs,
    project: Project,
    row: SessionRow,
    isWanted: () => boolean,
  ): Promise<RatedSummary | undefined> {
    const last = this.#lastFold;
    const fold =
      last?.id === row.id && last.fold.project === project
        ? last.fold
        : new Fold(project, new Auditor(project, !row.isUntimed));
    this.#lastFold = { id: row.id, fold };
    // An audit judges calls and messages, so a log without them need not be read.
    for await (const events of row.hasConversation === false ? [] : logs.read(row, fold.position)) {
      if (!isWanted()) return undefined;
      fold.read(events);
    }
    const ifChecked = logs.partlyRead.has(row.recordingId ?? "") ? "partly-read" : undefined;
    return { ...summaryOf(project, fold.projection, ifChecked), reward: row.reward };
  }

  /** With `builtInRules`, those take the place of the project's. Undefined once another overview is asked for. */
  async overview(
    builtInRules: ProjectFile[] | undefined,
    onProgress?: (done: number, total: number) => unknown,
  ): Promise<Overview | undefined> {
    const isWanted = this.#takeTurn("overview");
    const logs = await this.#reader.open();
    if (!isWanted()) return undefined;
    if (builtInRules) this.#builtIn ??= readProject(builtInRules);
    const [project, rulesKey] = builtInRules ? [this.#builtIn as Project, "built-in"] : [logs.project, logs.rulesKey];
    if (this.#audits.rulesKey !== rulesKey) this.#audits = { rulesKey, bySession: new Map() };
    const { bySession } = this.#audits;
    const builtInTexts = builtInRules?.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]);
    const sessions: Overview["sessions"] = new Map();
    let reportedAt = performance.now();
    for (const row of logs.recordings) {
      const held = bySession.get(row.id);
      const about = ["summary", builtInTexts, logs.partlyRead.has(row.recordingId ?? "")];
      const audit = (): Promise<RatedSummary | undefined> => this.#audit(logs, project, row, isWanted);
      const summary = held?.length === row.length ? held.summary : await logs.saved(row, about, audit);
      if (!summary || !isWanted()) return undefined;
      bySession.set(row.id, { length: row.length, summary });
      sessions.set(row.id, summary);
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) continue;
      void onProgress?.(sessions.size, logs.recordings.length);
      reportedAt = performance.now();
    }
    return { rules: ruleRowsOf(project, [...sessions.values()]), sessions };
  }

  /** Undefined once it is asked for again. A recording with no conversation, such as a sensor log, is not counted. */
  async skillUse(): Promise<SkillUse | undefined> {
    const isWanted = this.#takeTurn("skillUse");
    const logs = await this.#reader.open();
    const { project, rulesKey } = logs;
    if (!isWanted()) return undefined;
    if (this.#uses.rulesKey !== rulesKey) this.#uses = { rulesKey, bySession: new Map() };
    const { bySession } = this.#uses;
    const counted = new Map<string, SkillCalls>();
    for (const row of logs.recordings) {
      if (row.hasConversation === false) continue;
      const held = bySession.get(row.id) ?? { length: 0, counts: new Map(), hasConversation: false };
      bySession.set(row.id, held);
      const countOn = async (): Promise<typeof held | undefined> => {
        for await (const events of logs.read(row, held.length)) {
          if (!isWanted()) return undefined;
          countSkillCalls(project, held.counts, events, held.length);
          held.length += events.length;
          held.hasConversation ||= events.some(isCallOrMessage);
        }
        return held;
      };
      const use = held.length === row.length ? held : await logs.saved(row, "skill use", countOn);
      if (!use || !isWanted()) return undefined;
      bySession.set(row.id, use);
      if (use.hasConversation) counted.set(row.id, use.counts);
    }
    return isWanted() ? skillUseOf(project, counted) : undefined;
  }
}
