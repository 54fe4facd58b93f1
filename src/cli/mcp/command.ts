import type { Command } from "commander";
import { asText } from "../output";
import type { McpOptions } from "./mcp";

export function addMcpCommand(program: Command, err: (text: string) => void): void {
  program
    .command("mcp")
    .description("serve a session over MCP, alone or as a gate in front of another server")
    .usage("[options] <project> [-- command...]")
    .argument("<project>", "a project folder, or one of its files")
    .argument("[command...]", "the MCP server to put behind the gate")
    .option("--state <folder>", "keep the session's log here, and not in your state folder")
    .option("--watch", "log what would be refused, and refuse nothing")
    .option("--session <name>", "continue the session of this name, and not start a new one")
    .option("--name <server>", "what the client calls the other server, for rules that name mcp__SERVER__TOOL")
    .action(async (project: string, command: string[], options: McpOptions) =>
      (await import("./mcp")).mcp(project, command, options, (text) => err(asText([`worldbench: ${text}`]))),
    );
}
