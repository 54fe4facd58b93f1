import { ATIF } from "./atif";
import { CLAUDE_CODE } from "./claude-code";
import { CODEX } from "./codex";
import type { DocumentFormat, LineFormat } from "./format";
import { ANTHROPIC_MESSAGES, OPENAI_CHAT } from "./messages";
import { OTLP } from "./otlp";
import { PI } from "./pi";
import { SWE_AGENT } from "./swe-agent";

export type TranscriptFormat = LineFormat | DocumentFormat;

/** The first that recognises any record at the start of a file reads it. */
export const TRANSCRIPT_FORMATS: readonly TranscriptFormat[] = [
  CLAUDE_CODE,
  CODEX,
  PI,
  OTLP,
  ATIF,
  SWE_AGENT,
  ANTHROPIC_MESSAGES,
  OPENAI_CHAT,
];
