import texts from "virtual:example/coding-agent";
import {
  Auditor,
  byRank,
  describeChecks,
  type Finding,
  UNCHECKED_CAUSES,
  type UncheckedCause,
  whyUnchecked,
} from "../analysis";
import { groupRecordings, type RecordingFile, RecordingTally, readProject, readRecording } from "../formats";
import { byCodePoint, type Diagnostic, type Project } from "../model";
import { InputError } from "../node/input-error";
import { loadProject } from "../node/project-folder";
import { Fold } from "../session";
import { hasMatch } from "../world";
import { maskerOf } from "../world/redaction/secrets";
import { checkBatch } from "./encoding-option";
import { type Answer, isError, paragraphs, plural, section, table } from "./output";
import { readingFor, type SensorOptions } from "./sensor-options";
import { recordingFiles } from "./session-file";

/** A finding, and the recording that it is in. */
interface Located {
  finding: Finding;
  episode: number;
  files: readonly RecordingFile[];
}

function builtInRules(): Project {
  return readProject(texts.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) })));
}

/** Errors stop the audit where they have plainly cost a rule, since a recording would then pass unchecked. */
function ownRules(location: string, encoding: string | undefined): Project | undefined {
  const project = loadProject(location, encoding);
  const error = project.diagnostics
    .filter(isError)
    .find(({ code }) => code === "bad-pattern" || code === "encoding" || !hasMatch(project));
  if (error) throw new InputError(`${error.file}:${error.line}: ${error.message}`);
  return hasMatch(project) ? project : undefined;
}

function nothingToAudit([file]: readonly RecordingFile[], cause: Diagnostic | undefined): InputError {
  const why = cause ? `holds no events (line ${cause.line}: ${cause.message})` : "holds no events";
  return new InputError(`${file?.path}: the file ${why}, so there is nothing to audit`);
}

/** Gathers what several recordings hold, a batch at a time. */
class Audit {
  readonly project: Project;
  readonly tally = new RecordingTally();
  readonly formats = new Set<string>();
  readonly matched = new Map<string, number>();
  readonly found: Located[] = [];
  /** The episodes of which having no findings says nothing. */
  readonly unchecked: { file: string; episode: number; cause: UncheckedCause }[] = [];
  episodeCount = 0;
  /** Of the sensor logs, if there are any. */
  sensors: { rows: number; keys: string[] } | undefined;
  readonly diagnostics: Diagnostic[];

  constructor(project: Project) {
    this.project = project;
    this.diagnostics = [...project.diagnostics];
  }

  async read(files: readonly RecordingFile[], options: SensorOptions): Promise<void> {
    let open: { episode: number; fold: Fold<Auditor> } | undefined;
    let eventCount = 0;
    const firstDiagnostic = this.diagnostics.length;
    for await (const batch of readRecording(files, readingFor(this.project, options))) {
      const { format, episode, events, diagnostics } = batch;
      checkBatch(files[0]?.path ?? "", batch);
      if (format) this.formats.add(format);
      if (batch.table) this.#addTable(batch.table);
      for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
      if (open?.episode !== episode.number) {
        if (open) this.#close(open.fold.projection, open.episode, files);
        const auditor = new Auditor(this.project, episode.isTimed);
        open = { episode: episode.number, fold: new Fold(this.project, auditor) };
      }
      eventCount += events.length;
      this.tally.add(events);
      open.fold.read(events);
    }
    // Else a recording that was never written would pass.
    if (eventCount === 0) throw nothingToAudit(files, this.diagnostics[firstDiagnostic]);
    if (open) this.#close(open.fold.projection, open.episode, files);
  }

  #addTable({ rows, keys }: { rows: number; keys: string[] }): void {
    const known = new Set([...(this.sensors?.keys ?? []), ...keys]);
    this.sensors = { rows: rows + (this.sensors?.rows ?? 0), keys: [...known].sort(byCodePoint) };
  }

  #close(auditor: Auditor, episode: number, files: readonly RecordingFile[]): void {
    for (const finding of auditor.findings()) this.found.push({ finding, episode, files });
    const cause = whyUnchecked(this.project, auditor.coverage);
    if (cause) this.unchecked.push({ file: files[0]?.path ?? "", episode, cause });
    this.episodeCount++;
    for (const [skill, calls] of auditor.matched) this.matched.set(skill, (this.matched.get(skill) ?? 0) + calls);
  }
}

const placeOf = ({ raw }: Pick<Finding, "raw">, { files }: Located): { file: string; line: number | null } => ({
  file: files[raw?.file ?? 0]?.path ?? "",
  line: raw?.line ?? null,
});

