import { readProject, type ScenarioData, type ScenarioItem, writeScenario } from "../../formats";
import {
  formatCondition,
  formatDuration,
  formatNamedAction,
  type Instant,
  isBuiltInKey,
  type Project,
  type ProjectFile,
  type Scenario,
  type SkillEvent,
  specOf,
  type WorldEvent,
} from "../../model";
import { beliefOf, goalOf, isReached } from "../../world";
import { tidy } from "../scenario/hidden-changes";
import { runScenario, type ScenarioRun } from "../scenario/run";
import { describeExpectation } from "../wording";
import { SessionScript } from "./session-script";

const MOST_SEEDS = 100;
const HOUR_MS = 3_600_000;
const PATH = "kept.scenario.yaml";

export interface Session {
  /** Those of the project. */
  files: readonly ProjectFile[];
  events: readonly WorldEvent[];
  startedAt: Instant;
}

export interface Kept {
  text: string;
  /** Sentences on where the replay is not the session. */
  differences: string[];
}

type OnProgress = (fraction: number) => unknown;

interface Replayed {
  script: SessionScript;
  data: ScenarioData;
  run: ScenarioRun;
  /** The steps that the agent took by itself. */
  steps: SkillEvent[];
  /** How many of the session's steps came out the same, from the first on. */
  shared: number;
}

function scenarioOf(files: readonly ProjectFile[], data: ScenarioData): Scenario {
  const { scenarios, diagnostics } = readProject([
    ...files,
    { path: PATH, bytes: new TextEncoder().encode(writeScenario(data)) },
  ]);
  const scenario = scenarios.find(({ place }) => place.file === PATH);
  if (scenario) return scenario;
  const cause = diagnostics.find(({ file, severity }) => file === PATH && severity === "error")?.message;
  throw new Error(`This session cannot be kept as a scenario: ${cause}.`);
}

function stepsOf({ events }: ScenarioRun): SkillEvent[] {
  const running = new Set<string>();
  return events.flatMap((event) => {
    if (event.type === "start") running.add(event.skill);
    return event.type === "skill" && running.delete(event.skill) ? event : [];
  });
}

const describeStep = (project: Project, step: SkillEvent | undefined): string =>
  step ? `${formatNamedAction(project, step)}${step.result === "success" ? "" : ` (${step.result})`}` : "nothing";

function settingOf(script: SessionScript, policy: Scenario["policy"]): ScenarioData {
  return {
    policy,
    limit: script.endMs > HOUR_MS / 2 ? formatDuration((Math.ceil(script.endMs / HOUR_MS) + 1) * HOUR_MS) : undefined,
    truth: Object.fromEntries(script.truth),
    changes: script.changes,
    skills: script.conduct(),
    events: script.events,
  };
}

/** Tries each timing and policy, and seeds where chance has a part, until the agent does what it did in the session. */
async function closestReplay(project: Project, session: Session, onProgress?: OnProgress): Promise<Replayed> {
  const scripts = [false, true].map(
    (skipsPauses) => new SessionScript(project, session.events, session.startedAt, skipsPauses),
  );
  const trials = scripts.flatMap((script) =>
    (["planner", "selector"] as const).map((policy) => {
      const data = settingOf(script, policy);
      return { script, data, scenario: scenarioOf(session.files, data) };
    }),
  );
  const isChancy = ({ skill, result }: SkillEvent): boolean =>
    result === "failed" || project.skills.get(skill)?.confidence !== 1;
  const seeds = scripts[0]?.steps.some(isChancy) ? MOST_SEEDS : 1;
  let best: (Replayed & { score: number }) | undefined;
  for (let seed = 1; seed <= seeds; seed++) {
    await onProgress?.((seed - 1) / seeds);
    for (const { script, data, scenario } of trials) {
      const run = await runScenario(project, scenario, seed);
      const steps = stepsOf(run);
      const parting = script.steps.findIndex(
        (step, index) => describeStep(project, step) !== describeStep(project, steps[index]),
      );
      const shared = parting < 0 ? script.steps.length : parting;
      const isFinished = isReached(project, script.world);
      const passes = !isFinished || run.breaches.length === 0;
      const isAlike = passes && parting < 0 && (!isFinished || steps.length === shared);
      // Passing counts for more than any number of matching steps.
      const score = shared + Number(isAlike) + (passes ? script.steps.length + 1 : 0);
      if (!best || score > best.score) best = { script, data: { seed, ...data }, run, steps, shared, score };
      if (isAlike) return best;
    }
  }
  return best as Replayed;
}

