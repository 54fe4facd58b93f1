import type { ToolCallEvent } from "../../model";
import { shellCommands } from "../../world";

/** A first draft of a skill. `scope` is `runs`, `args.NAME`, or empty for every call of the tool. */
export interface Proposal {
  name: string;
  scope: string;
  pattern: string;
}

const PREPARATION = /^(?:cd|echo|export|set|sleep|source|\.)(?: |$)/;
const SUBCOMMAND = /^(?:[a-z][\w:-]*|-m)$/;
/** After these, the next word still says what is run. */
const LAUNCHING = new Set(["run", "exec", "-m"]);

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const nameOf = (words: readonly string[]): string =>
  words
    .join(" ")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-") ?? "call";

/** For a shell script, its main program and subcommand; otherwise, the tool alone. */
export function proposeSkill({ tool, args }: ToolCallEvent): Proposal {
  const commands = typeof args.command === "string" ? shellCommands(args.command) : [];
  const main = commands.find(({ text }) => !PREPARATION.test(text)) ?? commands[0];
  if (!main) return { name: nameOf([tool]), scope: "", pattern: "" };
  const [program = "", second = "", third = ""] = main.text.split(" ");
  const words = [program];
  if (SUBCOMMAND.test(second)) words.push(second);
  if (LAUNCHING.has(second) && SUBCOMMAND.test(third)) words.push(third);
  return { name: nameOf(words), scope: "runs", pattern: `^${escaped(words.join(" "))}( |$)` };
}
