import { ATIF } from "./atif";
import { CLAUDE_CODE } from "./claude-code";
import { CODEX } from "./codex";
import { COPILOT } from "./copilot";
import type { DocumentFormat, LineFormat } from "./format";
import { GEMINI_DOCUMENT, GEMINI_LINES } from "./gemini";
import { ANTHROPIC_MESSAGES, MESSAGE_DIALECTS, OPENAI_CHAT } from "./messages";
import { OPENCODE } from "./opencode";
import { OTLP } from "./otlp";
import { PI } from "./pi";
import { SWE_AGENT } from "./swe-agent";

export type TranscriptFormat = LineFormat | DocumentFormat;

/** The first that recognises any record at the start of a file reads it. */
export const TRANSCRIPT_FORMATS: readonly TranscriptFormat[] = [
  CLAUDE_CODE,
  CODEX,
  PI,
  COPILOT,
  GEMINI_DOCUMENT,
  GEMINI_LINES,
  OPENCODE,
  OTLP,
  ATIF,
  SWE_AGENT,
  ...MESSAGE_DIALECTS,
  ANTHROPIC_MESSAGES,
  OPENAI_CHAT,
];