function finalBeliefs(project: Project, { world }: SessionScript): string[] {
  return [...world.facts.keys()].flatMap((key) => {
    const { status, value } = beliefOf(project, world, key);
    if (status !== "known" || value === undefined || isBuiltInKey(key) || specOf(project, key).kind === "scratch")
      return [];
    return formatCondition(typeof value === "boolean" ? { key, op: value ? "is" : "not" } : { key, op: "==", value });
  });
}

function expectationsOf(project: Project, { script, run }: Replayed): ScenarioItem[] {
  const isFinished = isReached(project, script.world);
  const at = formatDuration(Math.max(isFinished ? run.tookMs : script.endMs, script.lastEventMs));
  const firsts = script.steps.filter(
    (step, index, all) => all.findIndex(({ skill }) => skill === step.skill) === index,
  );
  const order = firsts.flatMap(({ skill, result }, index) => {
    const next = firsts[index + 1];
    return next && result === "success" ? { skill, before: next.skill } : [];
  });
  const hasGoal = goalOf(project, script.world).length > 0;
  return [
    ...(hasGoal ? [{ reaches_goal: isFinished || run.breaches.length === 0 }] : []),
    ...finalBeliefs(project, script).map((belief) => ({ at, that: [belief], of: "belief" })),
    ...order,
    ...(isFinished ? [{ cost_at_most: tidy(script.cost) }] : []),
  ];
}

function divergenceOf(project: Project, { script, steps, shared }: Replayed): string[] {
  const [played, replayed] = [script.steps[shared], steps[shared]];
  if (played)
    return [
      `Step ${shared + 1} was ${describeStep(project, played)} in the session, and is ${describeStep(project, replayed)} in the replay.`,
    ];
  return replayed
    ? [`The replay goes on where the session stopped, with ${formatNamedAction(project, replayed)}.`]
    : [];
}

function sinceLastReset(session: Session): Session {
  const foreign = session.events.find(({ type }) => type === "scenario" || type === "tool_call");
  if (foreign) {
    const what = foreign.type === "scenario" ? "is a run of a scenario already" : "is a recording of tool calls";
    throw new Error(`This session ${what}. Only one that was played by hand can be kept as a scenario.`);
  }
  const reset = session.events.findLastIndex(({ type }) => type === "reset");
  const events = session.events.slice(reset + 1);
  if (events.every(({ type }) => type === "tick"))
    throw new Error("Nothing has happened in this session yet. Play it first: step, or send an event.");
  return { ...session, events, startedAt: session.events[reset]?.at ?? session.startedAt };
}

/**
 * A session as a scenario, checked by running it. What the session showed and the replay does not meet is left out
 * and told, except for the goal. `onProgress` hears what share of the seeds has been tried.
 */
export async function keepSession(session: Session, onProgress?: OnProgress): Promise<Kept> {
  const project = readProject(session.files);
  const replayed = await closestReplay(project, sinceLastReset(session), onProgress);
  const differences = divergenceOf(project, replayed);
  let { data } = replayed;
  let expect = expectationsOf(project, replayed);
  // A timed expectation keeps a run going, so leaving one out can change the rest.
  for (;;) {
    const scenario = scenarioOf(session.files, { ...data, expect });
    const { breaches } = await runScenario(project, scenario, scenario.seed);
    const broken = scenario.expectations.filter(
      ({ kind, line }) => kind !== "goal" && breaches.some((breach) => breach.line === line),
    );
    const forbidden = scenario.expectations.findIndex(
      (rule) => rule.kind === "goal" && !rule.isReached && breaches.some(({ line }) => line === rule.line),
    );
    if (forbidden >= 0) {
      const { events, endMs } = replayed.script;
      data = {
        ...data,
        events: [...events, { at: formatDuration(endMs), type: "goal", conditions: [], source: "end" }],
      };
      expect = expect.toSpliced(forbidden, 1);
      differences.push("A goal comes true on the way and not at the end, so the last event withdraws the goal.");
      continue;
    }
    if (broken.length === 0) {
      differences.push(...breaches.map(({ cause }) => `The replay fails: ${cause}.`));
      return { text: writeScenario({ ...data, expect }, differences), differences };
    }
    differences.push(`Left out, since the replay does not meet it: ${broken.map(describeExpectation).join("; ")}.`);
    expect = expect.filter((_item, index) => !broken.some((each) => each === scenario.expectations[index]));
  }
}
