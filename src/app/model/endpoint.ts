import { type Parsed, parsed, unreadable } from "../../model";
import type { Proposer } from "../../simulation";
import type { App } from "../app";
import { type Answer, type RequestFailure, readResponse, withoutKey } from "./response";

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

export const MOST_ATTEMPTS = 3;
const TIME_OUT_MS = 120_000;
const LONGEST_WAIT_MS = 60_000;
const FIRST_WAIT_MS = 2000;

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

/** Anthropic answers a browser only with its own header, which other servers' CORS rules would turn away. */
export const requestHeaders = ({ baseUrl, key }: Endpoint): Record<string, string> => ({
  "content-type": "application/json",
  ...(key && { authorization: `Bearer ${key}` }),
  ...(new URL(baseUrl).hostname === "api.anthropic.com" && { "anthropic-dangerous-direct-browser-access": "true" }),
});

const DISCREET = { credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" } as const;

/** A browser reports a CORS refusal and no connection alike. A bare request, whose answer is not read, tells them apart. */
async function whyUnreachable(app: App, url: string, signal: AbortSignal): Promise<RequestFailure> {
  try {
    await app.fetch(url, { ...DISCREET, method: "HEAD", mode: "no-cors", signal });
    return {
      problem:
        "is up, but this page may not read its answer (CORS). Allow this page's origin: --cors-origins for llama.cpp, or OLLAMA_ORIGINS for Ollama if this page is not on 127.0.0.1.",
    };
  } catch {
    return { problem: "could not be reached. Check that it is running at that address.", canRetry: true };
  }
}

async function tryOnce(
  app: App,
  endpoint: Endpoint,
  prompt: string,
  promptTokens: number,
  stop: AbortSignal,
  around: Surroundings,
): Promise<Answer | RequestFailure> {
  const { baseUrl, model, key } = endpoint;
  const url = `${baseUrl}/chat/completions`;
  const signal = AbortSignal.any([stop, around.deadline(TIME_OUT_MS)]);
  let response: Response | undefined;
  try {
    response = await app.fetch(url, {
      ...DISCREET,
      method: "POST",
      redirect: "manual",
      headers: requestHeaders(endpoint),
      body: JSON.stringify({ model, messages: [{ role: "user", content: prompt }], stream: false }),
      signal,
    });
    return readResponse(response, await response.text(), { key, promptTokens, now: around.now() });
  } catch {
    if (signal.aborted) return { problem: `did not answer within ${TIME_OUT_MS / 1000} s.`, canRetry: true };
    return response ? { problem: "broke off its answer.", canRetry: true } : whyUnreachable(app, url, signal);
  }
}

/** `endpoint` comes from `readEndpoint`. Neither an answer nor an error holds the key. */
export const endpointProposer = (app: App, endpoint: Endpoint, around: Surroundings): Proposer => ({
  name: endpoint.model,
  async answer(prompt, _cycle, signal, promptTokens) {
    for (let attempt = 1; ; attempt++) {
      const result = await tryOnce(app, endpoint, prompt, promptTokens, signal, around);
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
