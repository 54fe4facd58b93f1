// The text of a call's arguments, and the script that its `command` holds.
import type { ToolCallEvent } from "../../model";
import { shell } from "../on-demand";
import { type Dialect, type Script, SUCCESS } from "../shell/script";

const NO_SCRIPT: Script = { commands: [], flow: SUCCESS };
const MOST_KEPT_SCRIPTS = 64;
const POWERSHELL = /powershell|pwsh/i;

const fieldOf = (parent: unknown, field: string): unknown =>
  typeof parent === "object" && parent !== null && Object.hasOwn(parent, field)
    ? Reflect.get(parent, field)
    : undefined;

/** A dotted name reaches into a nested argument. What is not text is read as JSON. */
export function argumentText(args: Record<string, unknown>, name: string): string | undefined {
  const value = Object.hasOwn(args, name) ? args[name] : name.split(".").reduce(fieldOf, args);
  if (value === undefined || value === null) return undefined;
  return typeof value === "string" ? value : JSON.stringify(value);
}

const commandOf = ({ args }: ToolCallEvent): string => argumentText(args, "command") ?? "";

function dialectOf({ tool, args }: ToolCallEvent): Dialect | undefined {
  const program = Array.isArray(args.argv) ? args.argv[0] : args.shell;
  return POWERSHELL.test(tool) || (typeof program === "string" && POWERSHELL.test(program)) ? "powershell" : undefined;
}

/** By text. A script is asked for by each pattern and again at its result, and agents repeat themselves. */
const recentScripts = new Map<string, { dialect: Dialect | undefined; script: Script }>();

let latest: { call: ToolCallEvent; script: Script } | undefined;

/** Undefined if it would take the shell's parser. */
export function recentScriptOf(call: ToolCallEvent): Script | undefined {
  const text = commandOf(call);
  if (text === "") return NO_SCRIPT;
  const recent = recentScripts.get(text);
  return recent && recent.dialect === dialectOf(call) ? recent.script : undefined;
}

/** `script` may have been parsed by another process of the same build. */
export function keepScript(call: ToolCallEvent, script: Script): Script {
  if (recentScripts.size >= MOST_KEPT_SCRIPTS) recentScripts.clear();
  recentScripts.set(commandOf(call), { dialect: dialectOf(call), script });
  return script;
}

export function scriptOf(call: ToolCallEvent): Script {
  if (latest?.call !== call) {
    const script = recentScriptOf(call) ?? keepScript(call, shell.get().readScript(commandOf(call), dialectOf(call)));
    latest = { call, script };
  }
  return latest.script;
}
