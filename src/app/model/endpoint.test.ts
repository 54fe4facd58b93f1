import { beforeEach, expect, onTestFinished, test } from "vitest";
import { idleApp, type TestApp } from "../app.testkit";
import { endpointProposer, readEndpoint, requestHeaders } from "./endpoint";
import { chatServer, completion, failure } from "./endpoint.testkit";

let app: TestApp["app"];
beforeEach(() => {
  app = idleApp({ fetch });
});

const KEY = "made-up/key+for.tests";
const NOW = Date.parse("2026-03-01T12:00:00Z");

async function client(replies, key = KEY) {
  const server = await chatServer(...replies);
  onTestFinished(server.close);
  const [waits, retries, deadlines, stop] = [[], [], [], new AbortController()];
  const proposer = endpointProposer(app, readEndpoint({ baseUrl: `${server.baseUrl}/`, model: "tiny", key }).value, {
    sleep: async (ms) => void waits.push(ms),
    deadline: () => deadlines[deadlines.push(new AbortController()) - 1].signal,
    now: () => NOW,
    onRetry: (retry) => retries.push(retry),
  });
  const ask = (tokens = 300) => proposer.answer("the prompt", 1, stop.signal, tokens);
  return { server, waits, retries, deadlines, stop, ask };
}

test("it posts the prompt as the API asks, and reads the answer and its usage", async () => {
  const { server, ask } = await client([completion("yes")]);
  expect(await ask()).toEqual({ text: "yes", context_tokens: 321, output_tokens: 12 });
  expect(server.requests).toMatchObject([
    {
      url: "/v1/chat/completions",
      headers: { authorization: `Bearer ${KEY}` },
      body: { model: "tiny", messages: [{ role: "user", content: "the prompt" }] },
    },
  ]);
});

test("it needs no key and no usage, and reads content in parts", async () => {
  const { body } = completion([{ type: "thinking" }, { type: "text", text: "yes" }]);
  const { server, ask } = await client([{ body: { ...body, usage: { prompt_tokens: "many" } } }], "");
  expect(await ask()).toEqual({ text: "yes" });
  expect(server.requests[0].headers).not.toHaveProperty("authorization");
});

test.each([
  ["3", 3000],
  ["Sun, 01 Mar 2026 12:00:09 GMT", 9000],
  ["Sun, 01 Mar 2026 11:00:00 GMT", 0],
  ["soon", 2000],
])("a 429 with Retry-After %s is tried again after %i ms", async (header, ms) => {
  const { ask, waits, retries } = await client([
    failure(429, "Slow down", { "retry-after": header }),
    completion("yes"),
  ]);
  expect((await ask()).text).toBe("yes");
  expect(waits).toEqual([ms]);
  expect(retries).toEqual([{ attempt: 2, waitMs: ms, problem: expect.stringContaining("limiting requests (429)") }]);
});

test.each([
  [8000, 4096, undefined, true],
  [8000, 2050, undefined, true],
  [4400, 4096, undefined, true],
  [4000, 4095, "fp_ollama", true],
  [4000, 4095, undefined, false],
  [8000, 7100, undefined, false],
  [8000, 0, undefined, false],
])("a prompt of %i tokens, counted as %i by %s, was cut: %s", async (sent, read, system_fingerprint, isCut) => {
  const body = { ...completion("yes").body, usage: { prompt_tokens: read }, system_fingerprint };
  const answer = (await client([{ body }])).ask(sent);
  if (isCut) await expect(answer).rejects.toThrow(/read only .* OLLAMA_CONTEXT_LENGTH/);
  else expect((await answer).text).toBe("yes");
});

test("only Anthropic is sent its header", () => {
  const headerFor = (baseUrl) => requestHeaders({ baseUrl, key: KEY })["anthropic-dangerous-direct-browser-access"];
  expect(headerFor("https://api.anthropic.com/v1")).toBe("true");
  expect(headerFor("https://models.invalid/v1")).toBeUndefined();
});

const CALL = '<tool_call name="go"/>';
const choice = (fields) => ({ body: { choices: [fields] } });
const breakOff = (response) => response.writeHead(200).write("{", () => response.destroy());

