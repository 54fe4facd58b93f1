import {
  type CallToolRequest,
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
  type Tool,
} from "@modelcontextprotocol/server";
import { describeRefusal } from "../../guard";
import { messageOf, refusedFor } from "../../library/attempt";
import type { LiveSession } from "../../library/live-session";
import { readsTool } from "../../world";
import type { GuardedSession } from "./guarded-session";
import { inputSchemaOf, OWN_TOOLS } from "./own-tools";
import { guardedName } from "./tool-names";
import type { Upstream } from "./upstream";

const textResult = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });
const errorResult = (text: string): CallToolResult => ({ ...textResult(text), isError: true });

/** What the rules read of a result: its text blocks, or else its data. */
function judgedPartOf({ content, structuredContent, isError }: CallToolResult): CallToolResult {
  const texts = content.filter(({ type }) => type === "text");
  return { ...(texts.length > 0 ? { content: texts } : textResult(JSON.stringify(structuredContent) ?? "")), isError };
}

/** Answers calls: ours from the session, and the other server's if the session lets them run. */
export class Gate {
  readonly #guarded: GuardedSession;
  readonly #upstream: Upstream | undefined;
  /** What the client calls the other server. */
  readonly #server: string | undefined;
  readonly #warn: (text: string) => void;
  #toldProblem: string | undefined;

  constructor(
    guarded: GuardedSession,
    upstream: Upstream | undefined,
    server: string | undefined,
    warn: (text: string) => void,
  ) {
    this.#guarded = guarded;
    this.#upstream = upstream;
    this.#server = server;
    this.#warn = warn;
  }

  /** The rules know the other server's tools by name, so ours give way. */
  #offeredName(own: string): string {
    return this.#upstream?.tools.some(({ name }) => name === own) ? `worldbench_${own}` : own;
  }

  async list(): Promise<Tool[]> {
    const theirs = (await this.#upstream?.list()) ?? [];
    const ours = Object.entries(OWN_TOOLS).map(([name, tool]) => ({
      name: this.#offeredName(name),
      description: tool.description,
      inputSchema: inputSchemaOf(tool),
      annotations: { readOnlyHint: tool.isReadOnly, destructiveHint: false, openWorldHint: false },
    }));
    return [...ours, ...theirs];
  }

  /** Says at the start what would keep the gate from doing its work. */
  async inspect(): Promise<void> {
    try {
      const { project, problem } = await this.#guarded.current();
      if (problem) this.#warn(describeProblem(problem));
      const names = this.#upstream?.tools.map(({ name }) => guardedName(project, name, this.#server));
      if (names && !names.some((name) => readsTool(project, name)))
        this.#warn("No skill matches a tool of this server, so all of its calls will pass.");
    } catch (error) {
      this.#warn(`Calls will be refused, as ${messageOf(error)}`);
    }
  }

  async #forward(
    session: LiveSession,
    upstream: Upstream,
    tool: string,
    { name, arguments: args = {}, _meta }: CallToolRequest["params"],
    { mcpReq: { signal, notify } }: ServerContext,
  ): Promise<CallToolResult> {
    if (upstream.farewell !== undefined) return errorResult(upstream.farewell);
    const progressToken = _meta?.progressToken;
    const onprogress = (progress: object): void =>
      void notify({ method: "notifications/progress", params: { ...progress, progressToken } }).catch((error) =>
        this.#warn(messageOf(error)),
      );
    let result = errorResult("");
    const ran = await session.run({ tool, args }, async () => {
      result = await upstream.call(name, args, { signal, ...(progressToken !== undefined && { onprogress }) });
      return judgedPartOf(result);
    });
    return ran.allowed ? result : errorResult(describeRefusal(ran));
  }

  async call(params: CallToolRequest["params"], context: ServerContext): Promise<CallToolResult> {
    const own = Object.entries(OWN_TOOLS).find(([name]) => this.#offeredName(name) === params.name)?.[1];
    const upstream = this.#upstream;
    if (!own && !upstream)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool named ${params.name}.`);
    let current: Awaited<ReturnType<GuardedSession["current"]>>;
    let tool: string;
    const nameOf = (name: string): string => guardedName(current.project, name, this.#server);
    try {
      current = await this.#guarded.current();
      tool = own ? params.name : nameOf(params.name);
    } catch (error) {
      return errorResult(describeRefusal(refusedFor(`It cannot be judged, as ${messageOf(error)}`)));
    }
    const { session, problem } = current;
    const result = own
      ? await own.answer(session, params.arguments ?? {}, nameOf).then(
          (answer) => textResult(typeof answer === "string" ? answer : JSON.stringify(answer)),
          (error) => errorResult(messageOf(error)),
        )
      : await this.#forward(session, upstream as Upstream, tool, params, context);
    const isNews = problem !== undefined && problem !== this.#toldProblem;
    this.#toldProblem = problem;
    if (!isNews) return result;
    // Few clients show a server's standard error.
    this.#warn(describeProblem(problem));
    return {
      ...result,
      content: [...result.content, ...textResult(`Tell the user: ${describeProblem(problem)}`).content],
    };
  }
}

const describeProblem = (problem: string): string =>
  `The Worldbench project no longer loads, so its last version that did stays in force. ${problem}`;
