import { figure } from "../../model";
import type { Proposer } from "../../simulation";

export type Answer = Awaited<ReturnType<Proposer["answer"]>>;

/** Why a request gave no answer. `problem` follows the server's name. */
export interface RequestFailure {
  problem: string;
  canRetry?: boolean;
  waitMs?: number;
}

/** What is read of a response. Any of it may be missing, or of another type. */
interface Body {
  choices?: { message?: Message; finish_reason?: unknown; error?: ServerError }[];
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown };
  system_fingerprint?: unknown;
  error?: ServerError;
}

interface Message {
  content?: unknown;
  refusal?: unknown;
  reasoning?: unknown;
  reasoning_content?: unknown;
  tool_calls?: unknown[];
}

interface ServerError {
  message?: unknown;
  code?: unknown;
  /** OpenRouter's: why moderation flagged the prompt. */
  metadata?: { reasons?: unknown };
}

const LONGEST_QUOTE = 200;
const SHORTEST_REAL_KEY = 8;
/** How much of either end of a key a server may echo. */
const KEY_END = 4;
/** Servers cut a prompt to their window or to half of it, and no usual window is under 2,048. */
const SMALLEST_CUT = 1000;
/** Another tokenizer may count this share of ours for the same text. */
const LEAST_TOKEN_SHARE = 0.75;

/** A short key is a placeholder such as `x`, which is hidden only as a whole word so that other words survive. */
export function withoutKey(text: string, key: string): string {
  if (key === "") return text;
  const forms = [key, encodeURIComponent(key)].map((form) => form.replace(/[^\w]/g, "\\$&")).join("|");
  const pattern = key.length < SHORTEST_REAL_KEY ? `(?<![\\w-])(?:${forms})(?![\\w-])` : forms;
  return text.replace(new RegExp(pattern, "g"), "[key]");
}

/** A server's own words. It may echo the ends of a key, so a word with one of those is hidden too. */
function quote(said: unknown, key: string): string {
  if (typeof said !== "string" || said.trim() === "") return "";
  const ends = key.length < SHORTEST_REAL_KEY ? [] : [key.slice(0, KEY_END), key.slice(-KEY_END)];
  const words = withoutKey(said, key).trim().split(/\s+/);
  const shown = words.map((word) => (ends.some((end) => word.includes(end)) ? "[key]" : word));
  return ` It said: “${shown.join(" ").slice(0, LONGEST_QUOTE)}”`;
}

