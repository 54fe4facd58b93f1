import {
  byRank,
  describeChecks,
  type Finding,
  isPartlyChecked,
  type RuleFigures,
  UNCHECKED_CAUSES,
  withOccurrences,
} from "../analysis";
import { isRuleError } from "../formats";
import { addTo, type Project, plural } from "../model";
import { InputError } from "../node/input-error";
import { loadProject } from "../node/project-folder";
import { maskerOf } from "../world/redaction/secrets";
import { AuditRun, type Located } from "./audit-run";
import { builtInRules } from "./built-in-rules";
import { type TestCase, writeJunit } from "./junit";
import { type Answer, paragraphs, section, table } from "./output";
import { findRecordings, noRecordingIn } from "./recordings";
import { writeReport } from "./report-file";
import type { SensorOptions } from "./sensor-options";

/** An error may have cost a rule, and a recording would then pass unchecked, so it stops the audit. */
function ownRules(location: string, encoding: string | undefined): Project {
  const project = loadProject(location, encoding);
  const [error, ...others] = project.diagnostics.filter(isRuleError);
  if (!error) return project;
  const more = others.length > 0 ? ` (and ${plural(others.length, "more error")}, which worldbench check lists)` : "";
  throw new InputError(`${error.file}:${error.line}: ${error.message}${more}`);
}

const placeOf = ({ raw }: Pick<Finding, "raw">, { files }: Located): { file: string; line: number | null } => ({
  file: files[raw?.file ?? 0]?.path ?? "",
  line: raw?.line ?? null,
});

function findingJson(located: Located): object {
  const { code, severity, skill, rule, message, nearMiss, chain, occurrences } = located.finding;
  return {
    code,
    severity,
    skill: skill ?? null,
    rule: rule ?? null,
    episode: located.episode,
    ...placeOf(located.finding, located),
    message,
    near_miss: nearMiss ?? null,
    chain: chain.map((link) => ({ ...placeOf(link, located), text: `${link.role}: ${link.quote}` })),
    occurrences: occurrences.map((finding) => findingJson({ ...located, finding })),
  };
}

function findingLines(located: Located, hasEpisodes: boolean): string[] {
  const { finding, episode } = located;
  const { file, line } = placeOf(finding, located);
  const where = (moment: Pick<Finding, "raw" | "seq">): string => {
    const place = placeOf(moment, located);
    if (place.line === null) return `event ${moment.seq}`;
    return place.file === file ? `line ${place.line}` : `${place.file}:${place.line}`;
  };
  const rows = finding.chain.map((link) => [where(link), link.role, link.quote]);
  const others = section("The same cause", table(finding.occurrences.map((other) => [where(other), other.message])));
  const message = hasEpisodes ? `episode ${episode}: ${finding.message}` : finding.message;
  const heading = `${file}:${line ?? 1}: ${finding.severity}: ${message} [${finding.code}${finding.rule === undefined ? "" : `: ${finding.rule}`}]`;
  const nearMiss = finding.nearMiss === undefined ? [] : [`  A near miss. ${finding.nearMiss}`];
  return [heading, ...nearMiss, ...[...table(rows), ...others].map((row) => `  ${row}`)];
}

/** Findings and titles quote the recording, and the report often ends up in a CI log. */
function masked({ project, found, episodes }: AuditRun): Pick<AuditRun, "found" | "episodes"> {
  const quotes = found
    .flatMap(({ finding }) => withOccurrences(finding))
    .flatMap((finding) => [finding.message, finding.nearMiss ?? "", ...finding.chain.map(({ quote }) => quote)]);
  const mask = maskerOf(project, [...new Set([...quotes, ...episodes.map(({ name }) => name)])]);
  const maskFinding = (finding: Finding): Finding => ({
    ...finding,
    message: mask(finding.message),
    nearMiss: finding.nearMiss && mask(finding.nearMiss),
    chain: finding.chain.map((link) => ({ ...link, quote: mask(link.quote) })),
    occurrences: finding.occurrences.map(maskFinding),
  });
  return {
    episodes: episodes.map((episode) => ({ ...episode, name: mask(episode.name) })),
    found: found.map(({ finding, ...place }) => ({ ...place, finding: maskFinding(finding) })),
  };
}

