// What a result proves about each skill that its call stands for.
import type { CallEnding, CallMatch, Project, ToolCallEvent, ToolResultEvent } from "../../model";
import { type Fate, fatesOf } from "../shell/fates";
import { list, type Script, type Status } from "../shell/script";
import { isPassive, showsOldLog } from "../shell/showing";
import { scriptOf } from "./call-script";
import { exitOf, type OutputReading, printersOf } from "./match";

const SUCCEEDED: readonly Fate[] = ["succeeded"];
const FAILED: readonly Fate[] = ["failed"];
const RAN: readonly Fate[] = ["succeeded", "failed"];
const ANY: readonly Fate[] = [...RAN, "unreached"];
const CD_COMPLAINT = /\bcd:|Set-Location ?:/;
/** These say so when they fail, with their name first. */
const FILE_TOOLS = new Set(["cat", "cp", "mkdir", "mv", "perl", "rm", "sed", "touch"]);

const endingOf = ({ skill, step, exit }: CallMatch, fates: readonly Fate[]): CallEnding => ({
  skill,
  ...(step !== undefined && { step }),
  ...(exit && { exit }),
  fates: [...fates],
});

const hasFailed = ({ failures }: OutputReading, skill: string): boolean => failures.some(([name]) => name === skill);

/**
 * Without a script to follow: for patterns about a whole call, and for exports that recorded no endings. A result that
 * says nothing either way counts as a success, since many formats have no failure flag.
 */
export function plainEndings(
  matches: readonly CallMatch[],
  { outcome }: ToolResultEvent,
  reading: OutputReading,
): CallEnding[] {
  let lastStep = Number.POSITIVE_INFINITY;
  return matches.flatMap((match) => {
    const { skill, step, exit } = match;
    const isFailure = hasFailed(reading, skill);
    if (outcome !== "failed") return endingOf(match, isFailure ? FAILED : SUCCEEDED);
    if (exit && ((step ?? 0) > lastStep || (reading.isCutShort && !isFailure))) return [];
    if (exit && exit !== "own" && !isFailure) return endingOf(match, SUCCEEDED);
    lastStep = Math.min(lastStep, step ?? lastStep);
    return endingOf(match, FAILED);
  });
}

/** One result, held against the script that gave it. */
class Inquiry {
  #script: Script;
  readonly #result: ToolResultEvent;
  readonly #reading: OutputReading;
  readonly #reached: number[] = [];
  #statuses = new Map<number, Status>();
  #fates: (readonly Fate[])[];

  constructor(script: Script, result: ToolResultEvent, reading: OutputReading) {
    this.#script = script;
    this.#result = result;
    this.#reading = reading;
    let fates = this.#follow(this.#statuses, []);
    if (!fates) {
      // Only a shell that was started with pipefail can have ended so.
      this.#script = { ...script, flow: list({ kind: "set", options: { pipefail: true } }, script.flow) };
      fates = this.#follow(this.#statuses, []);
    }
    this.#fates = fates ?? script.commands.map(() => ANY);
    // A `cd` that fails says so.
    const moves = script.commands.flatMap(({ text }, step) => (/^cd [^>]*$/.test(text) ? step : []));
    if (moves.length > 0 && !CD_COMPLAINT.test(result.output)) this.#learn(moves, "succeeded", []);
  }

  #follow(statuses: Map<number, Status>, reached: readonly number[]): (readonly Fate[])[] | undefined {
    const status = this.#result.outcome === "failed" ? "failed" : "succeeded";
    return fatesOf(this.#script, { status: this.#reading.isCutShort ? undefined : status, statuses, reached });
  }