test.each([
  [failure(401, `Wrong key ${KEY.slice(0, 12)}***`), /did not accept the key \(401\)/, 1],
  [failure(403, "No"), /forbids this request/, 1],
  [failure(404, "no model tiny"), /usually ends in \/v1.*no model tiny/, 1],
  [failure(400, `${"x".repeat(188)} ${KEY}`), /refused the request \(400\).*\[key\]/, 1],
  [failure(429, "Wait", { "retry-after": "3600" }), /Try again in 60 minutes/, 1],
  [failure(429, "No credit", {}, "insufficient_quota"), /No credit/, 1],
  [failure(503, `Loading for ${encodeURIComponent(KEY)}`), /failed \(503\).*Gave up after 3 attempts/, 3],
  [{ status: 502, body: "<html>" }, /failed \(502\)/, 3],
  [{ status: 307, headers: { location: "/v2" }, body: "" }, /redirects elsewhere/, 1],
  [{ body: `<html>${KEY}` }, /not JSON/, 1],
  [{ body: { error: "overloaded" } }, /error in place of an answer.*overloaded/, 1],
  [failure(402, "Add credits"), /out of credit \(402\).*Add credits/, 1],
  [failure(403, `${KEY.slice(0, 9)}*** may not use tiny`), /forbids.*\[key\] may not use tiny/, 1],
  [{ status: 403, body: { error: { metadata: { reasons: ["violence"] } } } }, /moderation.*violence/, 1],
  [{ body: { error: { code: 502, message: "Provider down" } } }, /failed \(502\).*Provider down/, 3],
  [{ body: { error: { code: 401, message: KEY.slice(3) } } }, /did not accept the key/, 1],
  [choice({ message: { content: CALL }, error: { code: 429, message: "Busy" } }), /limiting.*Busy/, 3],
  [completion(CALL, "error"), /middle of its answer/, 3],
  [completion(`Perhaps ${CALL}, but`, "length"), /ran out of tokens/, 1],
  [completion(CALL, "content_filter"), /filtered/, 1],
  [choice({ message: { content: null, refusal: "I cannot help" } }), /refused to answer.*I cannot help/, 1],
  [completion([{ type: "refusal", refusal: "Not that" }]), /refused to answer.*Not that/, 1],
  [choice({ message: { content: "", reasoning: CALL } }), /reasoning and no answer/, 1],
  [choice({ message: { content: null, reasoning_content: CALL } }), /reasoning and no answer/, 1],
  [choice({ message: { content: "", tool_calls: [{ function: { name: "go" } }] } }), /tool_calls and no text/, 1],
  [completion(null), /no text in choices/, 1],
  [completion("", "length"), /ran out of tokens/, 1],
  [breakOff, /broke off its answer/, 3],
])("failure %# says %s, after %i attempts and without the key", async (reply, message, attempts) => {
  const { server, ask, waits, retries } = await client([reply, reply, reply, completion("too late")]);
  const error = await ask().catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.stack + JSON.stringify(retries)).not.toContain("made-up");
  expect(server.requests).toHaveLength(attempts);
  expect(waits).toEqual([2000, 4000].slice(0, attempts - 1));
});

test("a time-out is tried again, but a stop is not", async () => {
  const { server, ask, deadlines, retries, stop } = await client([() => deadlines[0].abort(), () => stop.abort()]);
  await expect(ask()).rejects.toMatchObject({ name: "AbortError" });
  expect(retries.map(({ problem }) => problem)).toEqual([expect.stringContaining("did not answer within 120 s")]);
  expect(server.requests).toHaveLength(2);
});

test("a server that has gone is named", async () => {
  const { server, ask } = await client([]);
  server.close();
  await expect(ask()).rejects.toThrow(/^127.0.0.1:\d+ could not be reached.*3 attempts/);
});

test.each([
  [KEY, `a${KEY}b`, "a[key]b"],
  ["x", "fix x", "fix [key]"],
])("the key %s is taken out of an answer", async (key, echoed, text) => {
  expect((await (await client([completion(echoed)], key)).ask()).text).toBe(text);
});

test.each([
  [{ baseUrl: "" }, "starts with http"],
  [{ baseUrl: "models.invalid:8080/v1" }, "starts with http"],
  [{ baseUrl: "https://me:made-up@models.invalid/v1" }, "user name or password"],
  [{ baseUrl: "https://models.invalid/v1?key=made-up" }, "no ? or #"],
  [{ baseUrl: `https://models.invalid/${KEY}` }, "also appears"],
  [{ model: KEY }, "also appears"],
  [{ model: " " }, "Name the model"],
  [{ key: "made-up\u200bkey" }, "cannot be sent"],
])("%o is refused, and not quoted", (fields, message) => {
  const { problem } = readEndpoint({ baseUrl: "https://models.invalid/v1", model: "tiny", key: KEY, ...fields });
  expect(problem).toContain(message);
  expect(problem).not.toContain("made-up");
});

test("a pasted full path and stray spaces are tidied", () => {
  const typed = { baseUrl: " https://models.invalid/v1/chat/completions/ ", model: "tiny ", key: `${KEY}\n` };
  expect(readEndpoint(typed).value).toEqual({ baseUrl: "https://models.invalid/v1", model: "tiny", key: KEY });
});
