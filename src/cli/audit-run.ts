import { basename } from "node:path";
import { Auditor, addFigures, type Finding, type RuleFigures, type UncheckedCause, whyUnchecked } from "../analysis";
import { hidesCalls, type RecordingFile, RecordingTally, type SessionBatch } from "../formats";
import { byCodePoint, type Diagnostic, type Project } from "../model";
import { Fold } from "../session";
import { loadShellFor, loadStatechartsFor } from "../world";
import { type FoundRecording, recordingBatches } from "./recordings";
import { readingFor, type SensorOptions } from "./sensor-options";

/** A finding, and the recording that it is in. */
export interface Located {
  finding: Finding;
  episode: number;
  files: readonly RecordingFile[];
}

/** Gathers what several recordings hold, a batch at a time. */
export class AuditRun {
  readonly project: Project;
  readonly tally = new RecordingTally();
  readonly formats = new Set<string>();
  readonly matched = new Map<string, number>();
  readonly found: Located[] = [];
  /** The episodes of which having no findings says nothing. */
  readonly unchecked: { file: string; episode: number; cause: UncheckedCause }[] = [];
  readonly episodes: { file: string; episode: number; name: string; reward: number | null; findings: number }[] = [];
  rules: RuleFigures[] = [];
  /** Of the sensor logs, if there are any. */
  sensors: { rows: number; keys: string[] } | undefined;
  readonly diagnostics: Diagnostic[];

  constructor(project: Project) {
    this.project = project;
    this.diagnostics = [...project.diagnostics];
  }

  async read(recording: FoundRecording, options: SensorOptions): Promise<void> {
    const { files } = recording;
    let open: { episode: SessionBatch["episode"]; fold: Fold<Auditor> } | undefined;
    let eventCount = 0;
    const [firstDiagnostic, firstEpisode, firstUnchecked] = [
      this.diagnostics.length,
      this.episodes.length,
      this.unchecked.length,
    ];
    await loadStatechartsFor(this.project);
    for await (const batch of recordingBatches(
      recording,
      readingFor(this.project, options),
      this.diagnostics,
      "audit",
    )) {
      const { format, episode, events } = batch;
      if (format) this.formats.add(format);
      if (batch.table) this.#addTable(batch.table);
      if (open?.episode.number !== episode.number) {
        if (open) this.#close(open.fold.projection, open.episode, files);
        const auditor = new Auditor(this.project, episode.isTimed);
        open = { episode, fold: new Fold(this.project, auditor) };
      }
      // A title may come late in the file.
      open.episode = episode;
      eventCount += events.length;
      this.tally.add(events);
      await loadShellFor(events);
      open.fold.read(events);
    }
    if (eventCount === 0) return;
    if (open) this.#close(open.fold.projection, open.episode, files);
    if (!this.diagnostics.slice(firstDiagnostic).some(hidesCalls)) return;
    const listed = new Set(this.unchecked.slice(firstUnchecked).map(({ episode }) => episode));
    for (const { file, episode } of this.episodes.slice(firstEpisode)) {
      if (!listed.has(episode)) this.unchecked.push({ file, episode, cause: "partly-read" });
    }
  }

  #addTable({ rows, keys }: { rows: number; keys: string[] }): void {
    const known = new Set([...(this.sensors?.keys ?? []), ...keys]);
    this.sensors = { rows: rows + (this.sensors?.rows ?? 0), keys: [...known].sort(byCodePoint) };
  }

  #close(
    auditor: Auditor,
    { number: episode, title, reward }: SessionBatch["episode"],
    files: readonly RecordingFile[],
  ): void {
    const [file, findings] = [files[0]?.path ?? "", auditor.findings()];
    for (const finding of findings) this.found.push({ finding, episode, files });
    const cause = whyUnchecked(this.project, auditor.coverage);
    if (cause) this.unchecked.push({ file, episode, cause });
    this.episodes.push({
      file,
      episode,
      name: title ?? basename(file),
      reward: reward ?? null,
      findings: findings.length,
    });
    this.rules = addFigures(this.rules, auditor.figures());
    for (const [skill, calls] of auditor.matched) this.matched.set(skill, (this.matched.get(skill) ?? 0) + calls);
  }
}
