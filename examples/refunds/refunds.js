// Gates the tools of an AI SDK loop. The model is scripted, so this needs no key: put your own in its place.
import { fileURLToPath } from "node:url";
import { generateText, jsonSchema, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { describeRefusal, loadProject, openSession } from "worldbench/node";

const session = await openSession(await loadProject(fileURLToPath(new URL("world.yaml", import.meta.url))));

/** The same tools behind the gate. A refusal is thrown, which the SDK hands to the model as the tool's error. */
function gated(tools) {
  const gate = (tool, execute) => async (args, options) => {
    const ran = await session.run({ tool, args }, () => execute(args, options));
    if (!ran.allowed) throw new Error(describeRefusal(ran));
    return ran.output;
  };
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, { ...tool, execute: gate(name, tool.execute) }]),
  );
}

const refunds = [];
const taking = (properties) => jsonSchema({ type: "object", properties, required: Object.keys(properties) });
const tools = {
  getOrder: { inputSchema: taking({ id: { type: "string" } }), execute: ({ id }) => ({ id, paid: 40 }) },
  refund: {
    inputSchema: taking({ id: { type: "string" }, amount: { type: "number" } }),
    execute: (refund) => ({ number: refunds.push(refund) }),
  },
};

const script = [
  ["refund", { id: "A1", amount: 60 }],
  ["getOrder", { id: "A1" }],
  ["refund", { id: "A1", amount: 60 }],
  ["refund", { id: "A1", amount: 40 }],
];
const model = new MockLanguageModelV3({
  async doGenerate({ prompt }) {
    const { output } = prompt.at(-1).content[0];
    if (output)
      console.log(`The model reads: ${output.type === "json" ? JSON.stringify(output.value) : output.value}\n`);
    const [toolName, args] = script.shift() ?? [];
    const call = { type: "tool-call", toolCallId: `call-${prompt.length}`, toolName, input: JSON.stringify(args) };
    return {
      content: [toolName ? call : { type: "text", text: "I have refunded what you paid." }],
      finishReason: { unified: toolName ? "tool-calls" : "stop" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    };
  },
});

await generateText({ model, tools: gated(tools), prompt: "Refund 60 for order A1.", stopWhen: stepCountIs(10) });
await session.close();
console.log(`Refunded: ${JSON.stringify(refunds)}`);