  /** The exit code has the last word: what contradicts it is not learnt. */
  #learn(steps: readonly number[], status: Status, reached: readonly number[]): void {
    const statuses = new Map([...steps.map((step) => [step, status] as const), ...this.#statuses]);
    const fates = this.#follow(statuses, [...this.#reached, ...reached]);
    if (!fates) return;
    [this.#statuses, this.#fates] = [statuses, fates];
    this.#reached.push(...reached);
  }

  #fatesAt(step: number | undefined): readonly Fate[] {
    return this.#fates[step ?? -1] ?? ANY;
  }

  mayHaveRun(step: number | undefined): boolean {
    return this.#fatesAt(step).some((fate) => fate !== "unreached");
  }

  /** Of a skill's commands, the one that a line of failure is put down to. Runs in a row count as one, so it is their last. */
  #culpritAmong(steps: readonly number[]): number | undefined {
    const suspects = steps.filter((step) => this.#fatesAt(step).includes("failed"));
    const proven = suspects.findLast((step) => this.#fatesAt(step).length === 1);
    const isBreak = (step: number): boolean =>
      step > (suspects[0] ?? 0) && !steps.includes(step) && !isIdle(this.#script, step);
    const firstBreak = this.#script.commands.findIndex((_, step) => isBreak(step));
    const sure = suspects.filter((step) => !this.#fatesAt(step).includes("unreached"));
    const inRow = sure.findLast((step) => firstBreak < 0 || step < firstBreak);
    return proven ?? inRow ?? suspects[0] ?? steps.at(-1);
  }

  /** Takes in what the output says of one skill's commands, and gives the one that failed. */
  hear(skill: string, hits: readonly CallMatch[]): number | undefined {
    const steps = hits.flatMap(({ skill: name, step = 0 }) => (name === skill && this.mayHaveRun(step) ? step : []));
    const culprit = hasFailed(this.#reading, skill) ? this.#culpritAmong(steps) : undefined;
    if (culprit !== undefined) this.#learn([culprit], "failed", [culprit]);
    else if (steps.length > 0 && this.#reading.printed?.includes(skill)) {
      const open = steps.filter((step) => this.#fatesAt(step).includes("succeeded"));
      this.#learn(open, "succeeded", steps.length === 1 ? steps : []);
    }
    return culprit;
  }

  /** Empty if the command has no effects. `needsProof` in a skill with `prints`. */
  fatesOf({ skill, step = 0 }: CallMatch, culprit: number | undefined, needsProof: boolean): readonly Fate[] {
    const { isCutShort, printed, voided } = this.#reading;
    const fates = this.#fatesAt(step);
    if (step === culprit) return FAILED;
    if (!this.mayHaveRun(step)) return [];
    // The line of failure may be this command's too.
    if (culprit !== undefined) return step < culprit && fates.length > 1 ? [] : fates;
    const isPrinted = printed?.includes(skill) === true;
    if (isCutShort) return isPrinted ? ANY : [];
    if (!isPrinted && voided?.includes(skill)) return [];
    if (!isPrinted && needsProof) return this.#result.outcome === "unknown" ? [...new Set([...RAN, ...fates])] : fates;
    return fates.includes("unreached") || fates.length === 1 ? fates : SUCCEEDED;
  }

  /** Whether a command could have failed with nothing in the exit code or the output to show it. */
  mayFailUnseen({ step = 0 }: CallMatch): boolean {
    const program = this.#script.commands[step]?.words[0] ?? "";
    const hasKeptQuiet = FILE_TOOLS.has(program) && !this.#result.output.includes(`${program}: `);
    return this.#fatesAt(step).length > 1 && !hasKeptQuiet;
  }
}

/** Whether a command only shows or waits, so that it cannot change how the next run ends. */
const isIdle = ({ commands }: Script, step: number): boolean =>
  /^(?:echo|printf|tail|head|[ef]?grep|rg|tee|cd|sleep|sort|wc)$/.test(commands[step]?.words[0] ?? "");

/** A skill that only the output shows is put at the first command that can have done it, after those with effects. */
function printedEnding(
  skill: string,
  script: Script,
  steps: readonly number[],
  lastChange: number,
  reading: OutputReading,
): CallEnding[] {
  const step = steps.find((each) => each > lastChange) ?? steps.at(-1);
  if (step === undefined && script.commands.length > 0) return [];
  const isFailure = hasFailed(reading, skill);
  const isDoubtful = showsOldLog(script.commands) || (reading.isCutShort && !isFailure);
  const match = { skill, step, exit: step === undefined ? undefined : exitOf(script, step) };
  return [{ ...endingOf(match, isDoubtful ? ANY : isFailure ? FAILED : SUCCEEDED), printed: true }];
}

/** In the order in which they take effect. A command that was never reached, or did nothing, has none. */
export function endingsOf(
  project: Project,
  call: ToolCallEvent,
  matches: readonly CallMatch[],
  result: ToolResultEvent,
  reading: OutputReading,
): CallEnding[] {
  const { printed = [], voided = [] } = reading;
  const whole = matches.filter(({ skill, exit }) => !exit && (!voided.includes(skill) || hasFailed(reading, skill)));
  const endings = plainEndings(whole, result, reading);
  const hits = matches.filter(({ exit }) => exit);
  if (hits.length + printed.length === 0) return endings;
  const script = scriptOf(call);
  const inquiry = new Inquiry(script, result, reading);
  const culprits = new Map<string, number | undefined>();
  for (const { skill } of hits) if (!culprits.has(skill)) culprits.set(skill, inquiry.hear(skill, hits));
  for (const hit of hits) {
    const fates = inquiry.fatesOf(hit, culprits.get(hit.skill), printersOf(project).includes(hit.skill));
    if (fates.length === 0) continue;
    const { failsIf, prints } = project.skills.get(hit.skill)?.match ?? {};
    const isPresumed = fates === SUCCEEDED && (failsIf ?? prints) === undefined && inquiry.mayFailUnseen(hit);
    endings.push(isPresumed ? { ...endingOf(hit, fates), presumed: true } : endingOf(hit, fates));
  }
  const unseen = printed.filter((skill) => !endings.some((ending) => ending.skill === skill));
  const doers = script.commands.flatMap((command, step) =>
    !isPassive(command) && inquiry.mayHaveRun(step) ? step : [],
  );
  const changes = endings.filter(({ skill }) => project.skills.get(skill)?.preconditions.length === 0);
  const lastChange = Math.max(-1, ...changes.map(({ step = -1 }) => step));
  const shown = unseen.flatMap((skill) => printedEnding(skill, script, doers, lastChange, reading));
  return [...shown, ...endings].sort((a, b) => (a.step ?? -1) - (b.step ?? -1));
}
