// An MCP server for the gate to stand in front of. It notes each call in the file that HR_CALLS names.
import { appendFileSync } from "node:fs";
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const text = (words) => ({ content: [{ type: "text", text: words }] });
const inputSchema = fromJsonSchema({ type: "object", properties: { id: { type: "string" } } });

serveStdio(() => {
  const server = new McpServer({ name: "hr", version: "1.0.0" });
  const offer = (name, answer) =>
    server.registerTool(name, { description: `Does ${name}.`, inputSchema }, (args, context) => {
      appendFileSync(process.env.HR_CALLS, `${name}\n`);
      return answer(args, context);
    });
  offer("upload", ({ id }) => (id === "bad" ? { ...text("Not a PDF"), isError: true } : text("Uploaded")));
  offer("analyse", async (_, { mcpReq: { _meta, notify } }) => {
    const { progressToken } = _meta ?? {};
    if (progressToken !== undefined)
      await notify({ method: "notifications/progress", params: { progressToken, progress: 1 } });
    await new Promise((resume) => setTimeout(resume, 20));
    return { content: [], structuredContent: { score: 7 } };
  });
  offer("report", () => text("Sent"));
  offer("view", () => text("The other server's view"));
  offer("grow", () => {
    offer("archive", () => text("Archived"));
    return text("Grown");
  });
  offer("crash", () => process.exit(1));
  return server;
});
