// `worldbench mcp`: a session as an MCP server, and a gate in front of another server's tools.
import { randomUUID } from "node:crypto";
import { finished } from "node:stream/promises";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../../package.json";
import { messageOf } from "../../library/attempt";
import { Gate } from "./gate";
import { GuardedSession } from "./guarded-session";
import { Upstream } from "./upstream";

export interface McpOptions {
  state?: string;
  watch?: boolean;
  session?: string;
  name?: string;
}

const INSTRUCTIONS =
  "Worldbench keeps the state of this task. Use view to see the goal and the facts, next for the next step, and check before a call that may be refused. A refusal says what to do first.";

/** Serves until standard input ends. */
export async function mcp(
  project: string,
  command: readonly string[],
  options: McpOptions,
  warn: (text: string) => void,
): Promise<void> {
  const { state, watch = false, session = randomUUID() } = options;
  const upstream = command.length > 0 ? await Upstream.start(command, warn) : undefined;
  const gate = new Gate(new GuardedSession({ state, project }, session, watch), upstream, options.name, warn);
  await gate.inspect();
  const instructions = [INSTRUCTIONS, upstream?.instructions].filter(Boolean).join("\n\n");
  const onerror = (error: unknown): void => warn(messageOf(error));
  const handle = serveStdio(
    () => {
      const capabilities = { tools: { listChanged: true } };
      const server = new Server({ name: "worldbench", version: manifest.version }, { capabilities, instructions });
      server.setRequestHandler("tools/list", async () => ({ tools: await gate.list() }));
      server.setRequestHandler("tools/call", ({ params }, context) => gate.call(params, context));
      if (upstream) upstream.onToolsChanged = () => void server.sendToolListChanged().catch(onerror);
      return server;
    },
    { onerror },
  );
  await finished(process.stdin).catch(onerror);
  await handle.close();
  await upstream?.close();
}
