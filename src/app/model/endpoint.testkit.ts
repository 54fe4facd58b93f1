import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const completion = (content, finish_reason = "stop") => ({
  body: {
    id: "chatcmpl-1",
    object: "chat.completion",
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason }],
    usage: { prompt_tokens: 321, completion_tokens: 12, total_tokens: 333 },
  },
});

export const failure = (status, message, headers = {}, code = null) => ({
  status,
  headers,
  body: { error: { message, type: "invalid_request_error", param: null, code } },
});

/** A Chat Completions server on loopback. Each POST takes the next of `replies`; a function gets the raw response. */
export async function chatServer(...replies) {
  const state = { replies, requests: [], contacts: 0, allowsOrigins: true };
  const server = createServer(async (request, response) => {
    state.contacts++;
    if (state.allowsOrigins) {
      response.setHeader("access-control-allow-origin", "*");
      response.setHeader("access-control-allow-headers", "authorization, content-type");
      response.setHeader("access-control-expose-headers", "retry-after");
      response.setHeader("access-control-max-age", "0");
    }
    if (request.method !== "POST") return response.writeHead(204).end();
    state.requests.push({ url: request.url, headers: request.headers, body: JSON.parse(await text(request)) });
    const reply = replies.shift() ?? failure(400, "No reply is left.");
    if (typeof reply === "function") return reply(response);
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(state, { baseUrl: `http://127.0.0.1:${server.address().port}/v1`, close });
}