function readBody(text: string): Body | undefined {
  try {
    const body = JSON.parse(text);
    return (Array.isArray(body) ? body[0] : body) ?? undefined;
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

function failureOf(status: number, error: ServerError | undefined, key: string, waitMs?: number): RequestFailure {
  // Not quoted, since it is here that servers echo parts of a key.
  if (status === 401)
    return { problem: key ? "did not accept the key (401). Check it." : "needs a key (401). Enter one." };
  // A browser reports a redirect that it did not follow as 0.
  if (status < 400) return { problem: "redirects elsewhere, and the prompt is not sent on. Enter the final address." };
  const said = quote(error?.message ?? error, key);
  const reasons = error?.metadata?.reasons;
  if (status === 402) return { problem: `says that the account or the key is out of credit (402).${said}` };
  if (status === 403 && Array.isArray(reasons))
    return { problem: `refused the prompt, which its moderation flagged (403).${quote(reasons.join(", "), key)}` };
  if (status === 403)
    return { problem: `forbids this request (403): the key, this page's origin or the prompt is not allowed.${said}` };
  if (status === 404) return { problem: `has no such path or model (404). A base URL usually ends in /v1.${said}` };
  if (status === 429)
    return { problem: `is limiting requests (429).${said}`, canRetry: error?.code !== "insufficient_quota", waitMs };
  if (status >= 500 || status === 408) return { problem: `failed (${status}).${said}`, canRetry: true, waitMs };
  return { problem: `refused the request (${status}).${said}` };
}

/** No server says that it has cut a prompt, but its count of the prompt's tokens shows it. */
function cutPrompt({ usage, system_fingerprint }: Body, sent: number): string | undefined {
  const read = usage?.prompt_tokens;
  if (typeof read !== "number" || read < SMALLEST_CUT) return undefined;
  const fillsWindow = Math.abs(read - 2 ** Math.round(Math.log2(read))) <= 2;
  const isCut = read < sent * LEAST_TOKEN_SHARE || (fillsWindow && (read < sent || system_fingerprint === "fp_ollama"));
  if (!isCut) return undefined;
  return `read only ${figure(read)} tokens of a prompt of about ${figure(Math.max(sent, read))}, so its answer is not taken. Give the model a larger context: for Ollama, start it with OLLAMA_CONTEXT_LENGTH=16384. Or lower the registers' budgets.`;
}

/** `text` parts or `refusal` parts. Each has its words in the field that its type names. */
const partsOf = (content: unknown[], type: "text" | "refusal"): string =>
  (content as Record<string, unknown>[]).map((part) => (part?.type === type ? part[type] : "")).join("");

/** The model's words, if they are a whole answer. */
function textOf({ choices }: Body, key: string): string | RequestFailure {
  const { message, finish_reason: reason } = choices?.[0] ?? {};
  const { content, tool_calls, reasoning, reasoning_content } = message ?? {};
  const text = Array.isArray(content) ? partsOf(content, "text") : content;
  const refusal = message?.refusal || (Array.isArray(content) && partsOf(content, "refusal"));
  if (refusal) return { problem: `says that the model refused to answer.${quote(refusal, key)}` };
  // What is there may be a call that the model was only thinking about.
  if (reason === "length" || reason === "model_length")
    return { problem: "ran out of tokens before the model had finished, so its answer is not taken." };
  if (reason === "content_filter") return { problem: "filtered the model's answer, so it is not taken." };
  if (reason === "error") return { problem: "failed in the middle of its answer.", canRetry: true };
  if (typeof text === "string" && text.trim() !== "") return text;
  if (tool_calls?.length)
    return {
      problem:
        'sent tool_calls and no text. A call is read only from the text, as <tool_call name="SKILL"/>, so turn off the server\'s own parsing of tool calls.',
    };
  if (reasoning || reasoning_content)
    return { problem: "sent the model's reasoning and no answer. Step again, or turn its thinking off." };
  return typeof text === "string" ? text : { problem: "sent no text in choices[0].message.content." };
}

/** Reads a response of the Chat Completions API. Neither an answer nor a failure holds the key. */
export function readResponse(
  { ok, status, headers }: Response,
  bodyText: string,
  { key, promptTokens, now }: { key: string; promptTokens: number; now: number },
): Answer | RequestFailure {
  const body = readBody(bodyText);
  const waitMs = retryAfterMs(headers.get("retry-after"), now);
  if (!ok) return failureOf(status, body?.error, key, waitMs);
  if (!body) return { problem: "sent something that is not JSON. Check the base URL: it usually ends in /v1." };
  // OpenRouter has sent its 200 by the time that a model fails, so the real status is in the body.
  const error = body.error || body.choices?.[0]?.error;
  const code = Number(error?.code);
  if (code >= 400 && code < 600) return failureOf(code, error, key, waitMs);
  if (error) return { problem: `sent an error in place of an answer.${quote(error.message ?? error, key)}` };
  const cut = cutPrompt(body, promptTokens);
  const text = cut ? { problem: cut } : textOf(body, key);
  if (typeof text !== "string") return text;
  const counts = Object.entries({
    context_tokens: body.usage?.prompt_tokens,
    output_tokens: body.usage?.completion_tokens,
  });
  const usage = counts.filter(([, count]) => Number.isSafeInteger(count) && (count as number) >= 0);
  return { text: withoutKey(text, key), ...Object.fromEntries(usage) };
}