/** Only where some rule has a name. A skill that has no `match` and was never loaded is left out. */
function ruleTable({ project, rules }: AuditRun): string[] {
  if (rules.every(({ rule }) => rule === undefined)) return [];
  const row = ({ skill, rule = "(unnamed)", checked, broken, unknown }: RuleFigures): string[] =>
    [skill, rule, checked, broken, unknown].map(String);
  const shown = rules.filter(({ skill, checked }) => checked > 0 || project.skills.get(skill)?.match);
  return shown.length > 0 ? table([["SKILL", "RULE", "CHECKED", "BROKEN", "UNKNOWN"], ...shown.map(row)]) : [];
}

const MOST_UNCHECKED_LISTED = 10;

/** "No findings" is said only of what was checked. */
function conclusion({ found, unchecked, episodes, project, matched }: AuditRun, rules: string): string[] {
  const episodeCount = episodes.length;
  const count = `${found.length === 0 ? "No findings" : plural(found.length, "finding")} under ${rules}`;
  if (unchecked.length === episodeCount) {
    const causes = [...new Set(unchecked.map(({ cause }) => UNCHECKED_CAUSES[cause]))].join(", or ");
    const isNothing = found.length === 0 && unchecked.every(({ cause }) => !isPartlyChecked(cause));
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

/** A test for each episode. It fails on an error, as the command does, and is skipped if it went unchecked. */
function testCases({ episodes, unchecked }: AuditRun, found: readonly Located[]): TestCase[] {
  const byEpisode = new Map<string, Located[]>();
  for (const each of found) addTo(byEpisode, `${each.episode} ${each.files[0]?.path}`, each);
  const causes = new Map(unchecked.map(({ episode, file, cause }) => [`${episode} ${file}`, UNCHECKED_CAUSES[cause]]));
  return episodes.map(({ file, episode }) => {
    const [own = [], cause] = [byEpisode.get(`${episode} ${file}`), causes.get(`${episode} ${file}`)];
    const text = own.flatMap((each) => findingLines(each, false)).join("\n");
    const test = { name: `${file}, episode ${episode}`, file, seconds: 0 };
    const worst = own[0]?.finding;
    if (worst?.severity === "error") return { ...test, problem: { kind: "failure", message: worst.message, text } };
    return { ...test, output: text, problem: cause ? { kind: "skipped", message: cause, text: "" } : undefined };
  });
}

export async function audit(
  locations: readonly string[],
  options: SensorOptions & { project?: string; junit?: string },
): Promise<Answer> {
  const own = options.project === undefined ? undefined : ownRules(options.project, options.encoding);
  const run = new AuditRun(own ?? builtInRules());
  for (const recording of await findRecordings(locations)) await run.read(recording, options);
  if (run.episodes.length === 0) throw noRecordingIn(locations);

  const { found, episodes } = masked(run);
  found.sort((a, b) => byRank(a.finding, b.finding));
  if (options.junit !== undefined) writeReport(options.junit, writeJunit("audit", testCases(run, found)));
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
    isFinding: found.some(({ finding }) => finding.severity === "error"),
    json: {
      format,
      ...counts,
      ...run.sensors,
      findings: found.map(findingJson),
      rules: run.rules.map((row) => ({ ...row, rule: row.rule ?? null })),
      episodes,
      unchecked: run.unchecked,
    },
    asides: run.diagnostics,
    lines: () =>
      format === "sensor-log"
        ? sensorLines
        : [
            ...found.flatMap((located) => [...findingLines(located, hasEpisodes), ""]),
            ...paragraphs(
              sensorLines,
              ruleTable(run),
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
