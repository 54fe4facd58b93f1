// `connect` and `disconnect`: our hooks in the settings of one folder.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { structuredPatch } from "diff";
import { InputError, systemCause } from "../../node/input-error";
import { rulesInForce } from "../../node/rules-in-force";
import { defaultStateFolder, type GuardedProject } from "../../node/state-folder";
import { clientNamed } from "../hooks/clients";
import { paragraphs } from "../output";
import { blockingHandler, lastingNode, lastingScript, shellLine } from "./hook-command";
import { type Handler, hasOurHooks, withOurHooks, withoutOurHooks } from "./hook-settings";
import { PLUGIN_FOLDER, pluginFiles } from "./openclaw-plugin";

export interface ConnectOptions extends GuardedProject {
  watch?: boolean;
}

/** A text is undefined where there is no file. */
interface Change {
  file: string;
  before: string | undefined;
  after: string | undefined;
}

/** By client. Hooks go into the first file, unless another has them already. OpenClaw has a plugin instead. */
const SETTINGS: Record<string, readonly string[]> = {
  "claude-code": [".claude/settings.local.json", ".claude/settings.json"],
  codex: [".codex/hooks.json"],
  gemini: [".gemini/settings.json"],
};

const LAST_STEPS: Record<string, readonly string[]> = {
  codex: ["Codex skips a new hook until you trust it: start Codex here, and enter /hooks."],
  gemini: ["Gemini CLI runs a folder's hooks only if you have trusted the folder."],
  openclaw: [
    "Enable the plugin, let it hear prompts, and restart OpenClaw:",
    "  openclaw config set plugins.entries.worldbench.enabled true",
    "  openclaw config set plugins.entries.worldbench.hooks.allowConversationAccess true",
  ],
};

function read(folder: string, file: string): string | undefined {
  if (!existsSync(join(folder, file))) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(join(folder, file)));
  } catch (error) {
    throw new InputError(`cannot read ${file}: ${error instanceof TypeError ? "it is not UTF-8" : systemCause(error)}`);
  }
}

/** Follows a link, keeps the file's mode, and never leaves half of it. */
function write(path: string, text: string): void {
  const [target, mode] = existsSync(path) ? [realpathSync(path), statSync(path).mode] : [path, undefined];
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(`${target}.${process.pid}.tmp`, text, { mode });
  renameSync(`${target}.${process.pid}.tmp`, target);
}

/** Folders that it leaves empty go too. */
function remove(folder: string, file: string): void {
  rmSync(join(folder, file));
  for (
    let above = dirname(file);
    above !== "." && readdirSync(join(folder, above)).length === 0;
    above = dirname(above)
  ) {
    if (realpathSync(join(folder, above)) !== join(realpathSync(folder), above)) return;
    rmdirSync(join(folder, above));
  }
}

function diffOf({ file, before, after }: Change): string[] {
  const { hunks } = structuredPatch(file, file, before ?? "", after ?? "", "", "", { context: 2 });
  const lines = hunks.flatMap(({ newStart, lines }) => [
    `@@ line ${newStart}`,
    ...lines.filter((line) => !line.startsWith("\\")),
  ]);
  const verb = before === undefined ? "Created" : after === undefined ? "Removed" : "Changed";
  return [`${verb} ${file}:`, ...lines.map((line) => line.replace(/\r$/, "").replaceAll("\t", "  "))];
}

/** Makes the changes, and gives them as a diff. */
function apply(folder: string, changes: readonly Change[]): string[] {
  const real = changes.filter(({ before, after }) => before !== after);
  for (const { file, after } of real) {
    try {
      if (after === undefined) remove(folder, file);
      else write(join(folder, file), after);
    } catch (error) {
      throw new InputError(`cannot write ${file}: ${systemCause(error)}`);
    }
  }
  return paragraphs(...real.map(diffOf));
}

const pluginChanges = (folder: string, command: readonly string[]): Change[] =>
  pluginFiles(command).map(([name, after]) => {
    const file = `${PLUGIN_FOLDER}/${name}`;
    return { file, before: read(folder, file), after };
  });

/** Tries what the hook will need, so that a fault shows now and not at the agent's first call. */
async function hookCommand(name: string, script: string, { project, state, watch }: ConnectOptions): Promise<string[]> {
  const stateFolder = state ?? defaultStateFolder();
  try {
    const { problem } = await rulesInForce({ project, state });
    if (problem !== undefined) throw new InputError(problem);
    return [
      ...[lastingNode(), lastingScript(script, stateFolder), "hook", name],
      ...(project === undefined ? [] : ["--project", project]),
      ...(state === undefined ? [] : ["--state", state]),
      ...(watch ? ["--watch"] : []),
    ];
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`cannot write to ${stateFolder}: ${systemCause(error)}`);
  }
}

/** `script` is the built command. It gives the lines to print. */
export async function connect(
  name: string,
  folder: string,
  script: string,
  options: ConnectOptions,
): Promise<string[]> {
  const client = clientNamed(name);
  const [project, state] = [options.project, options.state].map((path) => path && resolve(folder, path));
  const { watch = false } = options;
  const command = await hookCommand(name, script, { project, state, watch });
  const settingsChange = (files: readonly string[]): Change => {
    const file = files.find((each) => hasOurHooks(read(folder, each) ?? "")) ?? (files[0] as string);
    const line = shellLine(command);
    const handlers = Object.entries(client.moments).map(([event, moment]): [string, Handler] => [
      event,
      moment === "call" && !watch ? blockingHandler(line, client) : { command: line },
    ]);
    const before = read(folder, file);
    return { file, before, after: withOurHooks(before, file, new Map(handlers)) };
  };
  const files = SETTINGS[name];
  const diff = apply(folder, files ? [settingsChange(files)] : pluginChanges(folder, command));
  const rules = project === undefined ? "the built-in rules" : `the rules in ${project}`;
  const effect = watch ? `logs what ${rules} would refuse, and refuses nothing` : `holds its calls to ${rules}`;
  return paragraphs(diff, [
    `${client.label} is ${diff.length > 0 ? "now" : "already"} connected in this folder. Worldbench ${effect}.`,
    ...(LAST_STEPS[name] ?? []),
    ...(diff.length > 0
      ? [`The paths are this machine's, so do not commit them. To undo: worldbench disconnect ${name}`]
      : []),
  ]);
}

export function disconnect(name: string, folder: string): string[] {
  const { label } = clientNamed(name);
  const changes = SETTINGS[name]?.map((file): Change => {
    const before = read(folder, file);
    return { file, before, after: before && hasOurHooks(before) ? withoutOurHooks(before, file) : before };
  });
  const diff = apply(folder, changes ?? pluginChanges(folder, []).map((change) => ({ ...change, after: undefined })));
  if (diff.length === 0) return [`${label} is not connected in this folder.`];
  return paragraphs(diff, [`${label} is disconnected in this folder. The logs of its sessions are kept.`]);
}
