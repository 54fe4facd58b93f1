import { basename, join, resolve } from "node:path";
import { roleOf, scenarioNameOf, testNameOf, writeEventLog } from "../formats";
import { type Diagnostic, type Project, plural, type Scenario } from "../model";
import { InputError } from "../node/input-error";
import { loadProjectWithFiles } from "../node/project-folder";
import { type RunResult, runScenario, type Summary, summariseRuns, unexercisedSkills } from "../simulation";
import { loadWholeReducer } from "../world";
import { withSecretsMasked } from "../world/redaction/masked-log";
import { maskerOf } from "../world/redaction/secrets";
import type { EncodingOption } from "./encoding-option";
import { type TestCase, writeJunit } from "./junit";
import { type Answer, diagnosticLines, isError, paragraphs, section } from "./output";
import { writeReport } from "./report-file";

export interface TestRequest extends EncodingOption {
  runs?: number;
  seed?: number;
  only?: string;
  junit?: string;
  logs?: string;
  update?: boolean;
}

interface Trial {
  name: string;
  file: string;
  seconds: number;
  /** Undefined when the file has errors. */
  summary: Summary | undefined;
  /** What to say under its heading. */
  details: string[];
}

const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

function headline(summary: Summary | undefined): string {
  if (!summary) return "its file has errors";
  const { runs, successes, rate, interval, leastRate } = summary;
  if (runs === 1) return successes === 1 ? "its run passed" : "its run failed";
  const [low, high] = interval.map(percent);
  return `${successes} of ${runs} runs passed, ${percent(rate)} (95% interval ${low} to ${high}); it needs ${percent(leastRate)}`;
}

const failureLines = (file: string, { failures }: Summary): string[] =>
  failures.flatMap(({ cause, runs }) =>
    runs
      .slice(0, 1)
      .flatMap(({ seed, breach }) => [
        `${file}:${breach.line}: ${cause} (${plural(runs.length, "run")})`,
        `  seed ${seed}, event ${breach.seq}: ${breach.detail}`,
      ]),
  );

async function tryScenario(
  project: Project,
  scenario: Scenario,
  request: TestRequest,
  exercised: Set<string>,
): Promise<Trial> {
  const { runs = scenario.runs, seed: first = scenario.seed, logs } = request;
  const { name, place } = scenario;
  const startedAt = performance.now();
  const results: RunResult[] = [];
  const causes = new Set<string | undefined>();
  for (let seed = first; seed < first + runs; seed++) {
    const { events, ...result } = await runScenario(project, scenario, seed);
    results.push(result);
    for (const skill of result.skills) exercised.add(skill);
    const cause = result.breaches[0]?.cause;
    if (logs !== undefined && !causes.has(cause)) {
      const log = writeEventLog(withSecretsMasked(project, events).events);
      writeReport(join(logs, `${scenarioNameOf(place.file)}.seed-${seed}.events.jsonl`), log);
    }
    causes.add(cause);
  }
  const summary = summariseRuns(scenario, results);
  const seconds = (performance.now() - startedAt) / 1000;
  const details = failureLines(place.file, summary);
  return { name, file: place.file, seconds, summary, details };
}

function brokenScenarios(errors: readonly Diagnostic[]): Trial[] {
  const files = new Set(errors.map(({ file }) => file).filter((file) => roleOf(file) === "scenario"));
  return [...files].map((file) => ({
    name: scenarioNameOf(file),
    file,
    seconds: 0,
    summary: undefined,
    details: diagnosticLines(errors.filter((error) => error.file === file)),
  }));
}

function asCase({ name, file, seconds, summary, details }: Trial): TestCase {
  const problem = {
    kind: summary ? "failure" : "error",
    message: headline(summary),
    text: details.join("\n"),
  } as const;
  return { name, file, seconds, ...(!summary?.isPassed && { problem }) };
}

