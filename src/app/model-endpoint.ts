import { type Parsed, parsed, unreadable } from "../model";
import type { Proposer } from "../simulation";

/** A server that speaks OpenAI's Chat Completions API. */
export interface Endpoint {
  baseUrl: string;
  model: string;
  /** Empty for none. */
  key: string;
}

export interface Retry {
  problem: string;
  /** The attempt that comes after the wait, from 2. */
  attempt: number;
  waitMs: number;
}

interface Surroundings {
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  /** Aborts when an attempt has had `ms`. */
  deadline(ms: number): AbortSignal;
  now(): number;
  onRetry(retry: Retry): void;
}

type Answer = Awaited<ReturnType<Proposer["answer"]>>;
type Failure = { problem: string; canRetry?: boolean; waitMs?: number };

/** What is read of a response. Any of it may be missing, or of another type. */
interface Body {
  choices?: { message?: { content?: unknown }; finish_reason?: unknown }[];
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown };
  error?: { message?: unknown; code?: unknown };
}

export const MOST_ATTEMPTS = 3;
const TIME_OUT_MS = 120_000;
const LONGEST_WAIT_MS = 60_000;
const FIRST_WAIT_MS = 2000;
const LONGEST_QUOTE = 200;
const SHORTEST_REAL_KEY = 8;

/** A short key is a placeholder such as `x`, which is hidden only as a whole word so that other words survive. */
function withoutKey(text: string, key: string): string {
  if (key === "") return text;
  const forms = [key, encodeURIComponent(key)].map((form) => form.replace(/[^\w]/g, "\\$&")).join("|");
  const pattern = key.length < SHORTEST_REAL_KEY ? `(?<![\\w-])(?:${forms})(?![\\w-])` : forms;
  return text.replace(new RegExp(pattern, "g"), "[key]");
}

