// A script as its commands, and the flow of control among them. Bash and PowerShell are both read into this.

export type Dialect = "bash" | "powershell";

/** One program that a script runs. */
export interface ShellCommand {
  /** Its words without quotes, prefixes or the program's folder. A quoted phrase is `…`, since it is only data. */
  text: string;
  /** That text, and what is left of it as each launcher such as `npx` is taken off. */
  forms: readonly string[];
  /** The last form, with each quoted phrase whole and without redirections. */
  words: readonly string[];
  /** Where it ends in the script. Never before the command that runs before it. */
  end: number;
  /** Whether its output goes into another command, whose exit code then stands for both. */
  isPiped: boolean;
}

export type Status = "succeeded" | "failed";

export interface ShellOptions {
  errexit?: boolean;
  pipefail?: boolean;
}

export type Jump = "exit" | "return" | "break" | "continue";

export type Flow =
  /** `step` counts the script's commands from 0. Some, such as `echo`, `always` end one way. */
  | { kind: "run"; step: number; always?: Status | undefined }
  /** Ends so without running a program; either way if it is undefined. */
  | { kind: "status"; status: Status | undefined }
  | { kind: "list"; items: readonly Flow[] }
  /** `&&` and `||`: each link runs only `after` that status. */
  | { kind: "chain"; first: Flow; links: readonly { after: Status; flow: Flow }[] }
  | { kind: "pipe"; parts: readonly Flow[] }
  | { kind: "not" | "function"; body: Flow }
  /** What happens in another process cannot end the script or change its options. */
  | { kind: "process"; of: "subshell" | "substitution" | "background" | "shell"; body: Flow }
  | { kind: "if"; test: Flow; yes: Flow; no: Flow }
  | { kind: "loop"; test: Flow; body: Flow; runsFirst: boolean }
  | { kind: "set"; options: ShellOptions }
  /** Without `status` it keeps the last one. */
  | { kind: "jump"; to: Jump; status?: Status | "either" | undefined };

export interface Script {
  /** In the order in which they would run. */
  commands: readonly ShellCommand[];
  flow: Flow;
}

export const SUCCESS: Flow = { kind: "status", status: "succeeded" };
export const EITHER: Flow = { kind: "status", status: undefined };
/** Leaves the last status as it is, which is what a test of `$?` does. */
export const LAST_STATUS: Flow = { kind: "list", items: [] };

export const list = (...items: Flow[]): Flow => ({ kind: "list", items });
export const maybe = (flow: Flow): Flow => ({ kind: "if", test: EITHER, yes: flow, no: SUCCESS });
export const repeated = (body: Flow, runsFirst = false): Flow => ({ kind: "loop", test: EITHER, body, runsFirst });

function partsOf(flow: Flow): readonly Flow[] {
  if (flow.kind === "list") return flow.items;
  if (flow.kind === "pipe") return flow.parts;
  if (flow.kind === "chain") return [flow.first, ...flow.links.map((link) => link.flow)];
  if (flow.kind === "if") return [flow.test, flow.yes, flow.no];
  if (flow.kind === "loop") return [flow.test, flow.body];
  return "body" in flow ? [flow.body] : [];
}

const NO_STEPS: ReadonlySet<number> = new Set();
const stepsIn = (flow: Flow): number[] => (flow.kind === "run" ? [flow.step] : partsOf(flow).flatMap(stepsIn));

/** The commands of the outermost loop that holds `step`. Any of them may have run before it. */
export function stepsInLoopWith(flow: Flow, step: number): ReadonlySet<number> {
  if (flow.kind === "loop") {
    const steps = stepsIn(flow);
    return steps.includes(step) ? new Set(steps) : NO_STEPS;
  }
  for (const part of partsOf(flow)) {
    const steps = stepsInLoopWith(part, step);
    if (steps.size > 0) return steps;
  }
  return NO_STEPS;
}

/** The status that `exit` gives for its argument. */
export function exitStatus(code: string | undefined): Status | "either" | undefined {
  if (code === undefined || /^\$(?:\?|LASTEXITCODE)$/i.test(code)) return undefined;
  if (!/^\d+$/.test(code)) return "either";
  return Number(code) % 256 === 0 ? "succeeded" : "failed";
}

/** Thrown when a script is too large or too deep to be followed. */
export class TooComplex extends RangeError {}
