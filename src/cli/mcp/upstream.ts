import { type CallToolResult, Client, type RequestOptions, type Tool } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import manifest from "../../../package.json";
import { messageOf } from "../../library/attempt";
import { InputError } from "../../node/input-error";

/** The longest that a timer takes. How long a call may last is for the gate's own client to say. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/** The server behind the gate. */
export class Upstream {
  onToolsChanged: (() => void) | undefined;
  /** Once it has stopped: what to tell whoever calls it. */
  farewell: string | undefined;
  /** As last listed. */
  tools: Tool[] = [];
  readonly #client = new Client({ name: "worldbench", version: manifest.version });

  /** `onStop` hears if it stops by itself. */
  static async start([command = "", ...args]: readonly string[], onStop: (message: string) => void): Promise<Upstream> {
    const upstream = new Upstream();
    const client = upstream.#client;
    client.setNotificationHandler("notifications/tools/list_changed", () => upstream.onToolsChanged?.());
    try {
      // It gets the environment that it would have had without the gate.
      await client.connect(new StdioClientTransport({ command, args, env: process.env as Record<string, string> }));
      await upstream.list();
    } catch (error) {
      await client.close();
      throw new InputError(`${command} did not start as an MCP server: ${messageOf(error)}`);
    }
    client.onclose = () => {
      // Its arguments may hold a key, and this goes to the model.
      upstream.farewell = `The server behind the gate, ${command}, has stopped. Its tools are out of use until this MCP server is restarted.`;
      onStop(upstream.farewell);
    };
    return upstream;
  }

  get instructions(): string | undefined {
    return this.#client.getInstructions();
  }

  async list(): Promise<Tool[]> {
    if (this.farewell === undefined && this.#client.getServerCapabilities()?.tools)
      this.tools = (await this.#client.listTools(undefined, { cacheMode: "refresh" })).tools;
    return this.tools;
  }

  async call(name: string, args: Record<string, unknown>, options: RequestOptions): Promise<CallToolResult> {
    try {
      const request = { method: "tools/call", params: { name, arguments: args } } as const;
      return await this.#client.request(request, { ...options, timeout: NO_TIMEOUT_MS });
    } catch (error) {
      if (this.farewell === undefined) throw error;
      const text = `${this.farewell} It did not answer this call, which may or may not have taken effect.`;
      return { content: [{ type: "text", text }], isError: true };
    }
  }

  close(): Promise<void> {
    this.#client.onclose = undefined;
    return this.#client.close();
  }
}