/** No message quotes what was typed, since a key may have been pasted into the wrong field. */
export function readEndpoint(typed: Endpoint): Parsed<Endpoint> {
  const [address, model, key] = [typed.baseUrl.trim(), typed.model.trim(), typed.key.trim()];
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    return unreadable("The base URL must be an address that starts with http:// or https://.");
  const url = new URL(address);
  if (url.username || url.password)
    return unreadable("The base URL must not hold a user name or password. Put a key in the key field.");
  if (url.search || url.hash) return unreadable("The base URL must have no ? or # part. Put a key in the key field.");
  if (model === "") return unreadable("Name the model, as the server lists it.");
  if (/[^!-~]/.test(key)) return unreadable("The key has a space or a character that cannot be sent. Paste it again.");
  if ([address, model].some((text) => withoutKey(text, key) !== text))
    return unreadable(
      "The key also appears in the base URL or the model's name, which are saved. Take it out of them.",
    );
  return parsed({ baseUrl: url.origin + url.pathname.replace(/(\/chat\/completions)?\/*$/, ""), model, key });
}

function readBody(text: string): Body | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The header holds seconds or a date. */
function retryAfterMs(header: string | null, now: number): number | undefined {
  if (header === null) return undefined;
  const ms = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

function quoteError(body: Body | undefined, key: string): string {
  const message = body?.error?.message ?? body?.error;
  if (typeof message !== "string") return "";
  return ` It said: “${withoutKey(message, key).replace(/\s+/g, " ").slice(0, LONGEST_QUOTE)}”`;
}

function failureOf({ status, headers }: Response, body: Body | undefined, key: string, now: number): Failure {
  // These are not quoted: servers echo a part of the key in them, which no search for the key would find.
  if (status === 401)
    return { problem: key ? "did not accept the key (401). Check it." : "needs a key (401). Enter one." };
  if (status === 403)
    return { problem: "forbids this request (403). Check the key, and that this page's origin is allowed." };
  // A browser reports a redirect that it did not follow as 0.
  if (status < 400) return { problem: "redirects elsewhere, and the prompt is not sent on. Enter the final address." };
  const said = quoteError(body, key);
  const waitMs = retryAfterMs(headers.get("retry-after"), now);
  if (status === 404) return { problem: `has no such path or model (404). A base URL usually ends in /v1.${said}` };
  if (status === 429)
    return {
      problem: `is limiting requests (429).${said}`,
      canRetry: body?.error?.code !== "insufficient_quota",
      waitMs,
    };
  if (status >= 500 || status === 408) return { problem: `failed (${status}).${said}`, canRetry: true, waitMs };
  return { problem: `refused the request (${status}).${said}` };
}

function answerOf(body: Body | undefined, key: string): Answer | Failure {
  if (!body) return { problem: "sent something that is not JSON. Check the base URL: it usually ends in /v1." };
  const choice = body.choices?.[0];
  const content = choice?.message?.content;
  const text = Array.isArray(content)
    ? content.map((part) => (part?.type === "text" ? part.text : "")).join("")
    : content;
  if (!text && choice?.finish_reason === "length") return { problem: "ran out of tokens before the model answered." };
  if (typeof text !== "string")
    return { problem: `sent no text in choices[0].message.content.${quoteError(body, key)}` };
  const counts = Object.entries({
    context_tokens: body.usage?.prompt_tokens,
    output_tokens: body.usage?.completion_tokens,
  });
  const usage = counts.filter(([, count]) => Number.isSafeInteger(count) && (count as number) >= 0);
  return { text: withoutKey(text, key), ...Object.fromEntries(usage) };
}

const DISCREET = { credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" } as const;

/** A browser reports a CORS refusal and no connection alike. A bare request, whose answer is not read, tells them apart. */
async function whyUnreachable(url: string, signal: AbortSignal): Promise<Failure> {
  try {
    await fetch(url, { ...DISCREET, method: "HEAD", mode: "no-cors", signal });
    return {
      problem:
        "is up, but this page may not read its answer (CORS). Allow this page's origin: OLLAMA_ORIGINS for Ollama, --cors-origins for llama.cpp.",
    };
  } catch {
    return { problem: "could not be reached. Check that it is running at that address.", canRetry: true };
  }
}

async function tryOnce(
  { baseUrl, model, key }: Endpoint,
  prompt: string,
  stop: AbortSignal,
  around: Surroundings,
): Promise<Answer | Failure> {
  const url = `${baseUrl}/chat/completions`;
  const signal = AbortSignal.any([stop, around.deadline(TIME_OUT_MS)]);
  let response: Response | undefined;
  try {
    response = await fetch(url, {
      ...DISCREET,
      method: "POST",
      redirect: "manual",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, messages: [{ role: "user", content: prompt }], stream: false }),
      signal,
    });
    const body = readBody(await response.text());
    return response.ok ? answerOf(body, key) : failureOf(response, body, key, around.now());
  } catch {
    if (signal.aborted) return { problem: `did not answer within ${TIME_OUT_MS / 1000} s.`, canRetry: true };
    return response ? { problem: "broke off its answer.", canRetry: true } : whyUnreachable(url, signal);
  }
}

/** `endpoint` comes from `readEndpoint`. Neither an answer nor an error holds the key. */
export const endpointProposer = (endpoint: Endpoint, around: Surroundings): Proposer => ({
  name: endpoint.model,
  async answer(prompt, _cycle, signal) {
    for (let attempt = 1; ; attempt++) {
      const result = await tryOnce(endpoint, prompt, signal, around);
      signal.throwIfAborted();
      if ("text" in result) return result;
      const problem = `${new URL(endpoint.baseUrl).host} ${result.problem}`;
      const waitMs = result.waitMs ?? FIRST_WAIT_MS * 2 ** (attempt - 1);
      if (!result.canRetry) throw new Error(problem);
      if (waitMs > LONGEST_WAIT_MS) throw new Error(`${problem} Try again in ${Math.ceil(waitMs / 60_000)} minutes.`);
      if (attempt === MOST_ATTEMPTS) throw new Error(`${problem} Gave up after ${attempt} attempts.`);
      around.onRetry({ problem, attempt: attempt + 1, waitMs });
      await around.sleep(waitMs, signal);
    }
  },
});
