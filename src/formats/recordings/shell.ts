import type { Fields } from "../session/json";

const SHELL_TOOL = /(^|[._-])(bash|shell|exec|execute|terminal|command|cmd)($|[._-])/i;
const SCRIPT_FLAG = /^(-[a-z]*c|-command|\/c)$/i;
const SHELL_PROGRAM = /(^|[\\/])((ba|z|da|k|fi|pw)?sh|powershell|cmd)(\.exe)?$/i;

export const isShellTool = (tool: string): boolean => SHELL_TOOL.test(tool);

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function scriptOf(argv: readonly string[]): string {
  const isWrapped = SHELL_PROGRAM.test(argv[0] ?? "") && SCRIPT_FLAG.test(argv.at(-2) ?? "");
  return isWrapped ? (argv.at(-1) ?? "") : argv.map(quoted).join(" ");
}

/** Puts a shell tool's script under `command` as text, whatever the agent calls it. A list moves to `argv`. */
export function withCommand(tool: string, args: Fields): Fields {
  if (typeof args.command === "string" || !isShellTool(tool)) return args;
  const command = args.command ?? args.cmd ?? args.keystrokes;
  if (typeof command === "string") return { ...args, command };
  const isArgv = Array.isArray(command) && command.every((word) => typeof word === "string");
  return isArgv ? { ...args, argv: command, command: scriptOf(command) } : args;
}