/** A failure quotes the scenario's values, and a report is often published with a CI run. */
function masked(project: Project, cases: readonly TestCase[]): TestCase[] {
  const mask = maskerOf(
    project,
    cases.map(({ problem }) => problem?.text ?? ""),
  );
  return cases.map(({ problem, ...rest }) => ({
    ...rest,
    problem: problem && { ...problem, text: mask(problem.text) },
  }));
}

function asRecord({ name, file, summary }: Trial): object {
  const { isPassed = false, runs = 0, successes = 0, interval = null, failures = [] } = summary ?? {};
  const causes = failures.map(({ cause, runs }) => {
    const { seed, breach } = runs[0] as (typeof runs)[number];
    return { cause, runs: runs.length, seed, seq: breach.seq, line: breach.line, detail: breach.detail };
  });
  return { name, file, passed: isPassed, runs, successes, interval, failures: causes };
}

export async function testScenarios(location: string, request: TestRequest): Promise<Answer> {
  if (roleOf(basename(location)) === "test")
    throw new InputError(
      `a test needs its project's rules: give the project's folder, with --only ${testNameOf(basename(location))}`,
    );
  const { project, files } = loadProjectWithFiles(location, request.encoding);
  await loadWholeReducer();
  const errors = project.diagnostics.filter(isError);
  const projectErrors = errors.filter(({ file }) => roleOf(file) !== "scenario");
  const isWanted = ({ name }: { name: string }): boolean => name.includes(request.only ?? "");
  const exercised = new Set<string>();
  const trials = brokenScenarios(errors).filter(isWanted);
  for (const scenario of project.scenarios.filter(isWanted))
    trials.push(await tryScenario(project, scenario, request, exercised));
  // A rule that could not be read gives no findings, and those must not become what is expected.
  if (request.update && projectErrors.length > 0)
    throw new InputError(`nothing was updated, because the project has errors: ${diagnosticLines(projectErrors)[0]}`);
  const recordings = files.some(({ path }) => roleOf(path) === "test")
    ? await (await import("./test-recordings")).testRecordings(location, project, files, request)
    : [];
  if (trials.length + recordings.length === 0) {
    throw new InputError(
      request.only === undefined
        ? `${location} has no scenarios and no kept recordings, so nothing was tested. Check the path, or add a file whose name ends in .scenario.yaml`
        : `no scenario or kept recording has ${request.only} in its name`,
    );
  }
  if (request.junit !== undefined) {
    const problem = {
      kind: "error",
      message: "the project has errors",
      text: diagnosticLines(projectErrors).join("\n"),
    } as const;
    const ofProject = projectErrors.slice(0, 1).map(({ file }) => ({ name: "the project", file, seconds: 0, problem }));
    writeReport(
      request.junit,
      writeJunit(
        basename(resolve(location)),
        masked(project, [...ofProject, ...trials.map(asCase), ...recordings.map(({ junit }) => junit)]),
      ),
    );
  }
  const passed =
    trials.filter(({ summary }) => summary?.isPassed).length + recordings.filter(({ isPassed }) => isPassed).length;
  const failed = trials.length + recordings.length - passed;
  const unexercised = trials.length > 0 ? unexercisedSkills(project, exercised) : [];
  const report = ({ name, summary, details }: Trial): string[] => [
    `${summary?.isPassed ? "PASS" : "FAIL"} ${name}: ${headline(summary)}`,
    ...details.map((line) => `     ${line}`),
  ];
  return {
    isFinding: failed > 0 || projectErrors.length > 0,
    asides: project.diagnostics.filter((each) => (roleOf(each.file) === "scenario") !== isError(each)),
    json: {
      passed,
      failed,
      scenarios: trials.map(asRecord),
      recordings: recordings.map(({ json }) => json),
      unexercised,
      diagnostics: project.diagnostics,
    },
    lines: () =>
      paragraphs(
        [...trials.flatMap(report), ...recordings.flatMap(({ lines }) => lines)],
        section("Skills that no scenario exercised", unexercised),
        [`${passed} passed, ${failed} failed`],
      ),
  };
}
