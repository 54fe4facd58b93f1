// OpenClaw has plugins in place of hook commands. Ours hands each event to `worldbench hook openclaw`.

export const PLUGIN_FOLDER = ".openclaw/extensions/worldbench";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

const entry = ([program, ...args]: readonly string[]): string => `// Written by \`worldbench connect openclaw\`.
import { execFile } from "node:child_process";

const PROGRAM = ${JSON.stringify(program)};
const ARGS = ${JSON.stringify(args)};

const runHook = (input) =>
  new Promise((resolve, reject) => {
    const done = (error, output) => (error ? reject(error) : resolve(output));
    execFile(PROGRAM, ARGS, done).stdin.on("error", () => {}).end(input);
  });

export default {
  id: "worldbench",
  name: "Worldbench",
  register(api) {
    // OpenClaw does not wait for a result's handler, and the next call must be judged after it.
    const queues = (globalThis[Symbol.for("worldbench.queues")] ??= new Map());
    async function ask(hook_event_name, context, fields) {
      const session_id = context.sessionId ?? context.sessionKey ?? "main";
      const input = JSON.stringify({ hook_event_name, session_id, cwd: context.workspaceDir, ...fields });
      const turn = Promise.allSettled([queues.get(session_id)]).then(() => runHook(input));
      queues.set(session_id, turn);
      try {
        const answer = JSON.parse((await turn) || "{}");
        if (answer.systemMessage) api.logger.warn(answer.systemMessage);
        return answer;
      } catch (error) {
        const reason = \`Worldbench's hook could not be run: \${error.message}\`;
        api.logger.warn(reason);
        return ARGS.includes("--watch") ? {} : { reason };
      } finally {
        if (queues.get(session_id) === turn) queues.delete(session_id);
      }
    }
    const called = (event) => ({ tool_name: event.toolName, tool_input: event.params ?? {}, tool_use_id: event.toolCallId });
    api.on("before_tool_call", async (event, context) => {
      const { reason } = await ask("before_tool_call", context, called(event));
      return reason && { block: true, blockReason: reason };
    });
    api.on("after_tool_call", async (event, context) => {
      await ask("after_tool_call", context, { ...called(event), tool_response: event.result, error: event.error });
    });
    api.on("before_prompt_build", async (event, context) => {
      const prompt = event.currentUserMessage ?? event.prompt;
      const { hookSpecificOutput } = await ask("before_prompt_build", context, { prompt });
      return hookSpecificOutput && { appendContext: hookSpecificOutput.additionalContext };
    });
  },
};
`;

/** By name. `command` is the hook's program and its arguments. */
export const pluginFiles = (command: readonly string[]): [name: string, text: string][] => [
  ["index.js", entry(command)],
  [
    "openclaw.plugin.json",
    json({
      id: "worldbench",
      name: "Worldbench",
      activation: { onStartup: true },
      configSchema: { type: "object", additionalProperties: false },
    }),
  ],
  [
    "package.json",
    json({ name: "worldbench", version: "1.0.0", type: "module", openclaw: { extensions: ["./index.js"] } }),
  ],
];