function findingJson(located: Located): object {
  const { code, severity, skill, message, chain } = located.finding;
  return {
    code,
    severity,
    skill: skill ?? null,
    episode: located.episode,
    ...placeOf(located.finding, located),
    message,
    chain: chain.map((link) => ({ ...placeOf(link, located), text: `${link.role}: ${link.quote}` })),
  };
}

function findingLines(located: Located, hasEpisodes: boolean): string[] {
  const { finding, episode } = located;
  const { file, line } = placeOf(finding, located);
  const rows = finding.chain.map((link) => {
    const place = placeOf(link, located);
    const where = place.file === file ? `line ${place.line}` : `${place.file}:${place.line}`;
    return [place.line === null ? `event ${link.seq}` : where, link.role, link.quote];
  });
  const message = hasEpisodes ? `episode ${episode}: ${finding.message}` : finding.message;
  const heading = `${file}:${line ?? 1}: ${finding.severity}: ${message} [${finding.code}]`;
  return [heading, ...table(rows).map((row) => `  ${row}`)];
}

/** A finding quotes commands and outputs, and the report often ends up in a CI log. */
function masked(project: Project, found: readonly Located[]): Located[] {
  const mask = maskerOf(
    project,
    found.flatMap(({ finding }) => [finding.message, ...finding.chain.map(({ quote }) => quote)]),
  );
  return found.map(({ finding, ...place }) => {
    const chain = finding.chain.map((link) => ({ ...link, quote: mask(link.quote) }));
    return { ...place, finding: { ...finding, message: mask(finding.message), chain } };
  });
}

const MOST_UNCHECKED_LISTED = 10;

/** "No findings" is said only of what was checked. */
function conclusion({ found, unchecked, episodeCount, project, matched }: Audit, rules: string): string[] {
  const count = `${found.length === 0 ? "No findings" : plural(found.length, "finding")} under ${rules}`;
  if (unchecked.length === episodeCount) {
    const causes = [...new Set(unchecked.map(({ cause }) => UNCHECKED_CAUSES[cause]))].join(", or ");
    const isNothing = found.length === 0 && unchecked.every(({ cause }) => cause !== "no-outputs");
    return [isNothing ? `Nothing was checked under ${rules}: ${causes}.` : `${count}, although ${causes}.`];
  }
  const checked = section("Checked", found.length === 0 ? describeChecks(project, matched) : []);
  if (unchecked.length === 0) return paragraphs([`${count}.`], checked);
  const places = unchecked.map(({ file, episode, cause }) => `${file}, episode ${episode}: ${UNCHECKED_CAUSES[cause]}`);
  const more = places.length - MOST_UNCHECKED_LISTED;
  return paragraphs(
    [`${count}. ${unchecked.length} of ${plural(episodeCount, "episode")} went unchecked.`],
    section("Not checked", [...places.slice(0, MOST_UNCHECKED_LISTED), ...(more > 0 ? [`and ${more} more`] : [])]),
    checked,
  );
}

export async function audit(
  locations: readonly string[],
  options: SensorOptions & { project?: string },
): Promise<Answer> {
  const own = options.project === undefined ? undefined : ownRules(options.project, options.encoding);
  const run = new Audit(own ?? builtInRules());
  const files = new Map(locations.flatMap(recordingFiles).map((file) => [file.path, file]));
  for (const group of await groupRecordings([...files.values()])) await run.read(group, options);

  const found = masked(run.project, run.found).sort((a, b) => byRank(a.finding, b.finding));
  const counts = run.tally.result();
  const format = [...run.formats].join(", ");
  const hasEpisodes = found.some(({ episode }) => episode > 1);
  const rules = own ? `the skills of ${options.project}` : "the built-in coding-agent rules";
  const peak = counts.peak_context === null ? "" : `, peak context ${plural(counts.peak_context, "token")}`;
  const { sensors } = run;
  const sensorLines = sensors
    ? [
        `sensor-log: ${plural(sensors.rows, "row")}, ${plural(sensors.keys.length, "key")}.`,
        ...sensors.keys.map((key) => `  ${key}`),
      ]
    : [];
  return {
    isFinding: found.some(({ finding }) => finding.code === "precondition-false"),
    json: { format, ...counts, ...run.sensors, findings: found.map(findingJson), unchecked: run.unchecked },
    asides: run.diagnostics,
    lines: () =>
      format === "sensor-log"
        ? sensorLines
        : [
            ...found.flatMap((located) => [...findingLines(located, hasEpisodes), ""]),
            ...paragraphs(
              sensorLines,
              [
                `${format}: ${plural(counts.tool_calls, "tool call")} (${counts.failed_tool_calls} failed), ${plural(counts.model_calls, "model call")}${peak}.`,
                ...conclusion(run, rules),
              ],
              own && run.unchecked.some(({ cause }) => cause === "no-match")
                ? ["For the built-in coding-agent rules, leave out --project."]
                : [],
            ),
          ],
  };
}
