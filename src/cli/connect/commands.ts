import { join } from "node:path";
import type { Command } from "commander";
import { InputError } from "../../node/input-error";
import { asText } from "../output";
import type { ConnectOptions } from "./connect";

const CLIENT = ["<client>", "claude-code, codex, gemini or openclaw"] as const;

const withHookOptions = (command: Command): Command =>
  command
    .argument(...CLIENT)
    .option("--project <project>", "use this project's skills in place of the built-in coding-agent rules")
    .option("--state <folder>", "keep the sessions' logs here, and not in your state folder")
    .option("--watch", "log what would be refused, and refuse nothing");

/** `webRoot` is the folder of the built page, which lies beside that of the command. */
export function addHookCommands(program: Command, out: (text: string) => void, webRoot: string): void {
  withHookOptions(program.command("connect"))
    .description("guard an agent client that works in this folder")
    .action(async (client: string, options: ConnectOptions) => {
      const { connect } = await import("./connect");
      out(asText(await connect(client, process.cwd(), join(webRoot, "../cli/worldbench.js"), options)));
    });
  program
    .command("disconnect")
    .description("take out what connect put in")
    .argument(...CLIENT)
    .action(async (client: string) => out(asText((await import("./connect")).disconnect(client, process.cwd()))));
  // Here only for the help: worldbench.ts runs it without this program.
  withHookOptions(program.command("hook"))
    .description("answer one hook event of an agent client, on standard input")
    .action(() => {
      throw new InputError("hook must come before any option");
    });
}
