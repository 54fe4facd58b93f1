// Two parts of the reducer are large and often not needed: the shell's parser, for tool calls, and XState, for machines.
// Reducing cannot wait, so whoever takes in events or a project loads them first.
import type { Project, WorldEvent } from "../model";
import type { ShellCommand } from "./shell/script";

interface Part<Module> {
  load(): Promise<void>;
  /** Throws until it has loaded, so that nothing is ever worked out without it. */
  get(): Module;
}

function part<Module>(name: string, fetch: () => Promise<Module>): Part<Module> {
  let loaded: Module | undefined;
  return {
    async load() {
      loaded ??= await fetch();
    },
    get() {
      if (!loaded) throw new Error(`The code for ${name} was needed before it had been loaded.`);
      return loaded;
    },
  };
}

export const shell = part("shell scripts", () => import("./shell/read-script"));
export const statecharts = part("machines", () => import("./reactions/statechart"));

export async function loadShellFor(events: readonly WorldEvent[]): Promise<void> {
  if (events.some(({ type }) => type === "tool_call")) await shell.load();
}

export async function loadStatechartsFor({ machines }: Project): Promise<void> {
  if (machines.length > 0) await statecharts.load();
}

/** For those who may meet any project and any event. */
export async function loadWholeReducer(): Promise<void> {
  await Promise.all([shell.load(), statecharts.load()]);
}

/** The commands of a script, in order. Quoted text, comments and here-documents run nothing. */
export const shellCommands = (text: string): readonly ShellCommand[] => shell.get().readScript(text).commands;
